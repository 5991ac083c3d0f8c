import { type Ref, useId, useImperativeHandle, useLayoutEffect, useRef } from 'react';
import type { Hit } from '../../geometry/picking/hit.js';
import { addMark, LINES, type MarkKind, TEXTS } from '../../marks/add.js';
import { FieldError, show } from '../../math/checks.js';
import { Entity } from '../../scene/entities/entity.js';
import type { Line, LineOptions } from '../../scene/marks/line.js';
import type { Mark } from '../../scene/marks/mark.js';
import type { SceneText, SceneTextOptions } from '../../scene/marks/text.js';
import { handlers, type IsoHandlers } from './events.js';
import { isLive, useHost } from './host.js';
import { useLatest } from './values.js';

interface MarkProps<Kind, H extends Hit> extends IsoHandlers<H> {
  id?: string;
  /** Default true, since the component makes it anew. With false, which needs an `id`, it is saved. */
  transient?: boolean;
  ref?: Ref<Kind | null>;
}

export interface IsoLineProps extends LineOptions, MarkProps<Line, Hit & { line: Line }> {}

export interface IsoTextProps
  extends SceneTextOptions, MarkProps<SceneText, Hit & { text: SceneText }> {
  /** In place of `text`. */
  children?: string | number | readonly (string | number)[];
}

/** A line or a zone that is in the scene for as long as the component is mounted. It waits for the entities that it names. */
export function IsoLine(props: IsoLineProps): null {
  return useMark('<IsoLine>', LINES, props);
}

/** The same for a text. Inside an entity, it follows that. */
export function IsoText({ children, ...props }: IsoTextProps): null {
  const follow = useHost('<IsoText>')?.parent;
  const text = children === undefined ? props.text : [children].flat().join('');
  const settings = { follow, ...props, text };
  return useMark('<IsoText>', TEXTS, settings);
}

const ANY = (): boolean => true;

function useMark<Kind extends Mark>(
  user: string,
  kind: MarkKind<Kind>,
  props: MarkProps<Kind, never>,
): null {
  const { id: givenId, ref, onClick, onPointerEnter, onPointerLeave, ...rest } = props;
  const generated = useId();
  const id = givenId ?? generated;
  const host = useHost(user);
  const settings: Record<string, unknown> = { ...rest, transient: rest.transient ?? true };
  if (!settings.transient && givenId === undefined) {
    throw new Error(`an ${user} that is not transient needs an id, to be found in a saved scene`);
  }
  if (host && !host.view && (onClick || onPointerEnter || onPointerLeave)) {
    throw new Error(`in an <IsoStage>, the events of an ${user} come to the stage's handlers`);
  }
  const latest = useLatest(props);
  const mounted = useRef<{ mark: Kind; given: Record<string, unknown> }>(null);
  const naming = (change: () => void): void => {
    try {
      change();
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      throw new FieldError(`${user.slice(0, -1)} id=${show(id)}> ${error.field}`, error.reason);
    }
  };

  useLayoutEffect(() => {
    if (!isLive(host)) return;
    naming(() => {
      const saved = host.scene[kind.key].get(id) as Kind | undefined;
      // One that asks to be saved finds itself in the scene when that is opened again.
      const isOwn = saved && !settings.transient && !handlers.has(saved);
      const mark = isOwn
        ? saved.apply(settings, ANY)
        : addMark(kind, host.scene, { id, ...settings }, ANY);
      handlers.set(mark, latest);
      mounted.current = { mark, given: stampsOf(settings) };
    });
    return () => {
      mounted.current?.mark.remove();
      mounted.current = null;
    };
  }, [host, id]);

  // Only what has changed is set, so a render lays out nothing else, and leaves what was set through `ref`.
  useLayoutEffect(() => {
    const { current } = mounted;
    if (!current) return;
    const given = stampsOf(settings);
    const changed = Object.keys({ ...current.given, ...given }).filter(
      (key) => current.given[key] !== given[key],
    );
    current.given = given;
    const patch = Object.fromEntries(changed.map((key) => [key, settings[key]]));
    if (changed.length > 0) naming(() => current.mark.apply(patch, ANY));
  });
  useImperativeHandle<Kind | null, Kind | null>(ref, () => mounted.current?.mark ?? null, [
    host,
    id,
  ]);
  return null;
}

/** For each setting, something that is the same for as long as it is. JSX makes a new list each time. */
function stampsOf(settings: Record<string, unknown>): Record<string, unknown> {
  const plain = (value: unknown): unknown => (value instanceof Entity ? value.id : value);
  const stampOf = (key: string, value: unknown): unknown =>
    typeof value !== 'object' || key === 'data'
      ? value
      : JSON.stringify(Array.isArray(value) ? value.map(plain) : plain(value));
  return Object.fromEntries(
    Object.entries(settings).map(([key, value]) => [key, stampOf(key, value)]),
  );
}
