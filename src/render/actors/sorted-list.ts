import { withRoom } from '../../math/grow.js';
import { sortRange } from '../../math/sort-range.js';

const [ABSENT, SETTLED, TOUCHED, GONE] = [0, 1, 2, 3];
/** Past this many steps a record, they were too far from their places for insertion. */
const MOST_STEPS = 48;

export type Compare = (a: number, b: number) => number;
/**
 * Writes a number that orders any two records as the list does, unless it is equal for both.
 * It is not returned, since V8 may allocate for a fraction that is.
 */
export type PutKey = (record: number, keys: Float64Array, at: number) => void;

/** Record numbers in an order. Only those that were touched are sorted again, and merged in. */
export class SortedList {
  /** In order after `update`. Only the first `count` are meant. */
  items = new Int32Array(64);
  count = 0;
  private readonly compare: Compare;
  private readonly putKey: PutKey;
  private states = new Uint8Array(64);
  private touched = new Int32Array(64);
  private spare = new Int32Array(64);
  private keys = new Float64Array(64);
  private isDirty = false;

  constructor(compare: Compare, putKey: PutKey) {
    this.compare = compare;
    this.putKey = putKey;
  }

  /** Adds a record, or notes that its key has changed. */
  touch(record: number): void {
    if (record >= this.states.length) this.grow(record + 1);
    if (this.states[record] === ABSENT) this.items[this.count++] = record;
    this.states[record] = TOUCHED;
    this.isDirty = true;
  }

  has(record: number): boolean {
    return this.states[record] === SETTLED || this.states[record] === TOUCHED;
  }

  remove(record: number): void {
    if (record >= this.states.length || this.states[record] === ABSENT) return;
    this.states[record] = GONE;
    this.isDirty = true;
  }

  clear(): void {
    this.states.fill(ABSENT);
    this.count = 0;
  }

  update(): this {
    if (!this.isDirty) return this;
    this.isDirty = false;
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
    if (!this.sortByInsertion(moved)) sortRange(touched, this.spare, moved, compare);
    this.count = kept + moved;
    for (let to = this.count - 1; moved > 0; to--) {
      const keptIsLater = kept > 0 && compare(items[kept - 1], touched[moved - 1]) > 0;
      items[to] = keptIsLater ? items[--kept] : touched[--moved];
    }
    return this;
  }

  /** Things that walk stay near their places, where this is the quickest sort. Returns false if it gave up. */
  private sortByInsertion(count: number): boolean {
    const { touched, keys } = this;
    let steps = MOST_STEPS * count;
    for (let i = 0; i < count && steps > 0; i++) {
      const record = touched[i];
      this.putKey(record, keys, i);
      const key = keys[i];
      let to = i;
      for (; to > 0 && keys[to - 1] >= key; to--, steps--) {
        if (keys[to - 1] === key && this.compare(touched[to - 1], record) <= 0) break;
        keys[to] = keys[to - 1];
        touched[to] = touched[to - 1];
      }
      keys[to] = key;
      touched[to] = record;
    }
    return steps > 0;
  }

  private grow(length: number): void {
    this.items = withRoom(this.items, length);
    this.states = withRoom(this.states, length);
    this.touched = withRoom(this.touched, length);
    this.spare = withRoom(this.spare, length);
    this.keys = withRoom(this.keys, length);
  }
}
