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
  | 'LineClick'
  | 'TextClick'
  | 'DragStart'
  | 'Drag'
  | 'DragEnd'
  | 'CursorMove';

/** Each is handed what the view's event of that name holds. */
export type IsoCanvasHandlers = {
  [Name in EventName as `on${Name}`]?: (event: IsoViewEvents[Lowercase<Name>]) => void;
};

/** Those of an entity, a line or a text. */
export interface IsoHandlers<H extends Hit> {
  /** A click on it, or on an entity inside it. */
  onClick?: (event: IsoPointerEvent<H>) => void;
  onPointerEnter?: (event: IsoPointerEvent) => void;
  onPointerLeave?: (event: IsoPointerEvent) => void;
}

export type IsoEntityHandlers = IsoHandlers<Hit & { entity: Entity }>;

/** @internal By entity, line or text. */
export const handlers: WeakMap<object, RefObject<IsoHandlers<never>>> = new WeakMap();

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

function lineageOf(entity: Entity | null): Entity[] {
  return entity ? [entity, ...lineageOf(entity.parent)] : [];
}

function targetsOf(hit: Hit | null): object[] {
  const mark = hit?.line ?? hit?.text;
  return mark ? [mark] : lineageOf(hit?.entity ?? null);
}

/** @internal Hands a view's pointer events to what was hit, and then to an entity's parents. */
export function forwardEvents(view: IsoView): void {
  let entered: object[] = [];
  const handlersOf = (target: object): IsoHandlers<never> => handlers.get(target)?.current ?? {};
  const onClick = (event: IsoPointerEvent): void => {
    for (const target of targetsOf(event.hit)) handlersOf(target).onClick?.(event as never);
  };
  for (const type of ['entityclick', 'lineclick', 'textclick'] as const) view.on(type, onClick);
  view.on('hover', (event) => {
    const before = entered;
    entered = targetsOf(event.hit);
    for (const target of before)
      if (!entered.includes(target)) handlersOf(target).onPointerLeave?.(event);
    for (const target of entered)
      if (!before.includes(target)) handlersOf(target).onPointerEnter?.(event);
  });
}
