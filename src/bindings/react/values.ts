import { type RefObject, useInsertionEffect, useLayoutEffect, useMemo, useRef } from 'react';
import type { Files } from '../../formats/files.js';
import type { Entity } from '../../scene/entities/entity.js';
import { checkPoint, type PointLike, type Spot } from '../../math/points.js';

/** @internal The value of the last commit, for a listener or an effect that outlives a render. */
export function useLatest<T>(value: T): RefObject<T> {
  const latest = useRef(value);
  useInsertionEffect(() => void (latest.current = value));
  return latest;
}

/**
 * @internal A layout effect that outlasts being hidden by `<Suspense>` or `<Activity>`, where React
 * undoes a plain one and runs it again. Only an insertion effect hears of a true end and no other,
 * so the clean-up is run by one, and must not set state.
 */
export function useLastingEffect(effect: () => void | (() => void), deps: unknown[]): void {
  const running = useRef<{ cleanUp: void | (() => void) }>(null);
  useLayoutEffect(() => {
    running.current ??= { cleanUp: effect() };
  }, deps);
  useInsertionEffect(
    () => () => {
      running.current?.cleanUp?.();
      running.current = null;
    },
    deps,
  );
}

/** @internal One object that reads by the latest `files`, since their functions cannot be compared. */
export function useLatestFiles(files: Files | undefined): Files | undefined {
  const latest = useLatest(files);
  return useMemo(() => {
    if (!files) return undefined;
    const current = (): Files => latest.current ?? files;
    return {
      read: (path) => current().read(path),
      readImage: (path) => current().readImage(path),
      foundAt: (path) => current().foundAt?.(path),
    };
  }, [!files]);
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
