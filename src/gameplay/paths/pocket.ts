import { NONE } from './pages.js';
import type { Steps } from './steps.js';

const MAX_FLOORS = 8;

/**
 * The nodes that can be reached from one, if they are only a few: a pocket, such as a yard between
 * walls that a mover has squeezed into. Otherwise `null`.
 */
export function pocketOf({ graph, unit }: Steps, start: number): Set<number> | null {
  const pocket = new Set([start]);
  for (const node of pocket) {
    for (let direction = 0; direction < 4; direction++) {
      for (let next = graph.beside(node, direction); next !== NONE; next = graph.above(next)) {
        if (unit.crosses(node, next, direction)) pocket.add(next);
      }
    }
    if (pocket.size > MAX_FLOORS) return null;
  }
  return pocket;
}
