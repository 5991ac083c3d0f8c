import {
  Children,
  createElement,
  useId,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from 'react';
import type { CSSProperties, ReactNode, Ref } from 'react';
import type { Hit } from '../../geometry/picking/hit.js';
import { checkName, FieldError, show } from '../../math/checks.js';
import { LINES, type MarkKind, TEXTS } from '../../scene/marks/kinds.js';
import type { Line, LineOptions } from '../../scene/marks/line.js';
import type { Mark } from '../../scene/marks/mark.js';
import type { SceneText, SceneTextOptions } from '../../scene/marks/text.js';
import { TrackedMark } from '../../view/tracked-mark.js';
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
  children?: Words | readonly Words[];
}

/** @inline */
type Words = string | number | boolean | null | undefined;

const UNSEEN: CSSProperties = {
  position: 'absolute',
  width: 1,
  height: 1,
  overflow: 'hidden',
  clipPath: 'inset(50%)',
};

/** A line or a zone that is in the scene for as long as the component is mounted. It waits for the entities that it names. */
export function IsoLine(props: IsoLineProps): null {
  return useMark('<IsoLine>', LINES, props);
}

/** The same for a text. Inside an entity, it follows that. A screen reader reads it. */
export function IsoText({ children, ...props }: IsoTextProps): ReactNode {
  const host = useHost('<IsoText>');
  const words = Children.toArray(children);
  if (words.some((word) => typeof word === 'object')) {
    throw new Error('an <IsoText> holds only text; put elements in an <IsoLabel>');
  }
  const text = children === undefined ? props.text : (words as Words[]).join('');
  const settings = { follow: host?.parent, ...props, text };
  useMark('<IsoText>', TEXTS, settings);
  const isRead = host?.view && props.visible !== false;
  return isRead ? createElement('div', { style: UNSEEN }, text) : null;
}

function useMark<Kind extends Mark>(
  user: string,
  kind: MarkKind<Kind>,
  props: MarkProps<Kind, never>,
): null {
  const { id: givenId, ref, onClick, onPointerEnter, onPointerLeave, ...rest } = props;
  const generated = useId();
  const id = givenId ?? generated;
  const host = useHost(user);
  const transient = rest.transient ?? true;
  if (!transient && givenId === undefined) {
    throw new Error(`an ${user} that is not transient needs an id, to be found in a saved scene`);
  }
  if (host && !host.view && (onClick || onPointerEnter || onPointerLeave)) {
    throw new Error(`in an <IsoStage>, the events of an ${user} come to the stage's handlers`);
  }
  const latest = useLatest(props);
  const mounted = useRef<TrackedMark<Kind>>(null);
  // When React shows it again, the same mark comes back.
  const last = useRef<TrackedMark<Kind>>(null);

  useLayoutEffect(
    () => () => {
      mounted.current?.mark.remove();
      mounted.current = null;
    },
    [host, id],
  );
  useLayoutEffect(() => {
    if (!isLive(host)) return;
    try {
      if (mounted.current === null) {
        const { scene } = host;
        const saved = scene[kind.key].get(checkName('id', id));
        // One that asks to be saved finds itself in the scene when that is opened again.
        if (saved && (transient || handlers.has(saved))) {
          throw new FieldError('id', `another ${kind.name} already has the id ${show(id)}`);
        }
        const isBack = !saved && last.current?.scene === scene && last.current.mark.id === id;
        mounted.current = last.current = isBack ? last.current! : new TrackedMark(kind, scene, id);
        handlers.set(mounted.current.mark, latest);
      }
      mounted.current.plan({ ...rest, transient })();
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      throw new FieldError(`${user.slice(0, -1)} id=${show(id)}> ${error.field}`, error.reason);
    }
  });
  useImperativeHandle<Kind | null, Kind | null>(ref, () => mounted.current?.mark ?? null, [
    host,
    id,
  ]);
  return null;
}
