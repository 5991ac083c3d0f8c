import { withRoom } from '../../math/grow.js';
import { PAGE_NODES } from './pages.js';

/** The hard steps from the nodes of one page. Those of a node lie from its `firsts` to its `ends`. */
export class HardSteps {
  readonly firsts = new Int32Array(PAGE_NODES);
  readonly ends = new Int32Array(PAGE_NODES);
  targets = new Int32Array(64);
  costs = new Float64Array(64);
  count = 0;
  /** How many of them are out of date. */
  unused = 0;

  add(target: number, cost: number): void {
    if (this.count === this.targets.length) {
      this.targets = withRoom(this.targets, this.count + 1);
      this.costs = withRoom(this.costs, this.count + 1);
    }
    this.targets[this.count] = target;
    this.costs[this.count++] = cost;
  }
}
