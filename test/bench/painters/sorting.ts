import { screenX, screenY, UNIT_Z, type Workload } from '../page/workload.js';
import type { Level } from './level.js';
import { SpriteList } from './sprite-list.js';

/** A sort key holds a sprite's nearness above its number, so a typed array can sort it. */
const NUMBERS = 2 ** 20;
const NEARNESS_STEPS = 2 ** 12;
/** No standing sprite is drawn this many rows of cells from its own. */
const ROW_REACH = 20;

/** Gives a step that lists, from back to front, only the sprites in view. */
export function sortSprites(level: Level, workload: Workload): () => SpriteList {
  const standing = level.standing.toSorted((a, b) => a.nearness - b.nearness);
  const { x, y, z, firstActor, view } = workload;
  const keys = new Float64Array(x.length);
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
    for (let i = firstActor; i < x.length; i++) {
      const across = screenX(x[i], y[i]);
      const down = screenY(x[i], y[i]) - UNIT_Z * z[i];
      if (across < left - 16 || across > right + 16 || down < top - 6 || down > bottom + 42)
        continue;
      keys[count++] = Math.round((x[i] + y[i]) * NEARNESS_STEPS) * NUMBERS + i;
    }
    list.count = 0;
    let next = firstStandingFrom(rowOf(top) - ROW_REACH);
    for (const key of keys.subarray(0, count).sort()) {
      const i = key - Math.floor(key / NUMBERS) * NUMBERS;
      next = addStanding(next, x[i] + y[i]);
      list.add(workload.frameOf(i), screenX(x[i], y[i]), screenY(x[i], y[i]) - UNIT_Z * z[i], view);
    }
    addStanding(next, rowOf(bottom) + ROW_REACH);
    return list;
  };
}
