import type { CellRange } from '../../math/shapes.js';
import type { Scene } from '../../scene/scene.js';
import { BlockList, seamsInRow } from '../world/block-list.js';
import type { Presence } from '../world/block-list.js';
import { Column } from '../world/column.js';
import type { Floor } from '../world/column.js';
import { firstOf, indexInPage, LAST, SIDE } from './pages.js';
import type { Page, Pages } from './pages.js';

/** So many floors with one hash are looked through, to share one. */
const MOST_ALIKE = 32;

const things = new BlockList();
const row = new BlockList();
const blocks = new BlockList();
const column = new Column();

/**
 * Fills the stale cells of a ground page, and of its storeys, with the open floors of the scene.
 * Returns the effort that it took.
 */
export function survey(scene: Scene, counts: Presence, pages: Pages, ground: Page): number {
  const { minX, minY, maxX, maxY } = ground.stale as CellRange;
  things.clear().addEntities(scene, { x0: minX, y0: minY, x1: maxX + 1, y1: maxY + 1 }, counts);
  const kinds = new Map<number, Floor[]>();
  let effort = 0;
  for (let y = minY; y <= maxY; y++) {
    row.clear().addOverlapping(things, minX, y, maxX + 1, y + 1);
    const seams = seamsInRow(scene, ground.x, y) | seamsUnder(row, ground.x);
    for (let x = minX, length = 0; x <= maxX; x += length) {
      const ahead = (seams >>> (x & LAST)) >>> 1;
      length = Math.min(ahead === 0 ? SIDE : firstOf(ahead) + 1, maxX - x + 1);
      blocks
        .clear()
        .addMap(scene, x, y, x, y)
        .addOverlapping(row, x, y, x + 1, y + 1);
      column.survey(blocks, x, y);
      effort += blocks.count > 1 ? 2 : 1;

      const index = indexInPage(x, y);
      for (let page: Page | null = ground; page !== null; page = page.above) {
        fill(page, index, length, null);
      }
      let page: Page | null = null;
      for (let i = 0; i < column.count; i++) {
        const floor = column.floors[i];
        if (floor.closed || floor.ceiling === floor.z) continue;
        page = page === null ? ground : pages.above(page);
        fill(page, index, length, sharedCopy(kinds, floor));
      }
    }
  }
  ground.stale = null;
  return effort;
}

function fill({ floors }: Page, index: number, length: number, floor: Floor | null): void {
  for (let i = index; i < index + length; i++) floors[i] = floor;
}

/** For a page's row that begins at `left`: a bit for each cell under a block, and for the next. */
function seamsUnder({ items, count }: BlockList, left: number): number {
  let seams = 0;
  for (let i = 0; i < count; i++) {
    const first = Math.max(Math.floor(items[i].x0) - left, 0);
    const last = Math.min(Math.ceil(items[i].x1) - left, LAST);
    seams |= (-1 << first) & (-1 >>> (LAST - last));
  }
  return seams;
}

/** Floors mostly repeat, so equal ones are one object. */
function sharedCopy(kinds: Map<number, Floor[]>, floor: Floor): Floor {
  const key = floor.hash;
  const known = kinds.get(key);
  for (let i = 0; known !== undefined && i < known.length; i++) {
    if (known[i].equals(floor)) return known[i];
  }
  const copy = floor.clone();
  if (known === undefined) kinds.set(key, [copy]);
  else if (known.length < MOST_ALIKE) known.push(copy);
  return copy;
}
