import type { CellRange } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { BlockList } from '../world/block-list.js';
import { Column } from '../world/column.js';
import type { Floor } from '../world/column.js';
import { indexInPage } from './pages.js';
import type { Page, Pages } from './pages.js';

const things = new BlockList();
const row = new BlockList();
const blocks = new BlockList();
const column = new Column();

/**
 * Fills the stale cells of a ground page, and of its storeys, with the open floors of the scene.
 * Returns the effort that it took.
 */
export function survey(
  scene: Scene,
  counts: (entity: Entity) => boolean,
  pages: Pages,
  ground: Page,
): number {
  const { minX, minY, maxX, maxY } = ground.stale as CellRange;
  things.clear().addEntities(scene, { x0: minX, y0: minY, x1: maxX + 1, y1: maxY + 1 }, counts);
  let shared: Floor | null = null;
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
