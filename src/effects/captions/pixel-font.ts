import type { Pixels } from '../../scene/art/stamp.js';
import type { Font, Ink } from './font.js';
import { GLYPHS } from './glyphs.js';

/** Rows of a line: accents, capitals, and tails. */
const [ACCENT, CAPITAL, TAIL] = [3, 7, 2];
const LINE = ACCENT + CAPITAL + TAIL;
const SPACE = 2;
const CEDILLA = '\u0327';

type Dot = [x: number, y: number];

let glyphs: Map<string, Dot[]> | undefined;

/** Latin letters, digits and signs, seven pixels high. It needs no DOM, and is the same everywhere. */
export const PIXEL_FONT: Font = {
  density: 1,
  draw(lines: readonly string[], { color, outline }: Ink): Pixels {
    const rows = lines.map(layOut);
    const width = Math.max(...rows.map((row) => row.width)) + 2;
    const height = lines.length * LINE + 2;
    const data = new Uint8Array(4 * width * height);
    const view = new DataView(data.buffer);
    const paint = (rgba: number, reach: number): void => {
      for (const [line, row] of rows.entries()) {
        for (const [x, y] of row.dots) {
          const at = (1 + line * LINE + ACCENT + y) * width + ((width - row.width) >> 1) + x;
          for (let down = -reach; down <= reach; down++) {
            for (let i = -reach; i <= reach; i++) view.setUint32(4 * (at + down * width + i), rgba);
          }
        }
      }
    };
    paint(outline, 1);
    paint(color, 0);
    return { width, height, data };
  },
};

function layOut(line: string): { dots: Dot[]; width: number } {
  const dots: Dot[] = [];
  let pen = 0;
  for (const [, letter, accents] of line.normalize('NFD').matchAll(/(\P{M})(\p{M}*)/gu)) {
    const base = letter === 'i' && accents ? 'ı' : letter;
    const own = /\s/.test(base) ? [] : (dotsOf(base) ?? dotsOf('\ufffd')!);
    const marks = Array.from(accents).flatMap((accent): Dot[] => {
      const top =
        accent === CEDILLA ? CAPITAL : Math.min(CAPITAL, ...own.map(([, y]) => y)) - ACCENT;
      const left =
        Math.max(0, (widthOf(own) - 2) >> 1) - Number(widthOf(own) === 4 && accent === '\u0303');
      return dotsOf(accent)?.map(([x, y]) => [left + x, top + y]) ?? [];
    });
    for (const [x, y] of [...own, ...marks]) dots.push([pen + x, y]);
    pen += (widthOf([...own, ...marks]) || SPACE) + 1;
  }
  return { dots, width: Math.max(0, pen - 1) };
}

function widthOf(dots: Dot[]): number {
  return Math.max(0, ...dots.map(([x]) => x + 1));
}

function dotsOf(character: string): Dot[] | undefined {
  glyphs ??= new Map(GLYPHS.flatMap((line) => line.split(' ')).map(readGlyph));
  return glyphs.get(character);
}

function readGlyph(entry: string): [string, Dot[]] {
  const dots: Dot[] = [];
  for (let y = 0; y + 1 < entry.length; y++) {
    const bits = parseInt(entry[y + 1], 32);
    for (let x = 0; bits >> x; x++) if ((bits >> x) & 1) dots.push([x, y]);
  }
  return [entry[0], dots];
}
