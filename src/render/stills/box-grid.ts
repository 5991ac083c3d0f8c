import { IntList, sizesToEnds } from '../../geometry/order/lists.js';
import { overlap, PixelBox } from './pixel-space.js';
import type { PixelSpace } from './pixel-space.js';

/** Finds, among some records in view, those that overlap a box of pixels. */
export class BoxGrid {
  private readonly space: PixelSpace;
  private readonly starts = new IntList();
  private readonly entries = new IntList();
  private readonly found = new IntList();
  /** The first and the last bucket each way. */
  private readonly range = new PixelBox();
  /** A bucket's side is 2 to this power, in pixels. */
  private shift = 0;
  private columns = 0;

  constructor(space: PixelSpace) {
    this.space = space;
  }

  /** `pixels` is the sum of their areas. */
  fill(records: IntList, pixels: number): void {
    const { whole, boxes } = this.space;
    this.shift = Math.max(4, Math.ceil(Math.log2(pixels / records.length) / 2));
    const columns = (this.columns = (whole.right >> this.shift) + 1);
    const count = columns * ((whole.bottom >> this.shift) + 1);
    const starts = this.starts.reset(count + 1, 0);
    // The first round counts, and the second files.
    for (let round = 0; round < 2; round++) {
      const { data } = this.entries;
      for (let i = 0; i < records.length; i++) {
        const { left, top, right, bottom } = this.bucketsOf(boxes[records.data[i]]);
        for (let y = top; y <= bottom; y++) {
          for (let at = y * columns + left; at <= y * columns + right; at++) {
            if (round === 0) starts[at]++;
            else data[--starts[at]] = records.data[i];
          }
        }
      }
      if (round === 0) this.entries.reset(sizesToEnds(starts, count), 0);
    }
  }

  /** The list lasts until the next search. */
  search(pixels: PixelBox): IntList {
    const { found, columns, shift } = this;
    const { boxes } = this.space;
    const starts = this.starts.data;
    const { data } = this.entries;
    const { left, top, right, bottom } = this.bucketsOf(pixels);
    found.length = 0;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        for (let i = starts[y * columns + x]; i < starts[y * columns + x + 1]; i++) {
          const box = boxes[data[i]];
          const wasMet = (x > left && box.left >> shift < x) || (y > top && box.top >> shift < y);
          if (!wasMet && overlap(box, pixels)) found.push(data[i]);
        }
      }
    }
    return found;
  }

  private bucketsOf({ left, top, right, bottom }: PixelBox): PixelBox {
    const { range, shift } = this;
    const { whole } = this.space;
    range.left = Math.max(left, 0) >> shift;
    range.top = Math.max(top, 0) >> shift;
    range.right = Math.min(right, whole.right) >> shift;
    range.bottom = Math.min(bottom, whole.bottom) >> shift;
    return range;
  }
}
