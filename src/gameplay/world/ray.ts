import type { PointLike } from '../../math/points.js';
import type { Point2, Point3 } from '../../math/shapes.js';
import { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import type { TileLayer } from '../../scene/cells/tile-layer.js';
import { checkEntity, checkPointInSpace, checkScene } from '../checks.js';
import { BlockList } from './block-list.js';
import { NOISE } from './block.js';
import type { Block } from './block.js';
import { exceptWindows, readObstacles } from './obstacles.js';
import type { ObstacleOptions } from './obstacles.js';
import { Segment } from './segment.js';

/** The first thing in a ray's way. With no entity and no layer, it is the terrain. */
export interface RayHit {
  entity: Entity | null;
  /** The layer of the tile that was hit. */
  layer: TileLayer | null;
  /** The grid point at which the ray enters it. */
  point: Point3;
  /** The cell in which that happens. */
  cell: Point2;
  /** How far along the ray that is, from 0 to 1. */
  fraction: number;
  /** The side that was entered, in grid axes. `inside` when the ray starts there. */
  face: 'top' | 'bottom' | '+x' | '-x' | '+y' | '-y' | 'inside';
}

/** How much of its height lies below an entity's eyes. */
const EYE_LEVEL = 0.75;
/** Entities are looked up for this many cells of the ray at a time. */
const STRETCH = 16;

/** The first thing between two grid points. An entity as an end stands for its eyes. */
export function castRay(
  scene: Scene,
  from: PointLike | Entity,
  to: PointLike | Entity,
  options: ObstacleOptions = {},
): RayHit | null {
  return firstHit(scene, from, to, readObstacles(checkScene(scene), options, [from, to]));
}

function firstHit(
  scene: Scene,
  from: PointLike | Entity,
  to: PointLike | Entity,
  counts: (entity: Entity) => boolean,
): RayHit | null {
  const ray = new Segment(endOfRay(scene, 'from', from));
  const end = endOfRay(scene, 'to', to);
  ray.endAt(end.x, end.y, end.z);
  const { start, dx, dy } = ray;
  const blocks = new BlockList();

  // Each slice is at most one cell long, and holds every cell that the ray touches there.
  const slices = Math.max(1, Math.ceil(Math.max(Math.abs(dx), Math.abs(dy))));
  const cellsOf = (first: number, last: number): [number, number, number, number] => {
    const [x0, x1] = [start.x + (dx * first) / slices, start.x + (dx * last) / slices];
    const [y0, y1] = [start.y + (dy * first) / slices, start.y + (dy * last) / slices];
    const [minX, minY] = [Math.floor(Math.min(x0, x1)), Math.floor(Math.min(y0, y1))];
    return [minX, minY, Math.floor(Math.max(x0, x1)), Math.floor(Math.max(y0, y1))];
  };
  let nearest: RayHit | null = null;
  for (let slice = 0; slice < slices && (nearest?.fraction ?? 1) >= slice / slices; slice++) {
    blocks.clear().addMap(scene, ...cellsOf(slice, slice + 1));
    if (slice % STRETCH === 0) {
      const [x0, y0, maxX, maxY] = cellsOf(slice, Math.min(slices, slice + STRETCH));
      blocks.addEntities(scene, { x0, y0, x1: maxX + 1, y1: maxY + 1 }, counts);
    }
    for (const block of blocks.toArray()) {
      if (ray.enters(block) && ray.entry < (nearest?.fraction ?? 1)) {
        nearest = describe(scene, ray, block);
      }
    }
  }
  return nearest;
}

/** Whether nothing but windows lies between two grid points, or two entities' eyes. */
export function lineOfSight(
  scene: Scene,
  from: PointLike | Entity,
  to: PointLike | Entity,
  options: ObstacleOptions = {},
): boolean {
  const counts = readObstacles(checkScene(scene), options, [from, to]);
  return firstHit(scene, from, to, exceptWindows(counts)) === null;
}

/** A grid point, or an entity's eyes. */
export function endOfRay(scene: Scene, field: string, end: PointLike | Entity): Point3 {
  if (!(end instanceof Entity)) return checkPointInSpace(field, end);
  const { z0, z1 } = checkEntity(field, end, scene).getBox();
  return { x: end.x, y: end.y, z: z0 + (z1 - z0) * EYE_LEVEL };
}

function describe(scene: Scene, ray: Segment, block: Block): RayHit {
  const { start, entry, face } = ray;
  const within = (value: number, low: number, high: number): number =>
    Math.min(Math.max(value, low), high) + 0;
  const x = within(start.x + ray.dx * entry, block.x0, block.x1);
  const y = within(start.y + ray.dy * entry, block.y0, block.y1);
  const top = block.topAt(x, y) + block.wall;
  const z =
    face === 'top' ? top : within(start.z + ray.dz * entry, block.z0, block.z1 + block.wall);
  const inside = { x: Math.min(x, block.x1 - NOISE), y: Math.min(y, block.y1 - NOISE) };
  const cell = scene.projection.gridToCell(inside);
  return {
    entity: block.entity,
    layer: block.layer,
    point: { x, y, z },
    cell,
    fraction: entry,
    face,
  };
}
