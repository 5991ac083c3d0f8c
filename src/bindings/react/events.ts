import type { RefObject } from 'react';
import type { Entity } from '../../scene/entities/entity.js';
import type { Hit } from '../../geometry/picking/hit.js';
import type { IsoPointerEvent, IsoViewEvents } from '../../view/events.js';
import type { IsoView } from '../../view/iso-view.js';
import { useLastingEffect, useLatest } from './values.js';

/** The view's events, as they are spelt in a prop. @inline */
type EventName =
  | 'Load'
  | 'Progress'
  | 'Error'
  | 'CameraChange'
  | 'Frame'
  | 'Render'
  | 'Hover'
  | 'PointerDown'
  | 'PointerMove'
  | 'Click'
  | 'TileClick'
  | 'EntityClick'
  | 'DragStart'
  | 'Drag'
  | 'DragEnd'
  | 'CursorMove';

/** Each is handed what the view's event of that name holds. */
export type IsoCanvasHandlers = {
  [Name in EventName as `on${Name}`]?: (event: IsoViewEvents[Lowercase<Name>]) => void;
};

export interface IsoEntityHandlers {
  /** A click on it, or on an entity inside it. */
  onClick?: (event: IsoPointerEvent<Hit & { entity: Entity }>) => void;
  onPointerEnter?: (event: IsoPointerEvent) => void;
  onPointerLeave?: (event: IsoPointerEvent) => void;
}

/** @internal */
export const entityHandlers: WeakMap<Entity, RefObject<IsoEntityHandlers>> = new WeakMap();

/** @internal */
export const isHandler = (prop: string): boolean => /^on[A-Z]/.test(prop);

/** @internal It listens only for the events that have a handler, since `frame` keeps a view awake. */
export function useViewEvents(view: IsoView | null, props: IsoCanvasHandlers): void {
  const latest = useLatest(props as Record<string, ((event: unknown) => void) | undefined>);
  const given = Object.keys(props).filter((prop) => isHandler(prop) && Reflect.get(props, prop));
  useLastingEffect(() => {
    if (!view) return;
    const removers = given.map((prop) =>
      view.on(prop.slice(2).toLowerCase() as keyof IsoViewEvents, (event) =>
        latest.current[prop]?.(event),
      ),
    );
    return () => removers.forEach((remove) => remove());
  }, [view, given.join()]);
}

function lineOf(entity: Entity | null | undefined): Entity[] {
  return entity ? [entity, ...lineOf(entity.parent)] : [];
}

/** @internal Hands a view's pointer events to the entity that was hit, and then to its parents. */
export function forwardToEntities(view: IsoView): void {
  let entered: Entity[] = [];
  const handlersOf = (entity: Entity): IsoEntityHandlers =>
    entityHandlers.get(entity)?.current ?? {};
  view.on('entityclick', (event) => {
    for (const entity of lineOf(event.hit.entity)) handlersOf(entity).onClick?.(event);
  });
  view.on('hover', (event) => {
    const before = entered;
    entered = lineOf(event.hit?.entity);
    for (const entity of before)
      if (!entered.includes(entity)) handlersOf(entity).onPointerLeave?.(event);
    for (const entity of entered)
      if (!before.includes(entity)) handlersOf(entity).onPointerEnter?.(event);
  });
}
