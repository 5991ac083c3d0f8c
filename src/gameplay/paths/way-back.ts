import type { CellRange } from '../../math/shapes.js';
import type { Approach } from './approaches.js';
import type { Chart } from './charts.js';
import { PARTS } from './edges.js';
import { ABOVE, BELOW } from './visits.js';
import type { Route, Visits } from './visits.js';

/** A node from which a long search sets out: the start's own, or one of its exits. */
export interface Source {
  node: number;
  cost: number;
}

/** Goes back over a long search. Of equal ways it takes the one whose edges come first, which the scene alone decides. */
export class WayBack {
  constructor(
    private readonly chart: Chart,
    private readonly window: CellRange,
    private readonly visits: Visits,
  ) {}

  /** The cost is added up afresh, since the search's own has the rounding of whichever way came first. */
  routeOf(sources: readonly Source[], { from, goal }: Approach): Route {
    const { network, scanner, subgoals } = this.chart;
    const turns = [goal];
    for (; from >= 0; from = this.before(from)) turns.push(subgoals.nodeOf(from));
    const [start, source] = [sources[0], sources[~from]];
    const nodes = source === start ? [start.node] : [start.node, source.node];
    let { cost } = source;
    for (const next of turns.reverse()) {
      const here = nodes[nodes.length - 1];
      if (next === here) continue;
      const hardCost = network.hardCost(here, next);
      if (hardCost < Infinity) nodes.push(next);
      cost += hardCost < Infinity ? hardCost : scanner.addSpan(here, next, nodes);
    }
    return { nodes, cost };
  }

  private before(subgoal: number): number {
    const { network } = this.chart;
    const { edges } = network;
    const parent = this.visits.parentOf(subgoal);
    if (parent < 0) return parent;
    const hardEnd = network.hardEndOf(subgoal);
    const hardCount = hardEnd - network.firstOf(subgoal);
    for (let i = hardEnd - hardCount; i < hardEnd; i++) {
      if (this.leadsBack(subgoal, i, true)) return edges.targetOf(i);
    }
    const list = network.listOf(subgoal, this.window, Infinity);
    for (let i = network.firstOf(list) + hardCount; i < network.endOf(list); i++) {
      if (this.leadsBack(subgoal, i, false)) return edges.targetOf(i);
    }
    return parent;
  }

  /** Whether a cheapest way to a subgoal comes from the target of one of its edges. */
  private leadsBack(subgoal: number, edge: number, isHard: boolean): boolean {
    const { network, subgoals } = this.chart;
    const { edges } = network;
    const other = edges.targetOf(edge);
    const cost = this.visits.costOf(subgoal);
    const soFar = this.visits.costOf(other);
    if (soFar + edges.boundOf(edge) / PARTS > cost * ABOVE) return false;
    // Beside a vast cost, a step may be too small to count, and must not close a circle.
    if (soFar * ABOVE >= cost * BELOW) return false;
    if (!isHard) return soFar + edges.costOf(edge) <= cost * ABOVE;
    return (
      soFar + network.hardCost(subgoals.nodeOf(other), subgoals.nodeOf(subgoal)) <= cost * ABOVE
    );
  }
}
