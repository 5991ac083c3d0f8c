import { parseColor } from '../math/color.js';
import { transformed } from '../scene/art/drawing.js';
import type { Stamp } from '../scene/art/stamp.js';
import type { SceneTextSettings } from '../scene/marks/text.js';
import { LINE_HEIGHT, linesOf } from '../scene/marks/typesetter.js';
import type { Typesetter } from '../scene/marks/typesetter.js';

/** Texels to an em. A picture in which an em is larger has the letters drawn at its own size. */
const COARSE = 4;
/** Room for what reaches out of a line, such as a slant, an accent or the outline. In ems. */
const MARGIN = 0.25;
/** Of a letter, where there are no fonts to ask. In ems. */
const USUAL_WIDTH = 0.6;
/** The alpha of the bar that stands for letters. */
const BAR = 96;

const ONE_TEXEL = { x: 0, y: 0, width: 1, height: 1, offsetX: 0, offsetY: 0 };
const PLAIN: Stamp = {
  ...ONE_TEXEL,
  pixels: { width: 1, height: 1, data: new Uint8Array(4).fill(255) },
  solid: true,
  soft: false,
  drawing: undefined,
};

/** A stamp, and where it lies from the middle of its text, in ems. */
export interface Sheet {
  stamp: Stamp;
  left: number;
  top: number;
  /** The size of a texel. */
  across: number;
  down: number;
}

/** The lines of a text, set. */
export class TextBlock {
  /** In ems, and the same with all that is drawn. */
  readonly width: number;
  readonly height: number;
  readonly outerWidth: number;
  readonly outerHeight: number;
  /** A pick meets all of its rectangle, and not only the letters. */
  readonly drawn: Sheet;
  readonly picked: Sheet;

  constructor(
    { text, font, color, outline, align }: SceneTextSettings,
    typesetter: Typesetter | null,
  ) {
    const lines = linesOf(text);
    const longest = Math.max(...lines.map(({ length }) => length));
    const width = (this.width = typesetter?.measure(lines, font) ?? longest * USUAL_WIDTH);
    const height = (this.height = lines.length * LINE_HEIGHT);
    const [columns, rows] = [width, height].map((ems) => Math.ceil((ems + 2 * MARGIN) * COARSE));
    this.outerWidth = columns / COARSE;
    this.outerHeight = rows / COARSE;
    const lettering = { lines, font, color, outline, flush: flushOf(align) };
    const drawing = typesetter?.draw?.(lettering, width);
    const [left, top] = [(columns - width * COARSE) / 2, (rows - height * COARSE) / 2];
    const stamp: Stamp = {
      ...PLAIN,
      pixels: { width: columns, height: rows, data: bars(columns, rows, parseColor(color)) },
      width: columns,
      height: rows,
      soft: true,
      drawing: drawing && transformed(drawing, [COARSE, 0, 0, COARSE, left, top]),
    };
    const texel = { across: 1 / COARSE, down: 1 / COARSE };
    this.drawn = { stamp, left: -this.outerWidth / 2, top: -this.outerHeight / 2, ...texel };
    this.picked = { stamp: PLAIN, left: -width / 2, top: -height / 2, across: width, down: height };
  }
}

export function flushOf(align: SceneTextSettings['align']): number {
  return align === 'start' ? 0 : align === 'center' ? 0.5 : 1;
}

/** A bar for each line. The rest is not quite clear, since a drawing may show only where its stamp does. */
function bars(columns: number, rows: number, rgba: number): Uint8Array {
  const data = new Uint8Array(4 * columns * rows);
  const view = new DataView(data.buffer);
  for (let y = 0; y < rows; y++) {
    const inLine = (y / COARSE - MARGIN) % LINE_HEIGHT;
    for (let x = 0; x < columns; x++) {
      const isBar = inLine > 0 && inLine < 1 && x > 0 && x < columns - 1;
      const alpha = isBar ? Math.ceil((BAR * (rgba & 255)) / 255) : 0;
      view.setUint32(4 * (y * columns + x), (rgba & ~255) | Math.max(alpha, 1));
    }
  }
  return data;
}
