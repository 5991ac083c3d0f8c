import type { Job } from '../../math/job.js';
import { findCheapest } from './cheapest.js';
import { findGoals, targetAt } from './goals.js';
import type { Goals, Target } from './goals.js';
import { findClosest } from './nearest.js';
import type { Search } from './search.js';
import { widen } from './start.js';
import type { Start } from './start.js';
import type { Route } from './visits.js';

/** A path, as the nodes that it passes. */
export interface Way extends Route {
  goals: Goals;
}

/** The way to the cheapest of some targets, or with `nearest` as near to them as can be. */
export function* findWay(search: Search, start: Start, targets: Target[]): Job<Way | null> {
  const { steps } = start;
  const { graph, rules } = steps;
  const goals = findGoals(steps, targets);
  const here = graph.isLoose(start.node) && targetAt(steps, targets, start.node);
  if (here && steps.canStopOn(start.node)) goals.set(start.node, here);
  let route = yield* findCheapest(search, start, goals);
  const wantsMore = route === null && (goals.size > 0 || rules.nearest);
  if (wantsMore && widen(start)) route = yield* findCheapest(search, start, goals);
  if (route === null && rules.nearest && targets.length > 0) {
    route = search.routeTo(yield* findClosest(search, start, targets));
  }
  return route && { nodes: route.nodes, cost: route.cost, goals };
}
