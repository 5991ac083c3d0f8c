import { withRoom } from '../../math/grow.js';
import { sortRange } from '../../math/sort-range.js';

const [ABSENT, SETTLED, TOUCHED, GONE] = [0, 1, 2, 3];

/** Record numbers in an order. Only those that were touched are sorted again, and merged in. */
export class SortedList {
  /** In order after `update`. Only the first `count` are meant. */
  items = new Int32Array(64);
  count = 0;
  private states = new Uint8Array(64);
  private touched = new Int32Array(64);
  private spare = new Int32Array(64);
  private dirty = false;
  readonly compare: (a: number, b: number) => number;
  /** A quicker sort, which returns false if it gave up. */
  presort: ((records: Int32Array, count: number) => boolean) | null = null;

  constructor(compare: (a: number, b: number) => number) {
    this.compare = compare;
  }

  /** Adds a record, or notes that its key has changed. */
  touch(record: number): void {
    if (record >= this.states.length) this.grow(record + 1);
    if (this.states[record] === ABSENT) this.items[this.count++] = record;
    this.states[record] = TOUCHED;
    this.dirty = true;
  }

  remove(record: number): void {
    if (record >= this.states.length || this.states[record] === ABSENT) return;
    this.states[record] = GONE;
    this.dirty = true;
  }

  clear(): void {
    this.states.fill(ABSENT);
    this.count = 0;
    this.dirty = true;
  }

  /** Returns whether anything was touched or removed since the last call. */
  update(): boolean {
    if (!this.dirty) return false;
    this.dirty = false;
    const { items, states, touched, compare } = this;
    let kept = 0;
    let moved = 0;
    for (let i = 0; i < this.count; i++) {
      const record = items[i];
      const state = states[record];
      states[record] = state === GONE ? ABSENT : SETTLED;
      if (state === SETTLED) items[kept++] = record;
      else if (state === TOUCHED) touched[moved++] = record;
    }
    if (!this.presort?.(touched, moved)) sortRange(touched, this.spare, moved, compare);
    this.count = kept + moved;
    for (let to = this.count - 1; moved > 0; to--) {
      const keptIsLater = kept > 0 && compare(items[kept - 1], touched[moved - 1]) > 0;
      items[to] = keptIsLater ? items[--kept] : touched[--moved];
    }
    return true;
  }

  private grow(length: number): void {
    this.items = withRoom(this.items, length);
    this.states = withRoom(this.states, length);
    this.touched = withRoom(this.touched, length);
    this.spare = withRoom(this.spare, length);
  }
}
