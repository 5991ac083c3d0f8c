import { withRoom } from '../../math/grow.js';

export const MAX_LANDMARKS = 16;

/**
 * For each subgoal and landmark, a constant less the cost between them, or 0 until the flood gets there.
 * A subgoal's numbers lie together, since a search reads them all and waits mostly for memory.
 */
export class Nearness {
  values = new Int32Array(0);

  /** Makes room for so many subgoals. Only those can be asked about. */
  cover(capacity: number): void {
    if (MAX_LANDMARKS * capacity <= this.values.length) return;
    this.values = withRoom(this.values, MAX_LANDMARKS * capacity);
  }

  get(subgoal: number, slot: number): number {
    return this.values[MAX_LANDMARKS * subgoal + slot];
  }

  set(subgoal: number, slot: number, value: number): void {
    this.values[MAX_LANDMARKS * subgoal + slot] = value;
  }

  clear(subgoal: number): void {
    this.values.fill(0, MAX_LANDMARKS * subgoal, MAX_LANDMARKS * (subgoal + 1));
  }

  clearSlot(slot: number): void {
    const { values } = this;
    for (let at = slot; at < values.length; at += MAX_LANDMARKS) values[at] = 0;
  }
}
