import type { Edges } from '../../math/shapes.js';
import { IntList, sizesToEnds } from '../../order/lists.js';
import { overlap } from './pixel-space.js';
import type { PixelSpace } from './pixel-space.js';

/** A bucket's side is 2 to this power, in pixels. */
const SHIFT = 6;

/** Finds, among some records in view, those that overlap a rectangle of pixels. */
export class BoxGrid {
  private readonly space: PixelSpace;
  private readonly starts = new IntList();
  private readonly entries = new IntList();
  private readonly found = new IntList();
  private readonly range = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  private columns = 0;

  constructor(space: PixelSpace) {
    this.space = space;
  }

  fill(records: IntList): void {
    const { whole, boxes } = this.space;
    const columns = (this.columns = (whole.right >> SHIFT) + 1);
    const count = columns * ((whole.bottom >> SHIFT) + 1);
    const starts = this.starts.reset(count + 1, 0);
    // The first round counts, and the second files.
    for (let round = 0; round < 2; round++) {
      const { data } = this.entries;
      for (let i = 0; i < records.length; i++) {
        const { minX, minY, maxX, maxY } = this.bucketsOf(boxes[records.data[i]]);
        for (let y = minY; y <= maxY; y++) {
          for (let at = y * columns + minX; at <= y * columns + maxX; at++) {
            if (round === 0) starts[at]++;
            else data[--starts[at]] = records.data[i];
          }
        }
      }
      if (round === 0) this.entries.reset(sizesToEnds(starts, count), 0);
    }
  }

  /** A record may be listed more than once. The list lasts until the next search. */
  search(pixels: Edges): IntList {
    const { found, columns } = this;
    const { boxes } = this.space;
    const starts = this.starts.data;
    const { data } = this.entries;
    const { minX, minY, maxX, maxY } = this.bucketsOf(pixels);
    found.length = 0;
    for (let y = minY; y <= maxY; y++) {
      for (let i = starts[y * columns + minX]; i < starts[y * columns + maxX + 1]; i++) {
        if (overlap(boxes[data[i]], pixels)) found.push(data[i]);
      }
    }
    return found;
  }

  private bucketsOf({ left, top, right, bottom }: Edges): typeof this.range {
    const { range } = this;
    const { whole } = this.space;
    range.minX = Math.max(left, 0) >> SHIFT;
    range.minY = Math.max(top, 0) >> SHIFT;
    range.maxX = Math.min(right, whole.right) >> SHIFT;
    range.maxY = Math.min(bottom, whole.bottom) >> SHIFT;
    return range;
  }
}
