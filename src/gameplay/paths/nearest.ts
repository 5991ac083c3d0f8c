import type { Job } from '../../math/job.js';
import { NOISE } from '../world/block.js';
import { Enclosure } from './enclosure.js';
import { Estimate } from './estimate.js';
import { TURN } from './floor-graph.js';
import { NONE } from './pages.js';
import type { Target } from './goals.js';
import type { Search } from './search.js';
import type { Start } from './start.js';
import type { Steps } from './steps.js';

/** After so many nodes, and each time that doubles, it asks whether anything nearer can be reached. */
const FIRST_LOOK = 256;

/**
 * The node nearest to a target on the ground plane, of those that a path may end on. Ties go to the
 * nearer level, and then to the cheaper path. The search is left with the way there.
 */
export function* findClosest(search: Search, start: Start, targets: Target[]): Job<number> {
  const { steps } = start;
  const { graph, unit } = steps;
  let best = start.node;
  let [bestDistance, bestRise] = [Infinity, Infinity];
  let [count, nextLook] = [0, FIRST_LOOK];
  /** Weighs a settled node, and says whether no better one is left. */
  const isLast = (node: number): boolean => {
    for (const target of targets) {
      const distance = distanceTo(target, graph.xOf(node), graph.yOf(node));
      if (distance > bestDistance) continue;
      const level = unit.levelOn(node);
      const rise = target.z === undefined ? 0 : Math.abs(level - target.z);
      const isCheaper =
        rise < bestRise + NOISE && search.visits.costOf(node) < search.visits.costOf(best);
      const isBetter = distance < bestDistance || rise < bestRise - NOISE || isCheaper;
      if (!isBetter || (node !== start.node && !steps.canStopOn(node))) continue;
      [best, bestDistance, bestRise] = [node, distance, rise];
    }
    if (++count < nextLook) return false;
    nextLook *= 2;
    const rivals = nodesWithin(steps, targets, bestDistance, count);
    if (rivals === null) return false;
    for (const rival of rivals) if (search.visits.isSettled(rival)) rivals.delete(rival);
    return new Enclosure(steps, rivals, search.isReached).isSealed(count / 4);
  };
  /** Says whether the search is over. */
  const takeTurn = (): boolean => {
    for (const until = graph.effort + TURN; graph.effort < until;) {
      const node = search.next();
      if (node === NONE) return true;
      search.expand(node);
      if (isLast(node)) return true;
    }
    return false;
  };
  search.begin({ steps, estimate: new Estimate(steps, targets), limit: steps.rules.maxCost });
  search.leave(start);
  while (!takeTurn()) yield;
  return best;
}

function distanceTo({ minX, minY, maxX, maxY }: Target, x: number, y: number): number {
  const dx = Math.max(minX - x, x - maxX, 0);
  const dy = Math.max(minY - y, y - maxY, 0);
  return Math.sqrt(dx * dx + dy * dy);
}

/** The nodes within a distance of the targets, or `null` if that means looking at too many cells. */
function nodesWithin(
  { graph, unit }: Steps,
  targets: Target[],
  distance: number,
  budget: number,
): Set<number> | null {
  const nodes = new Set<number>();
  const reach = Math.floor(distance);
  for (const target of targets) {
    const { minX, minY, maxX, maxY } = target;
    budget -= (maxX - minX + 2 * reach + 1) * (maxY - minY + 2 * reach + 1);
    if (budget < 0) return null;
    for (let y = minY - reach; y <= maxY + reach; y++) {
      for (let x = minX - reach; x <= maxX + reach; x++) {
        if (distanceTo(target, x, y) > distance) continue;
        for (let node = graph.lowest(x, y); node !== NONE; node = graph.above(node)) {
          if (unit.fits(node)) nodes.add(node);
        }
      }
    }
  }
  return nodes;
}
