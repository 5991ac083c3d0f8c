import { type RefObject, useInsertionEffect, useMemo, useRef } from 'react';
import type { Entity } from '../../scene/entities/entity.js';
import { checkPoint, type PointLike, type Spot } from '../../math/points.js';

/** @internal The value of the last commit, for a listener or an effect that outlives a render. */
export function useLatest<T>(value: T): RefObject<T> {
  const latest = useRef(value);
  useInsertionEffect(() => void (latest.current = value));
  return latest;
}

/** @internal One object for as long as its JSON is the same, since JSX makes a new one each time. */
export function useSame<T>(value: T): T {
  return useMemo(() => value, [JSON.stringify(value)]);
}

/** @internal */
export function usePoint(field: string, point: PointLike | undefined): Spot | undefined {
  return useSame(point === undefined ? undefined : checkPoint(field, point));
}

/** @internal Inside an entity, a position is measured from its feet. */
export function placeIn(parent: Entity | undefined, point: Spot): Spot {
  if (!parent) return point;
  return { x: parent.x + point.x, y: parent.y + point.y, z: parent.z + (point.z ?? 0) };
}
