import type { CellRange, Point2, Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { BlockMap } from '../sight/block-map.js';
import { NOISE } from '../world/block.js';
import type { Block } from '../world/block.js';
import { reachesMiddle, RIM } from '../world/fences.js';

/** An entity that covers more cells than this is scenery of its own, and is seen a cell at a time. */
const WHOLE = 64;

/**
 * The grid cells next to some floors in which something rises from their level. Its side is in plain
 * view though its floor is not. A building counts with all its cells, or its roof would stay dark.
 * Some may come twice. `range` is that of the map, and holds every cell next to a floor.
 * `glimpsed` has those that hold a thin wall whole, and may hold more behind it.
 */
export function wallsBeside(
  map: BlockMap,
  range: CellRange,
  floors: readonly Point3[],
): { walls: Point2[]; glimpsed: Point2[] } {
  const width = range.maxX - range.minX + 1;
  const known = new Uint8Array(width * (range.maxY - range.minY + 1));
  const placeOf = (x: number, y: number): number => (y - range.minY) * width + x - range.minX;
  const walls: Point2[] = [];
  const glimpsed: Point2[] = [];
  const buildings = new Set<Entity>();
  for (const { x, y } of floors) known[placeOf(x, y)] = 1;
  for (const floor of floors) {
    for (let y = floor.y - 1; y <= floor.y + 1; y++) {
      for (let x = floor.x - 1; x <= floor.x + 1; x++) {
        if (known[placeOf(x, y)] !== 0) continue;
        const { items, count } = map.over(x, y);
        for (let i = 0; i < count; i++) {
          const block = items[i];
          if (block.z0 > floor.z + 0.5 || block.z1 + block.wall <= floor.z + NOISE) continue;
          if (!reachesMiddle(block, x, y)) {
            if (facesAcross(block, floor, x, y)) glimpsed.push({ x, y });
            continue;
          }
          known[placeOf(x, y)] = 1;
          walls.push({ x, y });
          if (block.entity !== null) buildings.add(block.entity);
        }
      }
    }
  }
  for (const building of buildings) {
    const { x0, y0, x1, y1 } = building.getBox();
    if ((x1 - x0) * (y1 - y0) > WHOLE) continue;
    for (let y = Math.ceil(y0 - 0.5); y + 0.5 < y1; y++) {
      for (let x = Math.ceil(x0 - 0.5); x + 0.5 < x1; x++) walls.push({ x, y });
    }
  }
  return { walls, glimpsed };
}

/** Whether a block runs across the cell next to a floor, on that floor's side, and has no part in the floor's own cell. */
function facesAcross(block: Block, floor: Point2, x: number, y: number): boolean {
  if (x !== floor.x && y !== floor.y) return false;
  if (block.overlaps(floor.x, floor.y, floor.x + 1, floor.y + 1)) return false;
  const [middleX, middleY] = [(x + floor.x + 1) / 2, (y + floor.y + 1) / 2];
  return block.overlaps(middleX - RIM, middleY - RIM, middleX + RIM, middleY + RIM);
}
