import {
  memo,
  type NamedExoticComponent,
  type ReactNode,
  type Ref,
  useId,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { EntitySettings } from '../../scene/entities/entity-settings.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Loose } from '../../scene/fields/kinds.js';
import { checkPoint, type PointLike } from '../../math/points.js';
import { isSoundPosition } from '../../view/tracked-entity.js';
import type { IsoEntityHandlers } from './events.js';
import { type Host, HostContext, isLive, useHost } from './host.js';
import { isUpToDate, MountedEntity } from './mounted-entity.js';

export interface IsoEntityProps extends Loose<Partial<EntitySettings>>, IsoEntityHandlers {
  /** Unique in the scene. Generated if absent. */
  id?: string;
  /** Default true, since the component makes it anew. With false, which needs an `id`, it is saved. */
  transient?: boolean;
  /** Applied when it changes. Inside another entity, it is measured from that one's feet. */
  position?: PointLike;
  /** Seconds over which it moves to a new position. An entity inside another does not glide. */
  glide?: number;
  /** Entities, lights and labels that move, hide and go with it. */
  children?: ReactNode;
  ref?: Ref<Entity | null>;
}

/** An entity that is in the scene for as long as the component is mounted. */
export const IsoEntity: NamedExoticComponent<IsoEntityProps> = /* @__PURE__ */ memo(
  IsoEntityBody,
  isUpToDate,
);

function IsoEntityBody(props: IsoEntityProps): ReactNode {
  const { position, children, ref, onClick, onPointerEnter, onPointerLeave } = props;
  const generated = useId();
  const id = props.id ?? generated;
  const host = useHost('<IsoEntity>');
  if (position !== undefined && !isSoundPosition(position)) checkPoint('position', position);
  if (props.transient === false && props.id === undefined) {
    throw new Error('an <IsoEntity transient={false}> needs an id, to be found in a saved scene');
  }
  const mounted = useRef<MountedEntity>(null);
  const last = useRef<MountedEntity>(null);
  const [inner, setInner] = useState<{ outer: Host; host: Host }>();
  if (host && !host.view && (onClick || onPointerEnter || onPointerLeave)) {
    throw new Error("in an <IsoStage>, an entity's events come to the stage's handlers, as `hit`");
  }

  useLayoutEffect(() => {
    if (!isLive(host)) return;
    const made = last.current?.suits(host, id)
      ? last.current.restore(host)
      : new MountedEntity(host, id, props);
    mounted.current = last.current = made;
    // React shows a hidden tree from its leaves up, so the children must try again.
    if (inner) setInner({ outer: host, host: { ...host, parent: made.entity } });
    return () => {
      mounted.current = null;
      made.remove();
    };
  }, [host, id]);

  useLayoutEffect(() => {
    const { current } = mounted;
    if (!host || !current) return;
    current.follow(props);
    // Only children need the entity, so the many that have none are spared a second render.
    if (children && inner?.host.parent !== current.entity) {
      setInner({ outer: host, host: { ...host, parent: current.entity } });
    }
  });
  useImperativeHandle<Entity | null, Entity | null>(ref, () => mounted.current?.entity ?? null, [
    host,
    id,
  ]);

  const isCurrent = inner?.outer === host && inner.host.parent?.id === id;
  return children ? (
    <HostContext value={isCurrent ? inner.host : null}>{children}</HostContext>
  ) : null;
}
