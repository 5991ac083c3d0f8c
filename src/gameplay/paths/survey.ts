import type { CellRange } from '../../math/shapes.js';
import type { Scene } from '../../scene/scene.js';
import { BlockList } from '../world/block-list.js';
import type { Presence } from '../world/block-list.js';
import { Column, FENCED } from '../world/column.js';
import type { Floor } from '../world/column.js';
import { indexInPage } from './pages.js';
import type { Page, Pages } from './pages.js';

/** So many kinds of floor with fences are looked through, to share one. Walls mostly repeat. */
const FENCED_KINDS = 32;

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
  let shared: Floor | null = null;
  const fenced: Floor[] = [];
  let effort = 0;
  for (let y = minY; y <= maxY; y++) {
    row.clear().addOverlapping(things, minX, y, maxX + 1, y + 1);
    for (let x = minX; x <= maxX; x++) {
      blocks
        .clear()
        .addMap(scene, x, y, x, y)
        .addOverlapping(row, x, y, x + 1, y + 1);
      column.survey(blocks, x, y);
      effort++;

      const index = indexInPage(x, y);
      for (let page: Page | null = ground; page !== null; page = page.above) {
        page.floors[index] = null;
      }
      let page: Page | null = null;
      for (let i = 0; i < column.count; i++) {
        const floor = column.floors[i];
        if (floor.closed || floor.ceiling === floor.z) continue;
        page = page === null ? ground : pages.above(page);
        if (floor.traits & FENCED) {
          page.floors[index] = alikeAmong(fenced, floor);
          effort += 4;
          continue;
        }
        if (shared === null || !shared.equals(floor)) {
          shared = floor.clone();
          effort += 2;
        }
        page.floors[index] = shared;
      }
    }
  }
  ground.stale = null;
  return effort;
}

function alikeAmong(known: Floor[], floor: Floor): Floor {
  const alike = known.find((one) => one.equals(floor));
  if (alike) return alike;
  const copy = floor.clone();
  if (known.length < FENCED_KINDS) known.push(copy);
  return copy;
}
