import { checkFinite, unexpected } from './checks.js';
import type { Point2 } from './shapes.js';

/** A point whose level may be left out. */
export interface Spot extends Point2 {
  z?: number;
}

/** What every call takes for a point: `{ x, y, z }` or `[x, y, z]`, with or without its `z`. */
export type PointLike =
  Spot | readonly [x: number, y: number] | readonly [x: number, y: number, z: number];

// These three check and allocate nothing, for calls that are made in every frame.

export function xOf(point: PointLike): number {
  return isList(point) ? point[0] : point.x;
}

export function yOf(point: PointLike): number {
  return isList(point) ? point[1] : point.y;
}

export function zOf(point: PointLike): number | undefined {
  return isList(point) ? point[2] : point.z;
}

/** A copy of a point in either form, whose numbers are finite. */
export function checkPoint(field: string, value: unknown): Spot {
  const point = value as PointLike;
  if (typeof value !== 'object' || value === null || (isList(point) && point.length > 3)) {
    throw unexpected(field, 'a point such as { x, y, z } or [x, y, z]', value);
  }
  const z = zOf(point);
  return {
    x: checkFinite(axisName(field, point, 0), xOf(point)),
    y: checkFinite(axisName(field, point, 1), yOf(point)),
    z: z === undefined ? z : checkFinite(axisName(field, point, 2), z),
  };
}

/** As `checkPoint`, for a point that is read again later: the result moves when `value` does. */
export function checkLivePoint(field: string, value: PointLike): Spot {
  checkPoint(field, value);
  if (!isList(value)) return value;
  return {
    get x() {
      return value[0];
    },
    get y() {
      return value[1];
    },
    get z() {
      return value[2];
    },
  };
}

/** `field[0]` or `field.x`, as the caller wrote it. */
export function axisName(field: string, point: unknown, axis: number): string {
  return Array.isArray(point) ? `${field}[${axis}]` : `${field}.${'xyz'[axis]}`;
}

function isList(point: PointLike): point is Exclude<PointLike, Spot> {
  return Array.isArray(point);
}
