import type { Point3 } from '../math/shapes.js';
import { IntList } from '../math/lists.js';

/** Items are binned a little generously, since the GPU finds a point's bin with 32 bits. */
export const BIN_MARGIN = 1 / 256;

/** Numbered lists of numbered items. Each keeps its items in the order that they were put. */
export class Bins {
  count = 0;
  /** Bin `i` holds `items[starts[i]]` up to `items[starts[i + 1]]`. */
  starts: Int32Array = new Int32Array(1);
  items: Int32Array = new Int32Array(0);
  private readonly pairs = new IntList();
  private readonly ownStarts = new IntList();
  private readonly ownItems = new IntList();

  restart(count: number): void {
    this.count = count;
    this.pairs.length = 0;
  }

  put(bin: number, item: number): void {
    this.pairs.push(bin);
    this.pairs.push(item);
  }

  finish(): void {
    const { data, length } = this.pairs;
    const starts = (this.starts = this.ownStarts.reset(this.count + 2, 0));
    const items = (this.items = this.ownItems.reset(length / 2, 0));
    for (let at = 0; at < length; at += 2) starts[data[at] + 2]++;
    for (let bin = 2; bin <= this.count; bin++) starts[bin] += starts[bin - 1];
    for (let at = 0; at < length; at += 2) items[starts[data[at] + 1]++] = data[at + 1];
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
  side = 1;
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
    return Math.min(Math.max(Math.floor(along), 0), this.side - 1);
  }

  /** Puts an item into the bins of one row that lie within `reach` of `middle`. */
  putInRow(row: number, middle: number, reach: number, item: number): void {
    const last = this.lineAt(middle + reach);
    for (let column = this.lineAt(middle - reach); column <= last; column++) {
      this.put(row * this.side + column, item);
    }
  }
}
