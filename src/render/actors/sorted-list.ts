import { withRoom } from '../../math/grow.js';
import { sortRange } from '../../math/sort-range.js';

const [ABSENT, SETTLED, TOUCHED, GONE] = [0, 1, 2, 3];

/** It writes the key, since V8 may allocate for a fraction that is returned. */
type PutKey = (record: number, keys: Float64Array, at: number) => void;

/** Past this many steps a record, they were too far from their places for an insertion sort. */
const MOST_STEPS = 48;

/** Record numbers in an order. Only those that were touched are sorted again, and merged in. */
export class SortedList {
  /** In order after `update`. Only the first `count` are meant. */
  items = new Int32Array(64);
  count = 0;
  private states = new Uint8Array(64);
  private touched = new Int32Array(64);
  private spare = new Int32Array(64);
  private keys = new Float64Array(64);
  private dirty = false;
  private readonly compare: (a: number, b: number) => number;
  private readonly putKey: PutKey;

  /** `putKey` gives a number that orders any two records as `compare` does, unless it is equal. */
  constructor(compare: (a: number, b: number) => number, putKey: PutKey) {
    this.putKey = putKey;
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
    if (!this.sortNearlySorted(moved)) sortRange(touched, this.spare, moved, compare);
    this.count = kept + moved;
    for (let to = this.count - 1; moved > 0; to--) {
      const keptIsLater = kept > 0 && compare(items[kept - 1], touched[moved - 1]) > 0;
      items[to] = keptIsLater ? items[--kept] : touched[--moved];
    }
    return true;
  }

  /** Things that walk stay near their places. Returns false if it gave up. */
  private sortNearlySorted(count: number): boolean {
    const { touched, keys, compare } = this;
    let steps = MOST_STEPS * count;
    for (let i = 0; i < count && steps > 0; i++) {
      const record = touched[i];
      this.putKey(record, keys, i);
      const key = keys[i];
      let to = i;
      for (; to > 0 && keys[to - 1] >= key; to--, steps--) {
        if (keys[to - 1] === key && compare(touched[to - 1], record) <= 0) break;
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
    this.keys = withRoom(this.keys, length);
    this.spare = withRoom(this.spare, length);
  }
}
