import { withRoom } from '../../math/grow.js';

/** Bounds are rounded down to whole parts of a cost, so that their sums are exact and never too high. */
export const PARTS = 1024;
export const MOST_PARTS = 2 ** 30 - 1;

export function inParts(cost: number): number {
  return Math.min(Math.floor(PARTS * cost), MOST_PARTS);
}

/** Takes the steps or spans from a node. */
export interface EdgeSink {
  /** `cost` is `Infinity` where only the way back is allowed. `bound` is no more than it either way, in `PARTS`. */
  add(node: number, cost: number, bound: number): void;
}

/** So many recent prices are looked up, to share one. */
const RECENT = 4096;

/**
 * A list of edges, in few bytes, since a search waits mostly for memory. An edge is a target and a
 * price. A price is a cost and a bound, and few are distinct.
 */
export class Edges {
  /** The first place stays empty, so that 0 can stand for none. */
  count = 1;
  priceCount = 0;
  private words = new Int32Array(128);
  private costs = new Float64Array(64);
  private bounds = new Int32Array(64);
  private readonly recent = new Int32Array(RECENT);

  targetOf(edge: number): number {
    return this.words[2 * edge];
  }

  costOf(edge: number): number {
    return this.costs[this.words[2 * edge + 1]];
  }

  boundOf(edge: number): number {
    return this.bounds[this.words[2 * edge + 1]];
  }

  add(target: number, cost: number, bound: number): void {
    const at = 2 * this.count++;
    if (at >= this.words.length) this.words = withRoom(this.words, at + 2);
    this.words[at] = target;
    this.words[at + 1] = this.priceOf(cost, bound);
  }

  /** Adds some of a list's edges, which may be its own. */
  copy(from: Edges, first: number, end: number): void {
    for (let i = first; i < end; i++) this.add(from.targetOf(i), from.costOf(i), from.boundOf(i));
  }

  private priceOf(cost: number, bound: number): number {
    const hash = (bound + ((cost * 61) | 0)) & (RECENT - 1);
    const known = this.recent[hash];
    const isSame = this.costs[known] === cost && this.bounds[known] === bound;
    if (isSame && known < this.priceCount) return known;
    const price = this.priceCount++;
    if (price === this.costs.length) {
      this.costs = withRoom(this.costs, price + 1);
      this.bounds = withRoom(this.bounds, price + 1);
    }
    this.costs[price] = cost;
    this.bounds[price] = bound;
    return (this.recent[hash] = price);
  }
}
