import { withRoom } from '../../math/grow.js';
import type { FloorGraph } from './floor-graph.js';
import { PAGE_NODES } from './pages.js';

export const MAX_LANDMARKS = 8;

/**
 * For each node and landmark, a constant less the cost between them, or 0 until the flood gets there.
 * A node's numbers lie together, since a search reads them all and waits mostly for memory.
 */
export class Nearness {
  values = new Int32Array(0);

  constructor(private readonly graph: FloorGraph) {}

  get(node: number, slot: number): number {
    const at = node * MAX_LANDMARKS + slot;
    return at < this.values.length ? this.values[at] : 0;
  }

  set(node: number, slot: number, value: number): void {
    const at = node * MAX_LANDMARKS + slot;
    if (at >= this.values.length)
      this.values = withRoom(this.values, this.graph.capacity * MAX_LANDMARKS);
    this.values[at] = value;
  }

  clearPage(start: number): void {
    this.values.fill(0, start * MAX_LANDMARKS, (start + PAGE_NODES) * MAX_LANDMARKS);
  }

  clearSlot(slot: number): void {
    for (let at = slot; at < this.values.length; at += MAX_LANDMARKS) this.values[at] = 0;
  }
}
