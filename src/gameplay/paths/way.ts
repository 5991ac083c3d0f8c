import type { Job } from '../../math/job.js';
import { findCheapest } from './cheapest.js';
import { findGoals, targetAt } from './goals.js';
import type { Goals, Target } from './goals.js';
import { findClosest } from './nearest.js';
import { NONE } from './pages.js';
import type { Search } from './search.js';
import { widen } from './start.js';
import type { Start } from './start.js';

/** A path, as the nodes that it passes. */
export interface Way {
  nodes: number[];
  cost: number;
  goals: Goals;
}

/** The way to the cheapest of some targets, or with `nearest` as near to them as can be. */
export function* findWay(search: Search, start: Start, targets: Target[]): Job<Way | null> {
  const { steps } = start;
  const { graph, rules } = steps;
  const goals = findGoals(steps, targets);
  const here = graph.isLoose(start.node) && targetAt(steps, targets, start.node);
  if (here && steps.canStopOn(start.node)) goals.set(start.node, here);
  let end = yield* findCheapest(search, start, goals);
  const wantsMore = end === NONE && (goals.size > 0 || rules.nearest);
  if (wantsMore && widen(start)) end = yield* findCheapest(search, start, goals);
  if (end === NONE && rules.nearest && targets.length > 0) {
    end = yield* findClosest(search, start, targets);
  }
  if (end === NONE) return null;
  return { nodes: search.trailOf(end).reverse(), cost: search.visits.costOf(end), goals };
}
