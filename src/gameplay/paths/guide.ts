import type { Approach } from './approaches.js';
import { MOST_PARTS } from './edges.js';
import type { Landmark } from './landmark.js';
import { MAX_LANDMARKS } from './nearness.js';
import type { Nearness } from './nearness.js';

/** What landmarks say of the cost from a subgoal to some goals. It holds until they next change. */
export class Guide {
  /** By slot, two numbers: the cost is no less than how far a nearness is from the first, plus the second. */
  private readonly terms = new Int32Array(2 * MAX_LANDMARKS);

  constructor(
    landmarks: readonly Landmark[],
    private readonly nearness: Nearness,
    approaches: readonly Approach[],
  ) {
    const { terms } = this;
    for (let slot = 0; slot < MAX_LANDMARKS; slot++) terms[2 * slot + 1] = -MOST_PARTS;
    for (const { slot } of landmarks) {
      let [least, most] = [MOST_PARTS, 0];
      for (const { from, bound } of approaches) {
        const there = nearness.get(from, slot);
        least = Math.min(least, there + bound);
        most = Math.max(most, there - bound);
      }
      const middle = (terms[2 * slot] = Math.floor((least + most) / 2));
      terms[2 * slot + 1] = Math.min(middle - most, least - middle);
    }
  }

  partsFrom(subgoal: number): number {
    const { terms } = this;
    const { values } = this.nearness;
    const first = MAX_LANDMARKS * subgoal;
    let parts = 0;
    for (let slot = 0; slot < MAX_LANDMARKS; slot++) {
      // `Math.abs` and `Math.max` would branch, and be guessed wrongly half the time.
      const gap = (values[first + slot] - terms[2 * slot]) | 0;
      const gain = ((gap ^ (gap >> 31)) - (gap >> 31) + terms[2 * slot + 1] - parts) | 0;
      parts = (parts + (gain & ~(gain >> 31))) | 0;
    }
    return parts;
  }
}
