import { checkPoint } from '../../math/points.js';
import type { PointLike, Spot } from '../../math/points.js';
import { floorSnapped } from '../../math/shapes.js';
import type { Point2 } from '../../math/shapes.js';
import { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { checkEntity } from '../checks.js';
import { NOISE } from '../world/block.js';
import type { Rules } from './options.js';

/** What a pick gives: `cell` is the place, and `point` has the level. */
export interface Picked {
  cell: Point2;
  point: { x?: number; y?: number; z: number };
}

/** A cell, the cell that an entity stands on, or a pick's hit. */
export type Place = PointLike | Entity | Picked;

/** A place as the grid cell under a unit's back corner. */
export interface GridPlace extends Spot {
  /** The grid point within it, where that matters. */
  point?: Point2;
}

export function readPlace(scene: Scene, field: string, place: Place, rules: Rules): GridPlace {
  const cornerUnder = (x: number, y: number): Point2 => ({
    x: floorSnapped(x - (rules.width - 1) / 2),
    y: floorSnapped(y - (rules.length - 1) / 2),
  });
  if (place instanceof Entity) {
    const { x0, y0, z0, x1, y1 } = checkEntity(field, place, scene).getBox();
    return { ...cornerUnder((x0 + x1) / 2, (y0 + y1) / 2), z: z0, point: place };
  }
  const { z, ...cell } = readCell(field, place);
  const corner = scene.projection.cellToGrid(cell);
  // A staggered map's columns and rows have no fractions.
  const given = isHit(place) ? place.point : scene.projection.stagger ? null : place;
  if (!rules.exact || given === null || (isHit(place) && place.point.x === undefined)) {
    return { ...corner, z };
  }
  const { x, y } = checkPoint(field, given);
  // A hit on a cliff lies on the very edge of its cell, and one on a sprite may lie outside it.
  const within = (value: number, low: number): number =>
    Math.min(Math.max(value, low), low + 1 - 2 * NOISE);
  const point = { x: within(x, corner.x), y: within(y, corner.y) };
  return { ...cornerUnder(point.x, point.y), z, point };
}

/** A cell or a hit, as whole numbers and a level. */
export function readCell(field: string, place: PointLike | Picked): Spot {
  const { x, y, z } = checkPoint(field, isHit(place) ? { ...place.cell, z: place.point.z } : place);
  return { x: floorSnapped(x), y: floorSnapped(y), z };
}

function isHit(place: PointLike | Picked): place is Picked {
  return typeof place === 'object' && place !== null && 'cell' in place && 'point' in place;
}

/** From the middle of the cell under a unit's back corner to its feet. */
export function feetOffset(entity: Entity | null, width: number, length: number): Point2 {
  const offset = { x: (width - 1) / 2, y: (length - 1) / 2 };
  if (entity === null) return offset;
  const { x0, y0, x1, y1 } = entity.getBox();
  // A box that is centred on the feet may be so only to within rounding.
  const shift = (length: number): number => (Math.abs(length) < NOISE ? 0 : length);
  return {
    x: offset.x + shift(entity.x - (x0 + x1) / 2),
    y: offset.y + shift(entity.y - (y0 + y1) / 2),
  };
}
