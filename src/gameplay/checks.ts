import { checkCoordinate, checkFinite, checkNumber, LIMITS, unexpected } from '../math/checks.js';
import { axisName, checkPoint } from '../math/points.js';
import type { Spot } from '../math/points.js';
import type { Point2, Point3 } from '../math/shapes.js';
import type { Entity } from '../scene/entities/entity.js';
import { checkEntity } from '../scene/checks.js';
import type { Scene } from '../scene/scene.js';

export { checkEntity, checkScene } from '../scene/checks.js';

/** A point that a scene can hold. */
export function checkGridPoint(field: string, value: unknown, maxZ: number = LIMITS.height): Spot {
  const point = checkPoint(field, value);
  checkCoordinate(axisName(field, value, 0), point.x);
  checkCoordinate(axisName(field, value, 1), point.y);
  if (point.z !== undefined) checkNumber(axisName(field, value, 2), point.z, -maxZ, maxZ);
  return point;
}

/** As `checkGridPoint`, where the level is needed. */
export function checkPointInSpace(field: string, value: unknown): Point3 {
  const { x, y, z } = checkGridPoint(field, value, 4 * LIMITS.height);
  return { x, y, z: checkFinite(axisName(field, value, 2), z) };
}

export function isInRange({ x, y }: Point2): boolean {
  return Math.abs(x) <= LIMITS.coordinate && Math.abs(y) <= LIMITS.coordinate;
}

export function checkEntities(field: string, value: unknown, scene: Scene): Entity[] {
  if (!Array.isArray(value)) throw unexpected(field, 'a list of entities', value);
  return value.map((entity, i) => checkEntity(`${field}[${i}]`, entity, scene));
}
