import { BLENDS } from '../scene/fields/kinds.js';
import { MIXES } from './blend-modes.js';

/** A premultiplied colour, from 0 to 1. */
export class Paint {
  red = 0;
  green = 0;
  blue = 0;
  alpha = 0;

  set(red: number, green: number, blue: number, alpha: number): this {
    this.red = red;
    this.green = green;
    this.blue = blue;
    this.alpha = alpha;
    return this;
  }

  /** From 0xRRGGBBAA. */
  setRgba(rgba: number): this {
    const alpha = (rgba & 255) / 255;
    const scale = alpha / 255;
    return this.set(
      (rgba >>> 24) * scale,
      ((rgba >>> 16) & 255) * scale,
      ((rgba >>> 8) & 255) * scale,
      alpha,
    );
  }

  /** Mixes its colour toward another, by that one's alpha. It covers as much as before. */
  mixToward({ red, green, blue, alpha }: Pick<Paint, 'red' | 'green' | 'blue' | 'alpha'>): void {
    this.red = this.red * (1 - alpha) + red * this.alpha;
    this.green = this.green * (1 - alpha) + green * this.alpha;
    this.blue = this.blue * (1 - alpha) + blue * this.alpha;
  }

  fade(share: number): void {
    this.set(this.red * share, this.green * share, this.blue * share, this.alpha * share);
  }

  /** Writes it as four bytes, not premultiplied, where there are zeros. */
  write(data: Uint8Array, at: number): void {
    const { red, green, blue, alpha } = this;
    data[at + 3] = Math.round(255 * alpha);
    if (data[at + 3] === 0) return;
    data[at] = Math.min(255, Math.round((255 * red) / alpha));
    data[at + 1] = Math.min(255, Math.round((255 * green) / alpha));
    data[at + 2] = Math.min(255, Math.round((255 * blue) / alpha));
  }

  /** Puts another over it, as a 2D canvas does. */
  blend(over: Paint, mode: number): void {
    const { alpha } = this;
    this.red = blended(mode, over.red, over.alpha, this.red, alpha);
    this.green = blended(mode, over.green, over.alpha, this.green, alpha);
    this.blue = blended(mode, over.blue, over.alpha, this.blue, alpha);
    this.alpha = Math.min(over.alpha + alpha * (BLENDS[mode] === 'add' ? 1 : 1 - over.alpha), 1);
  }
}

function blended(
  mode: number,
  over: number,
  overAlpha: number,
  under: number,
  alpha: number,
): number {
  const name = BLENDS[mode];
  if (name === 'add') return Math.min(over + under, 1);
  const both = alpha * overAlpha;
  const mixed = both > 0 ? MIXES[name](under / alpha, over / overAlpha) : 0;
  return under * (1 - overAlpha) + over * (1 - alpha) + both * mixed;
}
