import { checkNumber, LIMITS } from '../../math/checks.js';
import type { PointLike } from '../../math/points.js';
import type { CellRange, Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { checkScene } from '../checks.js';
import { NOISE } from '../world/block.js';
import { Column } from '../world/column.js';
import { exceptWindows, readObstacles } from '../world/obstacles.js';
import type { ObstacleOptions } from '../world/obstacles.js';
import { endOfRay } from '../world/ray.js';
import { Segment } from '../world/segment.js';
import { BlockMap } from './block-map.js';

export interface SightOptions extends ObstacleOptions {
  /** How far it sees, in cells on the ground plane, up to 256. Default 12. */
  radius?: number;
  /** A floor is seen if the point this many levels above its middle is. Default 0.5. */
  height?: number;
}

/** One look, with its options checked. */
export interface Sight {
  readonly from: Point3;
  readonly radius: number;
  readonly height: number;
  readonly counts: (entity: Entity) => boolean;
}

const MAX_RADIUS = 256;
/** The memory of a wider look is not kept for the next. */
const KEPT_RADIUS = 48;

const spareMaps = new WeakMap<Scene, BlockMap>();

/** The floors that can be seen from a grid point, or from an entity's eyes, row by row. */
export function fieldOfView(
  scene: Scene,
  eye: PointLike | Entity,
  options: SightOptions = {},
): Point3[] {
  const seen = survey(scene, readSight(checkScene(scene), eye, options), 0, (floors) => floors);
  const { projection } = scene;
  if (projection.stagger) for (const cell of seen) projection.gridToCell(cell, cell);
  return seen;
}

export function readSight(scene: Scene, eye: PointLike | Entity, options: SightOptions): Sight {
  const counts = exceptWindows(readObstacles(scene, options, [eye], ['radius', 'height']));
  const radius = checkNumber('radius', options.radius ?? 12, 0, MAX_RADIUS);
  const height = checkNumber('height', options.height ?? 0.5, 0, LIMITS.height);
  return { from: endOfRay(scene, 'eye', eye), radius, height, counts };
}

/** Calls `use` with the floors in sight, on the grid, and lends it the blocks up to `margin` cells further. */
export function survey<T>(
  scene: Scene,
  { from, radius, height, counts }: Sight,
  margin: number,
  use: (floors: Point3[], map: BlockMap, range: CellRange) => T,
): T {
  const [minX, maxX] = [Math.floor(from.x - radius), Math.floor(from.x + radius)];
  const [minY, maxY] = [Math.floor(from.y - radius), Math.floor(from.y + radius)];

  // It is taken out while in use, since `filter` may look too.
  const map = spareMaps.get(scene) ?? new BlockMap();
  spareMaps.delete(scene);
  const range = {
    minX: minX - margin,
    minY: minY - margin,
    maxX: maxX + margin,
    maxY: maxY + margin,
  };
  map.gather(scene, range, counts);
  const ray = new Segment(from);
  const column = new Column();
  const seen: Point3[] = [];
  for (let y = minY; y <= maxY; y++) {
    for (let x = minX; x <= maxX; x++) {
      const dx = x + 0.5 - from.x;
      const dy = y + 0.5 - from.y;
      if (dx * dx + dy * dy > radius * radius + NOISE) continue;
      const { floors, count } = column.survey(map.over(x, y), x, y);
      for (let i = 0; i < count; i++) {
        const { z } = floors[i];
        if (map.isClear(ray.endAt(x + 0.5, y + 0.5, z + height), x, y)) seen.push({ x, y, z });
      }
    }
  }
  const result = use(seen, map, range);
  if (radius <= KEPT_RADIUS) spareMaps.set(scene, map);
  return result;
}
