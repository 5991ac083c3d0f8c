import { withRoom } from '../../math/grow.js';
import { PAGE_NODES } from './pages.js';

/** Bounds are rounded down to whole parts of a cost, so that their sums are exact and never too high. */
export const PARTS = 1024;
export const MOST_PARTS = 2 ** 30 - 1;

export function inParts(cost: number): number {
  return Math.min(Math.floor(PARTS * cost), MOST_PARTS);
}

/** The hard steps from the nodes of one page. Those of a node lie from its `firsts` to its `ends`. */
export class HardSteps {
  readonly firsts = new Int32Array(PAGE_NODES);
  readonly ends = new Int32Array(PAGE_NODES);
  targets = new Int32Array(64);
  /** `Infinity` where only the step back is allowed. */
  costs = new Float64Array(64);
  /** No more than the cost either way, in `PARTS`. */
  bounds = new Int32Array(64);
  count = 0;
  /** How many of them are out of date. */
  unused = 0;

  add(target: number, cost: number, bound: number): void {
    if (this.count === this.targets.length) {
      this.targets = withRoom(this.targets, this.count + 1);
      this.costs = withRoom(this.costs, this.count + 1);
      this.bounds = withRoom(this.bounds, this.count + 1);
    }
    this.targets[this.count] = target;
    this.bounds[this.count] = bound;
    this.costs[this.count++] = cost;
  }
}
