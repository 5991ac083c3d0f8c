import type { Job } from '../../math/job.js';
import { Enclosure } from './enclosure.js';
import { Estimate } from './estimate.js';
import { TURN } from './floor-graph.js';
import type { Goals } from './goals.js';
import { reachFor } from './jumper.js';
import { NONE } from './pages.js';
import type { Plan, Search } from './search.js';
import type { Start } from './start.js';

/** The first try gives up after so many nodes that brought it no nearer. */
const PATIENCE = 128;
/** A long search counts as so many queries of its table. */
const LONG_SEARCH = 7;
/** The nodes that the flood from the goals gets in each turn. */
const FLOOD_TURN = 16;
/** The share of a search's effort that it gives to regions. */
const REGION_SHARE = 1 / 4;

/**
 * The goal that is cheapest to reach, or `NONE`. The search is left with the way there.
 *
 * Most ways are short or straight, and a first try that heads for the goal finds them. Any other
 * gets a thorough search, with landmarks.
 */
export function* findCheapest(search: Search, start: Start, goals: Goals): Job<number> {
  if (goals.size === 0) return NONE;
  const { steps } = start;
  const { graph, rules } = steps;
  const { table, landmarks } = search.charts.of(steps);
  const estimate = Estimate.toward(steps, goals.keys());
  const plan = { steps, estimate, limit: rules.maxCost };
  search.begin(plan);
  search.leave(start);
  const end = yield* tryFirst(search, plan, goals);
  if (end !== null) return end;

  const hasLandmarks = rules.stepCost === undefined;
  if (hasLandmarks) {
    const reach = reachFor(estimate.distanceFrom(graph.xOf(start.node), graph.yOf(start.node)));
    search.begin({ ...plan, jumps: { goals, reach } });
    search.leave(start);
  }
  const found = yield* goOn(search, start, estimate, goals, hasLandmarks);
  if (found !== NONE && hasLandmarks && table.isWarm) {
    yield* landmarks.improve(found, search.work);
  }
  table.queries += LONG_SEARCH;
  return found;
}

/** Gives `null` if it runs out of patience. */
function* tryFirst(search: Search, { steps, estimate }: Plan, goals: Goals): Job<number | null> {
  const { graph } = steps;
  let nearest = Infinity;
  let pause = graph.effort + TURN;
  for (let patience = PATIENCE; patience > 0;) {
    const node = search.next();
    if (node === NONE) return NONE;
    const [x, y] = [graph.xOf(node), graph.yOf(node)];
    if (estimate.distanceFrom(x, y) === 0 && goals.has(node)) return node;
    const ahead = estimate.from(node, x, y);
    if (ahead < nearest) nearest = ahead;
    else patience--;
    search.expand(node);
    if (graph.effort < pause) continue;
    yield;
    pause = graph.effort + TURN;
  }
  return null;
}

/** Searches to the end. Between its turns it asks whether there is any way at all. */
function* goOn(
  search: Search,
  start: Start,
  estimate: Estimate,
  goals: Goals,
  hasLandmarks: boolean,
): Job<number> {
  const { graph, rules } = start.steps;
  const { table, regions, landmarks } = search.charts.of(start.steps);
  const ends = [...goals.keys()];
  const starts = [start.node, ...start.exits.keys()];
  const enclosure = new Enclosure(start.steps, ends, search.isReached);
  const walk = regions.connect(starts, ends);
  let isConnected = false;
  let forRegions = TURN;
  let consulted = -1;
  for (;;) {
    while (table.isWarm && !isConnected && forRegions > 0) {
      const before = graph.effort;
      const { done, value } = walk.next();
      if (done && !value) return NONE;
      isConnected = done === true;
      forRegions -= graph.effort - before;
    }
    if (hasLandmarks && consulted !== landmarks.revision) {
      estimate.guide = landmarks.guideTo(ends);
      consulted = landmarks.revision;
      search.reorder();
    }
    const worked = search.work;
    const end = search.findGoal(goals, graph.effort + TURN);
    if (end === NONE) break;
    if (end !== null) return hasLandmarks ? search.firstAsCheapAs(end, ends) : end;
    if (!isConnected && enclosure.isSealed(FLOOD_TURN)) return NONE;
    forRegions += REGION_SHARE * (search.work - worked);
    yield;
  }
  // It has been everywhere, so the regions cost little now, and will answer at once the next time.
  if (hasLandmarks && rules.maxCost === Infinity) {
    table.warmUp();
    yield* walk;
  }
  return NONE;
}
