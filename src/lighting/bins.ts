import type { Point3 } from '../math/shapes.js';
import { withRoom } from '../math/grow.js';
import { IntList } from '../math/lists.js';

/** Items are binned a little generously, since the GPU finds a point's bin with 32 bits. */
export const BIN_MARGIN = 1 / 256;

/** Numbered lists of numbered items. Each keeps its items in the order that they were put. */
export class Bins {
  count = 0;
  /** Bin `i` holds `items[starts[i]]` up to `items[starts[i + 1]]`. */
  starts: Int32Array = new Int32Array(1);
  items: Int32Array = new Int32Array(0);
  /** How many bins make a row. */
  side = 1;
  /** For each that was put: its item, its first bin, and how many columns and rows it takes. */
  private blocks = new Int32Array(0);
  private length = 0;
  private readonly ownStarts = new IntList();

  restart(count: number): void {
    this.count = count;
    this.length = 0;
  }

  put(bin: number, item: number, columns = 1, rows = 1): void {
    const { length } = this;
    if (length === this.blocks.length) this.blocks = withRoom(this.blocks, length + 4);
    const { blocks } = this;
    blocks[length] = item;
    blocks[length + 1] = bin;
    blocks[length + 2] = columns;
    blocks[length + 3] = rows;
    this.length = length + 4;
  }

  finish(): void {
    const { blocks, length, side, count } = this;
    const starts = (this.starts = this.ownStarts.reset(count + 2, 0));
    for (let at = 0; at < length; at += 4) {
      const columns = blocks[at + 2];
      for (let rows = blocks[at + 3], first = blocks[at + 1] + 2; rows > 0; rows--, first += side)
        for (let bin = first; bin < first + columns; bin++) starts[bin]++;
    }
    for (let bin = 2; bin <= count + 1; bin++) starts[bin] += starts[bin - 1];
    const items = (this.items = withRoom(this.items, starts[count + 1]));
    for (let at = 0; at < length; at += 4) {
      const item = blocks[at];
      const columns = blocks[at + 2];
      for (let rows = blocks[at + 3], first = blocks[at + 1] + 1; rows > 0; rows--, first += side)
        for (let bin = first; bin < first + columns; bin++) items[starts[bin]++] = item;
    }
  }
}

/** A direction in true space, along which a point lies at `x·px + y·py + z·pz + start`. */
export class Axis {
  x = 0;
  y = 0;
  z = 0;
  start = 0;
  /** Bins to a length of 1. */
  scale = 1;

  at(x: number, y: number, z: number): number {
    return this.x * x + this.y * y + this.z * z + this.start;
  }

  /** Points it along a unit vector, and scales it so that some points span `side` bins. */
  fit(x: number, y: number, z: number, points: readonly Point3[], side: number): void {
    let low = Infinity;
    let high = -Infinity;
    for (let i = 0; i < points.length; i++) {
      const along = x * points[i].x + y * points[i].y + z * points[i].z;
      low = Math.min(low, along);
      high = Math.max(high, along);
    }
    this.scale = side / Math.max(high - low, 1);
    this.x = x * this.scale;
    this.y = y * this.scale;
    this.z = z * this.scale;
    this.start = -low * this.scale;
  }
}

/** A square of bins on a plane. Those at its edges reach on for ever. */
export class PlaneBins extends Bins {
  readonly across = new Axis();
  readonly down = new Axis();

  /** Sizes it for some number of items. */
  restartFor(items: number, leastSide = 64): void {
    this.side = Math.min(512, Math.max(leastSide, 32 * Math.ceil(Math.sqrt(items) / 24)));
    this.restart(this.side ** 2);
  }

  binAt(x: number, y: number, z: number): number {
    return this.lineAt(this.down.at(x, y, z)) * this.side + this.lineAt(this.across.at(x, y, z));
  }

  lineAt(along: number): number {
    return along >= this.side ? this.side - 1 : along > 0 ? along | 0 : 0;
  }

  /** Puts an item into the bins of some rows that lie within `reach` of `middle`. */
  putInRows(firstRow: number, lastRow: number, middle: number, reach: number, item: number): void {
    const first = this.lineAt(middle - reach);
    const columns = this.lineAt(middle + reach) - first + 1;
    this.put(firstRow * this.side + first, item, columns, lastRow - firstRow + 1);
  }
}
