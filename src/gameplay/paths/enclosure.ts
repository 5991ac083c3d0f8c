import { NONE } from './pages.js';
import type { Steps } from './steps.js';

/**
 * Floods outward from the goals, a little at a time. A goal that is walled in shows up here long
 * before the search has tried the whole map.
 */
export class Enclosure {
  private readonly inside: Set<number>;
  /** A set's iterator also gives what is added later, so it serves as the queue. */
  private readonly pending: Iterator<number>;
  private isOpen = false;

  constructor(
    private readonly steps: Steps,
    goals: Iterable<number>,
    private readonly isReached: (node: number) => boolean,
  ) {
    this.inside = new Set(goals);
    this.pending = this.inside.values();
  }

  /** Looks at `budget` more nodes. True once it is certain that nothing reached leads in. */
  isSealed(budget: number): boolean {
    const { graph, unit } = this.steps;
    while (!this.isOpen && budget-- > 0) {
      const next = this.pending.next();
      if (next.done) return true;
      const node = next.value;
      this.isOpen = this.isReached(node);
      if (!graph.has(node)) continue;
      // A diagonal step is allowed only where two straight ones are, so these are enough.
      for (let direction = 0; direction < 4; direction++) {
        for (let from = graph.beside(node, direction); from !== NONE; from = graph.above(from)) {
          if (unit.fits(from) && unit.crosses(from, node, direction ^ 2)) this.inside.add(from);
        }
      }
    }
    return false;
  }
}
