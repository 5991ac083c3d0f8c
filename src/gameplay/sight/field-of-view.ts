import { checkNumber, LIMITS } from '../../math/checks.js';
import type { PointLike } from '../../math/points.js';
import type { Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { checkScene } from '../checks.js';
import { NOISE } from '../world/block.js';
import { Column } from '../world/column.js';
import { readObstacles } from '../world/obstacles.js';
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
  const counts = readObstacles(checkScene(scene), options, [eye], ['radius', 'height']);
  const radius = checkNumber('radius', options.radius ?? 12, 0, MAX_RADIUS);
  const height = checkNumber('height', options.height ?? 0.5, 0, LIMITS.height);
  const from = endOfRay(scene, 'eye', eye);
  const [minX, maxX] = [Math.floor(from.x - radius), Math.floor(from.x + radius)];
  const [minY, maxY] = [Math.floor(from.y - radius), Math.floor(from.y + radius)];

  // It is taken out while in use, since `filter` may look too.
  const map = spareMaps.get(scene) ?? new BlockMap();
  spareMaps.delete(scene);
  map.gather(scene, { minX, minY, maxX, maxY }, counts);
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
  if (radius <= KEPT_RADIUS) spareMaps.set(scene, map);
  const { projection } = scene;
  if (projection.stagger) for (const cell of seen) projection.gridToCell(cell, cell);
  return seen;
}
