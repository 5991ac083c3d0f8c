import FlatQueue from 'flatqueue';
import { withRoom } from '../../math/grow.js';
import { firstOf, IN_PAGE, STEP_LENGTH } from './pages.js';
import { HARD } from './step-table.js';
import type { StepTable } from './step-table.js';

/** Costs are rounded down to whole parts of this, so that sums are exact and never too high. */
export const PARTS = 1024;
const AT_LANDMARK = 2 ** 30 - 1;

/**
 * A flood from one node, which gives a lower bound for every path: no step loses more nearness than
 * it costs. A step that is shut or made costlier keeps that true. One that is opened or made cheaper
 * must be `relax`ed, and then the flood goes on from there.
 */
export class Landmark {
  /** For each node, a constant less the cost of getting there. It is 0 until the flood does. */
  nearness = new Int32Array(0);
  private queue = new FlatQueue<number>();

  constructor(
    private readonly table: StepTable,
    node: number,
  ) {
    this.raise(node, AT_LANDMARK);
  }

  get isDone(): boolean {
    return this.queue.length === 0;
  }

  /** The bound holds at any time, if no node is taken to be further than the flood's front. */
  get front(): number {
    return -(this.queue.peekValue() ?? 0);
  }

  nearnessOf(node: number): number {
    return node < this.nearness.length ? this.nearness[node] : 0;
  }

  /** Goes on until it is done, or the graph's effort is `until`. */
  flood(until: number): void {
    const { queue } = this;
    const { graph } = this.table;
    while (queue.length > 0 && graph.effort < until) {
      const { front } = this;
      const node = queue.pop()!;
      if (this.nearness[node] !== front) continue;
      graph.effort++;
      this.relax(node);
    }
    if (queue.length === 0) queue.shrink();
  }

  relax(node: number): void {
    const { table } = this;
    const here = this.nearnessOf(node);
    if (here === 0) return;
    const links = table.linksOf(node);
    let easy = links & table.directions;
    const rate = easy === 0 ? 0 : PARTS * table.steps.unit.costOn(node);
    for (; easy !== 0; easy &= easy - 1) {
      const direction = firstOf(easy);
      const there = here - Math.floor(rate * STEP_LENGTH[direction]);
      const next = table.graph.alongside(node, direction);
      if (there > this.nearnessOf(next)) this.raise(next, there);
    }
    if ((links & HARD) === 0) return;
    const { firsts, ends, targets, costs } = table.hardStepsOf(node);
    for (let i = firsts[node & IN_PAGE], end = ends[node & IN_PAGE]; i < end; i++) {
      const there = here - Math.floor(PARTS * costs[i]);
      if (there > this.nearnessOf(targets[i])) this.raise(targets[i], there);
    }
  }

  private raise(node: number, nearness: number): void {
    if (node >= this.nearness.length) {
      this.nearness = withRoom(this.nearness, this.table.graph.capacity);
    }
    this.nearness[node] = nearness;
    this.queue.push(node, -nearness);
  }
}
