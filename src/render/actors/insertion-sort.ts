import { withRoom } from '../../math/grow.js';
import { CARD, KEYS, NEARNESS } from './cast.js';
import type { Cast } from './cast.js';
import type { SortedList } from './sorted-list.js';

/** Past this many steps a record, they were too far from their places. */
const MOST_STEPS = 48;

/** It writes the key, since V8 may allocate for a fraction that is returned. */
type PutKey = (record: number, keys: Float64Array, at: number) => void;

/**
 * Things that walk stay near their places in a list, where insertion is the quickest sort. A key
 * must order any two records as the list does, unless it is equal.
 */
export function sortByInsertion(list: SortedList, putKey: PutKey): SortedList {
  let storage = new Float64Array(0);
  list.presort = (records, count) => {
    const keys = (storage = withRoom(storage, count));
    let steps = MOST_STEPS * count;
    for (let i = 0; i < count && steps > 0; i++) {
      const record = records[i];
      putKey(record, keys, i);
      const key = keys[i];
      let to = i;
      for (; to > 0 && keys[to - 1] >= key; to--, steps--) {
        if (keys[to - 1] === key && list.compare(records[to - 1], record) <= 0) break;
        keys[to] = keys[to - 1];
        records[to] = records[to - 1];
      }
      keys[to] = key;
      records[to] = record;
    }
    return steps > 0;
  };
  return list;
}

export function sortCastByInsertion(cast: Cast): void {
  sortByInsertion(cast.byTie, (record, keys, at) => {
    keys[at] = cast.kinds[record] & CARD ? cast.keys[record * KEYS + NEARNESS] : Infinity;
  });
  sortByInsertion(cast.byTuple, (record, keys, at) => {
    keys[at] = cast.keys[record * KEYS + NEARNESS];
  });
}
