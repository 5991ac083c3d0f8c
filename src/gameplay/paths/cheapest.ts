import type { Job } from '../../math/job.js';
import { Estimate } from './estimate.js';
import { TURN } from './floor-graph.js';
import type { Goals } from './goals.js';
import { Lookout } from './lookout.js';
import { NONE } from './pages.js';
import type { Search } from './search.js';
import type { Start } from './start.js';
import type { Route } from './visits.js';
import { SearchWindow } from './window.js';

/** The first try gives up after so many nodes that brought it no nearer. */
const PATIENCE = 32;
/** A long search counts as so many queries of its table. */
const LONG_SEARCH = 7;

/**
 * The way to the goal that is cheapest to reach, or `null`. Most ways are short or straight, and a
 * first try that heads for the goal finds them. Any other gets a long search.
 */
export function* findCheapest(search: Search, start: Start, goals: Goals): Job<Route | null> {
  if (goals.size === 0) return null;
  const { steps } = start;
  const estimate = Estimate.toward(steps, goals.keys());
  search.begin({ steps, estimate, limit: steps.rules.maxCost });
  search.leave(start);
  let end = yield* tryFirst(search, start, estimate, goals);
  if (end === null) {
    if (steps.rules.stepCost === undefined) return yield* goFar(search, start, estimate, goals);
    // Spans and landmarks know nothing of a program's own costs.
    const lookout = new Lookout(search.charts.of(steps), start, goals);
    while ((end = search.findGoal(goals, steps.graph.effort + TURN)) === null) {
      if (lookout.seesNoWay()) return null;
      yield;
    }
    if (end === NONE) return yield* lookout.learnFromFailure();
  }
  return end === NONE ? null : search.routeTo(end);
}

/** Gives `null` if it runs out of patience. */
function* tryFirst(
  search: Search,
  { steps }: Start,
  estimate: Estimate,
  goals: Goals,
): Job<number | null> {
  const { graph } = steps;
  let nearest = Infinity;
  let pause = graph.effort + TURN;
  for (let patience = PATIENCE; patience > 0;) {
    const node = search.next();
    if (node === NONE) return NONE;
    const [x, y] = [graph.xOf(node), graph.yOf(node)];
    if (estimate.distanceFrom(x, y) === 0 && goals.has(node)) return node;
    const ahead = estimate.from(x, y);
    if (ahead < nearest) nearest = ahead;
    else patience--;
    search.expand(node);
    if (graph.effort < pause) continue;
    yield;
    pause = graph.effort + TURN;
  }
  return null;
}

/** Searches by subgoals, in a wider window each time that a cheaper way could lie outside. */
function* goFar(search: Search, start: Start, estimate: Estimate, goals: Goals): Job<Route | null> {
  const { long, limit } = search;
  const chart = search.charts.of(start.steps);
  const window = new SearchWindow(start, estimate);
  const lookout = new Lookout(chart, start, goals);
  chart.table.queries += LONG_SEARCH;
  for (;;) {
    yield* long.begin({ chart, start, goals, estimate, limit, window: window.cells });
    for (;;) {
      if (lookout.seesNoWay()) return null;
      if (long.goOn(chart.table.graph.effort + TURN)) break;
      search.checkWork(long.work);
      yield;
    }
    if (long.wasCut && !window.holdsAllUpTo(long.cost)) window.widen(long.cost);
    else if (long.best === null) return yield* lookout.learnFromFailure();
    else break;
  }
  const { route } = long;
  const { from } = long.best;
  if (chart.table.isWarm && from > 0) yield* chart.landmarks.improve(from, long.work);
  return route;
}
