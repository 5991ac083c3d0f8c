import {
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
import { FieldError, show } from '../../math/checks.js';
import type { PointLike, Spot } from '../../math/points.js';
import { EntitySync } from '../../view/entity-sync.js';
import { entityHandlers, type IsoEntityHandlers } from './events.js';
import { type Host, HostContext, isLive, useHost } from './host.js';
import { placeIn, useLatest, usePoint } from './values.js';

export interface IsoEntityProps extends Loose<Partial<EntitySettings>>, IsoEntityHandlers {
  /** Unique in the scene. Generated if absent. */
  id?: string;
  /** Applied when it changes. Inside another entity, it is measured from that one's feet. */
  position?: PointLike;
  /** Seconds over which it moves to a new position. An entity inside another does not glide. */
  glide?: number;
  /** Entities, lights and labels that move, hide and go with it. */
  children?: ReactNode;
  ref?: Ref<Entity | null>;
}

interface Mounted {
  entity: Entity;
  sync: EntitySync;
  /** The position that was last applied. */
  at?: Spot;
}

const FEET: Spot = { x: 0, y: 0, z: 0 };

/** An entity that is in the scene for as long as the component is mounted. */
export function IsoEntity(props: IsoEntityProps): ReactNode {
  const {
    id: given,
    position,
    glide,
    children,
    ref,
    onClick,
    onPointerEnter,
    onPointerLeave,
    ...settings
  } = props;
  const generated = useId();
  const id = given ?? generated;
  const host = useHost('<IsoEntity>');
  const at = usePoint('position', position) ?? FEET;
  const handlers = useLatest({ onClick, onPointerEnter, onPointerLeave });
  const mounted = useRef<Mounted>(null);
  const [inner, setInner] = useState<{ outer: Host; host: Host }>();
  if (host && !host.view && (onClick || onPointerEnter || onPointerLeave)) {
    throw new Error("in an <IsoStage>, an entity's events come to the stage's handlers, as `hit`");
  }

  useLayoutEffect(() => {
    if (!isLive(host)) return;
    const { scene, parent } = host;
    if (scene.get(id)) throw new FieldError('id', `the scene already has an entity ${show(id)}`);
    const entity = scene.add({ id, parent, position: placeIn(parent, at) });
    const sync = new EntitySync(scene);
    mounted.current = { entity, sync, at };
    entityHandlers.set(entity, handlers);
    return () => {
      mounted.current = null;
      sync.sync([]);
      scene.remove(entity);
    };
  }, [host, id]);

  useLayoutEffect(() => {
    const { current } = mounted;
    if (!host || !current) return;
    const { parent, glides } = host;
    const moved = current.at === at ? undefined : placeIn(parent, at);
    current.at = at;
    try {
      current.sync.sync([{ ...settings, id, position: moved }], { glide: parent ? 0 : glide });
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      throw new FieldError(
        error.field.replace('entities[0].', `<IsoEntity id=${show(id)}> `),
        error.reason,
      );
    }
    if (current.sync.moving) glides.add(current.sync);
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
