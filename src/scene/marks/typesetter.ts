import type { Drawing } from '../art/drawing.js';

/** From one line of a text to the next, in ems. */
export const LINE_HEIGHT = 1.25;

export interface Lettering {
  lines: readonly string[];
  font: string;
  color: string;
  outline: string | null;
  /** Where the lines are flush: 0 is the left, 0.5 the middle and 1 the right. */
  flush: number;
}

/** Whatever has fonts. A scene is given one by the first world that shows it. */
export interface Typesetter {
  /** It changes when a font arrives. */
  readonly revision: number;
  /** The width of the longest line, in ems, if it knows. */
  measure(lines: readonly string[], font: string): number | undefined;
  /** The lines, at one unit to an em, from the top-left corner of their block of this width. */
  draw?(lettering: Lettering, width: number): Drawing;
}

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}
