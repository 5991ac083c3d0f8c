import { checkNumber, FieldError, LIMITS, unexpected } from '../math/checks.js';
import type { Point2 } from '../math/shapes.js';
import { Entity } from '../entities/entity.js';
import { Scene } from '../scene/scene.js';

/** A point whose level may be left out. */
export interface Spot extends Point2 {
  z?: number;
}

export function checkFinite(field: string, value: unknown): number {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  throw unexpected(field, 'a number', value);
}

/** A number that is not negative. `Infinity` means no limit. */
export function checkLimit(field: string, value: unknown): number {
  if (typeof value === 'number' && value >= 0) return value;
  throw unexpected(field, 'a number that is 0 or more', value);
}

export function checkSpot(field: string, value: unknown): Spot {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw unexpected(field, 'a point such as { x, y }', value);
  }
  const { x, y, z } = value as Spot;
  return {
    x: checkFinite(`${field}.x`, x),
    y: checkFinite(`${field}.y`, y),
    z: z === undefined ? z : checkFinite(`${field}.z`, z),
  };
}

export function checkCoordinate(field: string, value: unknown): number {
  return checkNumber(field, value, -LIMITS.coordinate, LIMITS.coordinate);
}

export function isInRange({ x, y }: Point2): boolean {
  return Math.abs(x) <= LIMITS.coordinate && Math.abs(y) <= LIMITS.coordinate;
}

export function checkEntity(field: string, value: unknown, scene: Scene): Entity {
  if (!(value instanceof Entity)) throw unexpected(field, 'an entity', value);
  if (value.scene !== scene) throw new FieldError(field, `"${value.id}" is in another scene`);
  return value;
}

export function checkEntities(field: string, value: unknown, scene: Scene): Entity[] {
  if (!Array.isArray(value)) throw unexpected(field, 'a list of entities', value);
  return value.map((entity, i) => checkEntity(`${field}[${i}]`, entity, scene));
}

export function checkFunction<T>(field: string, value: T): T {
  if (value === undefined || typeof value === 'function') return value;
  throw unexpected(field, 'a function', value);
}

/** Refuses a misspelt option, which would otherwise do nothing. */
export function checkKeys(options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null) {
    throw unexpected('options', 'an object', options);
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new FieldError(unknown, `no such option; there are ${known.join(', ')}`);
  }
}

export function checkScene(value: unknown): Scene {
  if (value instanceof Scene) return value;
  throw unexpected('scene', 'a Scene, as parseScene or a loader gives', value);
}
