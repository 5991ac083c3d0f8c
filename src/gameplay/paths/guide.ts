import { MOST_PARTS, PARTS } from './hard-steps.js';
import type { Landmark } from './landmark.js';
import { MAX_LANDMARKS } from './nearness.js';
import type { Nearness } from './nearness.js';

/** What landmarks say of the cost from a node to some goals. It holds until they next change. */
export class Guide {
  /** By slot: the flood's front, and the range of the goals' nearness. */
  private readonly fronts = new Int32Array(MAX_LANDMARKS);
  private readonly least = new Int32Array(MAX_LANDMARKS);
  private readonly most = new Int32Array(MAX_LANDMARKS);
  private readonly values: Int32Array;

  constructor(landmarks: readonly Landmark[], nearness: Nearness, goals: readonly number[]) {
    const { fronts, least, most } = this;
    this.values = nearness.values;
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
    const { values, fronts, least, most } = this;
    const at = node * MAX_LANDMARKS;
    const isKnown = at < values.length;
    let parts = 0;
    for (let slot = 0; slot < fronts.length; slot++) {
      const here = Math.max(isKnown ? values[at + slot] : 0, fronts[slot]);
      parts = Math.max(parts, here - most[slot], least[slot] - here);
    }
    return parts / PARTS;
  }
}
