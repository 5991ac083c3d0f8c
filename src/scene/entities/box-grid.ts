import { withRoom } from '../../math/grow.js';
import type { Footprint } from '../../math/shapes.js';
import { Buckets, NONE } from './buckets.js';

/** The numbers of one box: its sides, and for a mover its velocity in cells a second. */
export const X0 = 0;
export const Y0 = 1;
export const X1 = 2;
export const Y1 = 3;
export const Z0 = 4;
export const Z1 = 5;
export const VELOCITY_X = 6;
export const VELOCITY_Y = 7;
export const BOX = 8;

/** Buckets are four times as wide on each level, so that a huge box burdens no small one. */
const LEVELS = 10;
const PER_CELL = /* @__PURE__ */ Float64Array.from(
  { length: LEVELS },
  (_, level) => 4 ** -level / 2,
);

/** Whether the footprints of two boxes are no further apart than `gap`. */
export function areWithin(boxes: Float64Array, a: number, b: number, gap: number): boolean {
  const mine = a * BOX;
  const theirs = b * BOX;
  const west = +(boxes[mine + X0] - boxes[theirs + X1] <= gap);
  const east = +(boxes[theirs + X0] - boxes[mine + X1] <= gap);
  const north = +(boxes[mine + Y0] - boxes[theirs + Y1] <= gap);
  const south = +(boxes[theirs + Y0] - boxes[mine + Y1] <= gap);
  // One branch in place of four that cannot be foreseen.
  return (west & east & north & south) === 1;
}

/**
 * Numbered boxes, which are found by where they are. They lie side by side in one array, since a
 * crowd's time goes in fetching its neighbours from memory.
 */
export class BoxGrid {
  boxes = new Float64Array(0);
  private readonly buckets = new Buckets();
  /** The widest box that each level has held. Hidden boxes have levels of their own. */
  private readonly widths = new Float64Array(2 * LEVELS);

  /** Makes room for a box of this number. */
  reserve(id: number): void {
    if (id * BOX < this.boxes.length) return;
    this.boxes = withRoom(this.boxes, (id + 1) * BOX);
    this.buckets.resize(this.boxes.length / BOX);
  }

  /** To be called when a box has been written. */
  file(id: number, isHidden: boolean): void {
    const { boxes, widths } = this;
    const x = boxes[id * BOX + X0];
    const y = boxes[id * BOX + Y0];
    const width = Math.max(boxes[id * BOX + X1] - x, boxes[id * BOX + Y1] - y);
    let size = 0;
    while (size < LEVELS - 1 && width * PER_CELL[size] > 1) size++;
    const level = isHidden ? LEVELS + size : size;
    if (width > widths[level]) widths[level] = width;
    this.buckets.file(id, Math.floor(x * PER_CELL[size]), Math.floor(y * PER_CELL[size]), level);
  }

  remove(id: number): void {
    this.buckets.file(id, 0, 0, NONE);
  }

  /** Writes the numbers of the boxes that overlap an area into `found`, and says how many. */
  search(area: Footprint, found: number[], withHidden = false): number {
    const { buckets, widths } = this;
    const capacity = this.boxes.length / BOX;
    let count = 0;
    for (let level = withHidden ? 2 * LEVELS - 1 : LEVELS - 1; level >= 0; level--) {
      if (widths[level] === 0) continue;
      const perCell = PER_CELL[level % LEVELS];
      const firstColumn = Math.floor((area.x0 - widths[level]) * perCell);
      const firstRow = Math.floor((area.y0 - widths[level]) * perCell);
      const lastColumn = Math.floor(area.x1 * perCell);
      const lastRow = Math.floor(area.y1 * perCell);
      if ((lastColumn - firstColumn + 1) * (lastRow - firstRow + 1) > capacity) {
        for (let id = 0; id < capacity; id++) {
          if (buckets.levelOf(id) === level && this.overlaps(id, area)) found[count++] = id;
        }
        continue;
      }
      for (let row = firstRow; row <= lastRow; row++) {
        for (let column = firstColumn; column <= lastColumn; column++) {
          let id = NONE;
          while ((id = buckets.next(id, column, row, level)) !== NONE) {
            if (this.overlaps(id, area)) found[count++] = id;
          }
        }
      }
    }
    return count;
  }

  private overlaps(id: number, { x0, y0, x1, y1 }: Footprint): boolean {
    const { boxes } = this;
    const at = id * BOX;
    const acrossX = +(boxes[at + X0] < x1) & +(x0 < boxes[at + X1]);
    return (acrossX & +(boxes[at + Y0] < y1) & +(y0 < boxes[at + Y1])) === 1;
  }
}
