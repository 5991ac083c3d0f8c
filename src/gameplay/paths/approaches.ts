import { holds, includeCell, noCells } from '../../math/cell-range.js';
import type { Subgoals } from './subgoals.js';

/** The last span of a way to a goal. A goal that is a subgoal has one of no length. */
export interface Approach {
  /** A subgoal, or a search's source. */
  from: number;
  goal: number;
  /** The goal's place in the query's list. */
  rank: number;
  /** Its place among the goal's spans. One from a source comes before those. */
  edge: number;
  cost: number;
  /** No more than the cost, in `PARTS`. */
  bound: number;
}

/** Of two that give the same cost, whether the first is taken. */
export function comesBefore(a: Approach, b: Approach): boolean {
  return (a.rank - b.rank || a.edge - b.edge) < 0;
}

/** The spans that join a search's goals to the subgoals. */
export class Approaches {
  readonly all: Approach[] = [];
  private readonly bySubgoal = new Map<number, Approach[]>();
  /** Holds those subgoals. Most lie outside it, which is quicker to tell. */
  private readonly block = noCells();

  constructor(private readonly subgoals: Subgoals) {}

  add(approach: Approach): void {
    const { subgoals, bySubgoal } = this;
    const { from } = approach;
    includeCell(this.block, subgoals.xOf(from), subgoals.yOf(from));
    this.all.push(approach);
    if (!bySubgoal.get(from)?.push(approach)) bySubgoal.set(from, [approach]);
  }

  from(subgoal: number): Approach[] | undefined {
    const { subgoals, block } = this;
    const isWithin = holds(block, subgoals.xOf(subgoal), subgoals.yOf(subgoal));
    return isWithin ? this.bySubgoal.get(subgoal) : undefined;
  }
}
