import type { Pixels } from '../../scene/art/stamp.js';

/** Colours as 0xRRGGBBAA. An outline of 0 is none. */
export interface Ink {
  color: number;
  outline: number;
}

/** Turns text into pixels. */
export interface Font {
  /** Texels to one art pixel. When it changes, the texts in this font are drawn again. */
  readonly density: number;
  /** Lines are centred, one under another. */
  draw(lines: readonly string[], ink: Ink): Pixels;
}
