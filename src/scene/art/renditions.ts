import type { Drawing } from './drawing.js';
import { texelOffset } from './stamp.js';
import type { Stamp } from './stamp.js';

/** In texels: the largest rendition, all that are held, and those that may be held beyond a view's need. */
const [LARGEST, MOST_HELD, SPARE] = [2 ** 23, 2 ** 25, 2 ** 23];
const LONGEST_SIDE = 8192;
const NOISE = 1e-3;

/** The least of 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5, 4, 5… and their halves that is at least a scale. */
export function rungAbove(scale: number): number {
  const step = 2 ** Math.floor(Math.log2(scale)) / 4;
  return Math.ceil(scale / step - NOISE) * step;
}

/** How many times as fine a stamp is redrawn, if each of its texels covers so many pixels across. */
export function finenessFor({ width, height }: Stamp, pixels: number): number {
  const most = Math.sqrt(LARGEST / (width * height));
  return rungAbove(Math.min(pixels, most / 1.25, LONGEST_SIDE / Math.max(width, height)));
}

/** Keeps the stamps of vector art that were redrawn for one view. */
export class Renditions {
  /** The texels of all that it has ever dropped. */
  dropped = 0;
  private byStamp = new WeakMap<Stamp, Map<number, Stamp>>();
  private held = 0;
  /** What the first frame after a fresh start needed. */
  private needed = 0;

  /** Whether it holds much that the view may have left behind. To be asked before each frame. */
  isOvergrown(): boolean {
    this.needed ||= this.held;
    return this.held > this.needed + SPARE;
  }

  /** A stamp's rectangle, with `fineness` texels for each of its own. It is `null` if there is no room. */
  of(stamp: Stamp, drawing: Drawing, fineness: number): Stamp | null {
    let known = this.byStamp.get(stamp);
    if (known === undefined) this.byStamp.set(stamp, (known = new Map()));
    if (!known.has(fineness) && this.held < MOST_HELD) {
      const rendition = redraw(stamp, drawing, fineness);
      this.held += rendition.width * rendition.height;
      known.set(fineness, rendition);
    }
    return known.get(fineness) ?? null;
  }

  clear(): void {
    this.byStamp = new WeakMap();
    this.dropped += this.held;
    this.held = this.needed = 0;
  }
}

function redraw(stamp: Stamp, drawing: Drawing, fineness: number): Stamp {
  const width = Math.ceil(stamp.width * fineness);
  const height = Math.ceil(stamp.height * fineness);
  const [left, top] = [-stamp.x * fineness, -stamp.y * fineness];
  const data = drawing([fineness, 0, 0, fineness, left, top], width, height);
  // It may show only where the stamp does: the rest may be another part's.
  const columns = coarseSpans(width, stamp.width, fineness);
  const rows = coarseSpans(height, stamp.height, fineness);
  const coarse = stamp.pixels.data;
  for (let y = 0, at = 3; y < height; y++) {
    const upper = texelOffset(stamp, 0, rows.first[y]) + 3;
    const lower = texelOffset(stamp, 0, rows.last[y]) + 3;
    for (let x = 0; x < width; x++, at += 4) {
      const first = 4 * columns.first[x];
      const last = 4 * columns.last[x];
      const alphas =
        coarse[upper + first] | coarse[upper + last] | coarse[lower + first] | coarse[lower + last];
      if (alphas === 0) data[at] = 0;
    }
  }
  return {
    ...stamp,
    pixels: { width, height, data },
    x: 0,
    y: 0,
    width,
    height,
    drawing: undefined,
  };
}

/** For each fine texel along a side, the first and the last coarse one that it touches. */
function coarseSpans(
  fine: number,
  coarse: number,
  fineness: number,
): { first: Int32Array; last: Int32Array } {
  const spanEnd = (i: number): number => Math.min(Math.ceil((i + 1) / fineness), coarse) - 1;
  return {
    first: Int32Array.from({ length: fine }, (_, i) => i / fineness),
    last: Int32Array.from({ length: fine }, (_, i) => spanEnd(i)),
  };
}
