import { ALL_CELLS } from '../../math/cell-range.js';
import { Buckets } from './buckets.js';
import { MOST_PARTS, PARTS } from './edges.js';
import type { Nearness } from './nearness.js';
import type { Network } from './network.js';
import { PAUSED } from './runs.js';

/**
 * A flood over the subgoals from one of them, which gives a lower bound for every path: no edge changes
 * the nearness by more than it costs, since the flood takes each both ways.
 * An edge that is shut or made costlier keeps that true. For one that is opened or made cheaper, the
 * flood must go on from its ends.
 */
export class Landmark {
  /** That of the graph when it was begun. */
  readonly revision: number;
  private readonly queue = new Buckets();

  constructor(
    private readonly network: Network,
    private readonly nearness: Nearness,
    readonly slot: number,
    subgoal: number,
  ) {
    this.revision = network.table.graph.revision;
    nearness.set(subgoal, slot, MOST_PARTS);
    this.reopen(subgoal);
  }

  /** The bound holds only then. */
  get isDone(): boolean {
    return this.queue.length === 0;
  }

  nearnessOf(subgoal: number): number {
    return this.nearness.get(subgoal, this.slot);
  }

  /** Has the flood go on from a subgoal, if it has been there. */
  reopen(subgoal: number): void {
    const here = this.nearnessOf(subgoal);
    if (here === 0) return;
    if (this.isDone) this.queue.clear(PARTS * this.network.table.graph.leastCost.value);
    this.queue.push(subgoal, -here);
  }

  /** Goes on until it is done, or the graph's effort is `until`. */
  flood(until: number): void {
    const { queue, nearness, slot, network } = this;
    const { subgoals, table } = network;
    const { graph } = table;
    while (queue.length > 0 && graph.effort < until) {
      const subgoal = queue.pop();
      const here = nearness.get(subgoal, slot);
      if (here !== -queue.key) continue;
      const list = network.listOf(subgoal, ALL_CELLS, until);
      nearness.cover(subgoals.capacity);
      if (list === PAUSED) return this.reopen(subgoal);
      const { edges } = network;
      for (let i = network.firstOf(list), end = network.endOf(list); i < end; i++) {
        const next = edges.targetOf(i);
        const there = here - edges.boundOf(i);
        if (there <= nearness.get(next, slot)) continue;
        nearness.set(next, slot, there);
        queue.push(next, -there);
      }
      graph.effort++;
    }
  }
}
