import { MOST_PARTS, PARTS } from './hard-steps.js';
import type { Landmark } from './landmark.js';
import { MAX_LANDMARKS, placeOf } from './nearness.js';
import type { Nearness } from './nearness.js';

/** What landmarks say of the cost from a node to some goals. It holds until they next change. */
export class Guide {
  /** By slot: the flood's front, and the range of the goals' nearness. */
  private readonly fronts = new Int32Array(MAX_LANDMARKS);
  private readonly least = new Int32Array(MAX_LANDMARKS);
  private readonly most = new Int32Array(MAX_LANDMARKS);

  constructor(
    landmarks: readonly Landmark[],
    private readonly nearness: Nearness,
    goals: readonly number[],
  ) {
    const { fronts, least, most } = this;
    for (const { slot, front } of landmarks) {
      fronts[slot] = front;
      least[slot] = MOST_PARTS;
      for (const goal of goals) {
        const atGoal = Math.max(nearness.get(goal, slot), front);
        least[slot] = Math.min(least[slot], atGoal);
        most[slot] = Math.max(most[slot], atGoal);
      }
    }
  }

  boundFrom(node: number): number {
    const { fronts, least, most } = this;
    const values = this.nearness.valuesFor(node);
    const at = placeOf(node);
    let parts = 0;
    for (let slot = 0; slot < MAX_LANDMARKS; slot++) {
      const here = Math.max(values[at + slot], fronts[slot]);
      parts = Math.max(parts, here - most[slot], least[slot] - here);
    }
    return parts / PARTS;
  }
}
