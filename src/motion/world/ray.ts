import { checkNumber, LIMITS } from '../../math/checks.js';
import type { Point2, Point3 } from '../../math/shapes.js';
import { Entity } from '../../entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import type { TileLayer } from '../../cells/tile-layer.js';
import { checkCoordinate, checkEntity, checkScene, checkSpot } from '../checks.js';
import { BlockList } from './block-list.js';
import { belongsTo, NOISE } from './block.js';
import type { Block } from './block.js';
import { readObstacles } from './obstacles.js';
import type { ObstacleOptions } from './obstacles.js';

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
/** A flat thing is this thick under its top, so that a ray can pass through it. */
const SKIN = 2 ** -16;
/** Entities are looked up for this many cells of the ray at a time. */
const STRETCH = 16;

/** The first thing between two grid points. An entity as an end stands for its eyes. */
export function castRay(
  scene: Scene,
  from: Point3 | Entity,
  to: Point3 | Entity,
  options: ObstacleOptions = {},
): RayHit | null {
  const allowed = readObstacles(checkScene(scene), options);
  const ends = [from, to].filter((end) => end instanceof Entity);
  const counts = (entity: Entity): boolean =>
    !ends.some((end) => belongsTo(entity, end)) && allowed(entity);
  const ray = new Segment(pointOf(scene, 'from', from), pointOf(scene, 'to', to));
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

/** Whether nothing lies between two grid points, or two entities' eyes. */
export function lineOfSight(
  scene: Scene,
  from: Point3 | Entity,
  to: Point3 | Entity,
  options?: ObstacleOptions,
): boolean {
  return castRay(scene, from, to, options) === null;
}

function pointOf(scene: Scene, field: string, end: Point3 | Entity): Point3 {
  if (end instanceof Entity) {
    const { z0, z1 } = checkEntity(field, end, scene).getBox();
    return { x: end.x, y: end.y, z: z0 + (z1 - z0) * EYE_LEVEL };
  }
  const { x, y, z } = checkSpot(field, end);
  return {
    x: checkCoordinate(`${field}.x`, x),
    y: checkCoordinate(`${field}.y`, y),
    z: checkNumber(`${field}.z`, z, -4 * LIMITS.height, 4 * LIMITS.height),
  };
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

/** A straight line, and the stretch of it that lies in the last block tested. */
class Segment {
  readonly dx: number;
  readonly dy: number;
  readonly dz: number;
  entry = 0;
  face: RayHit['face'] = 'inside';
  private exit = 1;
  /** A stretch shorter than this only touches. */
  private readonly graze: number;

  constructor(
    readonly start: Point3,
    end: Point3,
  ) {
    this.dx = end.x - start.x;
    this.dy = end.y - start.y;
    this.dz = end.z - start.z;
    this.graze = NOISE / Math.max(1, Math.abs(this.dx), Math.abs(this.dy), Math.abs(this.dz));
  }

  enters(block: Block): boolean {
    const { start, dx, dy, dz } = this;
    const { x0, y0, z0, x1, y1, z1, ramp } = block;
    this.entry = 0;
    this.exit = 1;
    this.face = 'inside';
    // Low sides belong to the box, so that a ray along the seam of two boxes meets one of them.
    this.clip(x0 - start.x, -dx, '-x', NOISE);
    this.clip(start.x - x1, dx, '+x', -NOISE);
    this.clip(y0 - start.y, -dy, '-y', NOISE);
    this.clip(start.y - y1, dy, '+y', -NOISE);
    this.clip(Math.min(z0, z1 - SKIN) - start.z, -dz, 'bottom', NOISE);
    const slopeX = (block.topAt(x1, y0) - block.topAt(x0, y0)) / (ramp ? x1 - x0 : 1);
    const slopeY = (block.topAt(x0, y1) - block.topAt(x0, y0)) / (ramp ? y1 - y0 : 1);
    const top = block.topAt(x0, y0) + slopeX * (start.x - x0) + slopeY * (start.y - y0);
    this.clip(start.z - top - block.wall, dz - slopeX * dx - slopeY * dy, 'top', -NOISE);
    return this.exit - this.entry > this.graze;
  }

  /** Keeps the stretch on which `outside + t * rate` is negative: the inner side of one face. */
  private clip(outside: number, rate: number, face: RayHit['face'], slack: number): void {
    if (Math.abs(rate) < NOISE) {
      if (outside > slack) this.exit = -1;
    } else if (rate > 0) {
      this.exit = Math.min(this.exit, -outside / rate);
    } else if (-outside / rate >= this.entry) {
      this.entry = -outside / rate + 0;
      this.face = face;
    }
  }
}
