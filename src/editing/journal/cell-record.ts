import { LIMITS } from '../../math/checks.js';
import { isSame } from './same.js';

const SPAN = 2 * LIMITS.coordinate + 1;

/** One number for a cell. */
export function cellKey(x: number, y: number): number {
  return (y + LIMITS.coordinate) * SPAN + x + LIMITS.coordinate;
}

export function cellOfKey(key: number): [x: number, y: number] {
  return [(key % SPAN) - LIMITS.coordinate, Math.floor(key / SPAN) - LIMITS.coordinate];
}

type Read<Value> = (x: number, y: number) => Value;

interface Entry<Value> {
  x: number;
  y: number;
  before: Value;
  after?: Value;
}

/** What some cells held before they were first edited, and after. */
export class CellRecord<Value> {
  private readonly entries = new Map<number, Entry<Value>>();
  /** Those that have been edited since they were last read. */
  private readonly unread = new Set<Entry<Value>>();

  constructor(
    private readonly readAfter: Read<Value>,
    private readonly readBefore = readAfter,
  ) {}

  /** To be called before each edit. */
  note(x: number, y: number): void {
    const key = cellKey(x, y);
    let entry = this.entries.get(key);
    if (entry === undefined)
      this.entries.set(key, (entry = { x, y, before: this.readBefore(x, y) }));
    this.unread.add(entry);
  }

  /** Reads what the edits have left, so that the cells may leave the scene. */
  gather(): void {
    for (const entry of this.unread) entry.after = this.readAfter(entry.x, entry.y);
    this.unread.clear();
  }

  /** Lists `[x, y, value]` for the cells that differ, as they are and as they were. It forgets all. */
  take(): { forward: unknown[]; backward: unknown[] } {
    this.gather();
    const changed = [...this.entries.values()].filter(
      ({ before, after }) => !isSame(before, after),
    );
    this.entries.clear();
    return {
      forward: changed.map(({ x, y, after }) => [x, y, after]),
      backward: changed.map(({ x, y, before }) => [x, y, before]),
    };
  }
}
