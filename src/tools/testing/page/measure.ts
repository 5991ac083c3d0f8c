import { measureLines } from '../../../render/canvas-typesetter.js';

export function measureTexts(_: unknown, texts: { lines: string[]; font: string }[]): number[] {
  return texts.map(({ lines, font }) => measureLines(lines, font));
}
