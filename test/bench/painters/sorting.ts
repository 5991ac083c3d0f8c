import { screenX, screenY, UNIT_Z, type Workload } from '../page/workload.js';
import type { Level } from './level.js';
import { RadixSort } from './radix-sort.js';
import { SpriteList } from './sprite-list.js';

/** Places in the order of drawing, for each row of cells. */
const NEARNESS_STEPS = 2 ** 12;
/** No standing sprite is drawn this many rows of cells from its own. */
const ROW_REACH = 20;

/** Gives a step that lists, from back to front, only the sprites in view. */
export function sortSprites(level: Level, workload: Workload): () => SpriteList {
  const standing = level.standing.toSorted((a, b) => a.nearness - b.nearness);
  const { x, y, z, firstActor, view } = workload;
  const { frames } = level;
  const { kinds, colors } = workload.looks;
  const sorter = new RadixSort(x.length);
  const { keys, items } = sorter;
  const list = new SpriteList();
  const rowOf = (screen: number): number => screen / screenY(1, 0);

  function firstStandingFrom(nearness: number): number {
    let [low, high] = [0, standing.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (standing[middle].nearness < nearness) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  function addStanding(first: number, upTo: number): number {
    let i = first;
    for (; i < standing.length && standing[i].nearness <= upTo; i++) {
      list.add(standing[i].frame, standing[i].x, standing[i].y, view);
    }
    return i;
  }

  return () => {
    let count = 0;
    const { left, top, right, bottom } = view;
    const firstRow = rowOf(top) - ROW_REACH;
    for (let i = firstActor; i < x.length; i++) {
      const across = screenX(x[i], y[i]);
      const down = screenY(x[i], y[i]) - UNIT_Z * z[i];
      if (across < left - 16 || across > right + 16 || down < top - 6 || down > bottom + 42)
        continue;
      keys[count] = (x[i] + y[i] - firstRow) * NEARNESS_STEPS;
      items[count++] = i;
    }
    list.count = 0;
    let next = firstStandingFrom(firstRow);
    const order = sorter.sort(count);
    for (let place = 0; place < count; place++) {
      const i = order[place];
      if (next < standing.length) next = addStanding(next, x[i] + y[i]);
      const down = screenY(x[i], y[i]) - UNIT_Z * z[i];
      list.push(frames[kinds[i]], screenX(x[i], y[i]), down, colors[i]);
    }
    addStanding(next, rowOf(bottom) + ROW_REACH);
    return list;
  };
}
