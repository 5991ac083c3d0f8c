import { LIMITS } from '../../math/checks.js';
import { isSame } from './same.js';

const SPAN = 2 * LIMITS.coordinate + 1;

/** What some cells held before they were first changed. */
export class CellRecord<Value> {
  private readonly held = new Map<number, [x: number, y: number, value: Value]>();

  /** `read` is called only for a cell that is new to it. */
  note(x: number, y: number, read: (x: number, y: number) => Value): void {
    const key = y * SPAN + x;
    if (!this.held.has(key)) this.held.set(key, [x, y, read(x, y)]);
  }

  /** Lists `[x, y, value]` for the cells that differ now, as they are and as they were. It forgets all. */
  take(read: (x: number, y: number) => Value): { forward: unknown[]; backward: unknown[] } {
    const forward: unknown[] = [];
    const backward: unknown[] = [];
    for (const [x, y, before] of this.held.values()) {
      const after = read(x, y);
      if (isSame(before, after)) continue;
      forward.push([x, y, after]);
      backward.push([x, y, before]);
    }
    this.held.clear();
    return { forward, backward };
  }
}
