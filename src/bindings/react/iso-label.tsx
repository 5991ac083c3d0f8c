import { type CSSProperties, type ReactNode, useEffect, useRef } from 'react';
import type { PointLike } from '../../math/points.js';
import { isLive, useHost } from './host.js';
import { usePoint, useSame } from './values.js';

export interface IsoLabelProps {
  /** A grid point, or the id of an entity. Default the entity that it is inside. */
  at?: PointLike | string;
  /** In CSS pixels. */
  offset?: readonly [number, number];
  /** On an entity, it is that one's button: Tab reaches it, and Enter clicks the entity. Default true. */
  focusable?: boolean;
  className?: string;
  /** It lets the pointer through, unless this sets `pointerEvents`. */
  style?: CSSProperties;
  children?: ReactNode;
}

const UNPINNED: CSSProperties = {
  position: 'absolute',
  visibility: 'hidden',
  pointerEvents: 'none',
};

/** Content whose bottom centre is pinned to a grid point, or to the top of an entity. */
export function IsoLabel(props: IsoLabelProps): ReactNode {
  const { at, offset, focusable, className, style, children } = props;
  const host = useHost('<IsoLabel>');
  const element = useRef<HTMLDivElement>(null);
  const point = usePoint('at', typeof at === 'string' ? undefined : at);
  const shift = useSame(offset);
  if (host && !host.labels) throw new Error('<IsoLabel> must be inside an <IsoCanvas>');

  // Not a layout effect, which would come before the canvas and later siblings add their entities.
  useEffect(() => {
    if (!isLive(host)) return;
    const anchor = typeof at === 'string' ? () => host.scene.get(at) : (point ?? host.parent);
    if (!anchor) return;
    const { style } = element.current!;
    const label = host.labels!.pin(element.current!, anchor, {
      offset: shift,
      focusable,
      isAdopted: false,
    });
    style.visibility = '';
    return () => {
      label.remove();
      style.visibility = 'hidden';
    };
  });

  return (
    <div ref={element} className={className} style={{ ...UNPINNED, ...style }}>
      {children}
    </div>
  );
}
