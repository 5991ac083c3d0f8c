import type { Entity } from '../../scene/entities/entity.js';
import { checkPosition } from '../../scene/fields/kinds.js';
import { checkNumber, FieldError, show } from '../../math/checks.js';
import { type PointLike, type Spot, xOf, yOf, zOf } from '../../math/points.js';
import { prefersReducedMotion } from '../../view/reduced-motion.js';
import { isSoundPosition, TrackedEntity } from '../../view/tracked-entity.js';
import { handlers } from './events.js';
import type { Host } from './host.js';
import type { IsoEntityProps } from './iso-entity.js';
import { placeIn } from './values.js';

const FEET: Spot = { x: 0, y: 0, z: 0 };
/** The props that are no settings of the entity. */
const OTHER_PROPS = [
  'id',
  'position',
  'glide',
  'transient',
  'children',
  'ref',
  'onClick',
  'onPointerEnter',
  'onPointerLeave',
];

/** React hands a comparison only the props, so the entity is found by those that it last followed. */
const followers = new WeakMap<IsoEntityProps, MountedEntity>();

/**
 * @internal Whether a render would change nothing. It compares with what the entity was given, and
 * not with the old props alone, since an array in them may have been changed in place.
 */
export function isUpToDate(before: IsoEntityProps, after: IsoEntityProps): boolean {
  return followers.get(before)?.holds(after) ?? false;
}

function idIsTaken(id: string): FieldError {
  return new FieldError('id', `the scene already has an entity ${show(id)}`);
}

/** @internal The entity of an `<IsoEntity>`. Thousands follow their props in each render, so that must be cheap. */
export class MountedEntity {
  /** The props of the last commit, where events find their handlers. */
  current: IsoEntityProps;
  private host: Host;
  private readonly id: string;
  /** A copy of the `position` that was last applied, since the prop may be changed in place. */
  private readonly at: Spot = { ...FEET };
  private tracked: TrackedEntity;
  /** From its parent's feet, when it was last removed. */
  private offset: Spot = FEET;

  constructor(host: Host, id: string, props: IsoEntityProps) {
    const saved = host.scene.get(id);
    // One that asks to be saved finds itself in the scene when that is opened again.
    if (saved && (props.transient !== false || handlers.has(saved))) throw idIsTaken(id);
    this.host = host;
    this.id = id;
    this.current = props;
    this.takePosition();
    this.tracked = this.enter();
    saved?.set({ parent: host.parent, position: props.position && placeIn(host.parent, this.at) });
  }

  get entity(): Entity {
    return this.tracked.entity;
  }

  follow(props: IsoEntityProps): void {
    followers.delete(this.current);
    followers.set(props, this);
    this.current = props;
    try {
      if (this.tracked.isRemoved) this.tracked = this.enter();
      this.applyProps();
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      throw new FieldError(`<IsoEntity id=${show(this.id)}> ${error.field}`, error.reason);
    }
  }

  holds(props: IsoEntityProps): boolean {
    const { current, tracked } = this;
    const { position = FEET } = props;
    if (tracked.isRemoved || !isSoundPosition(position) || !this.isAt(position)) return false;
    return (
      props.id === current.id &&
      props.glide === current.glide &&
      props.transient === current.transient &&
      props.children === current.children &&
      props.ref === current.ref &&
      props.onClick === current.onClick &&
      props.onPointerEnter === current.onPointerEnter &&
      props.onPointerLeave === current.onPointerLeave &&
      tracked.hasBeenGiven(props, OTHER_PROPS)
    );
  }

  remove(): void {
    const { x, y, z } = this.entity;
    const from = this.host.parent ?? { x: 0, y: 0, z: 0 };
    this.offset = { x: x - from.x, y: y - from.y, z: z - from.z };
    this.host.scene.remove(this.entity);
  }

  /** Whether this is the entity that a component which React has shown again wants. */
  suits({ scene, parent }: Host, id: string): boolean {
    return scene === this.host.scene && parent === this.host.parent && id === this.id;
  }

  /** Puts the same entity back, with all that was done to it. */
  restore(host: Host): this {
    const { entity, id } = this;
    const { scene, parent } = (this.host = host);
    if (scene.get(id)) throw idIsTaken(id);
    scene.restore(entity);
    entity.set({ parent, position: parent && placeIn(parent, this.offset) });
    return this;
  }

  /** Adds the entity. After something else has removed it, one that has taken its id will do. */
  private enter(): TrackedEntity {
    const { id, at } = this;
    const { scene, parent } = this.host;
    const entity = scene.get(id) ?? scene.add({ id, parent, position: placeIn(parent, at) });
    handlers.set(entity, this);
    return new TrackedEntity(entity);
  }

  private applyProps(): void {
    const { tracked, current } = this;
    const { parent, glides } = this.host;
    const glide =
      parent || current.glide === undefined ? 0 : checkNumber('glide', current.glide, 0);
    const target = this.takePosition() ? placeIn(parent, this.at) : null;
    if (target !== null && !isSoundPosition(target)) checkPosition('position', target);
    const patch = tracked.patchFor(current, OTHER_PROPS);
    tracked.entity.transient = current.transient ?? true;
    if (patch !== null) {
      tracked.entity.set(patch);
      tracked.remember(patch);
    }
    if (target !== null) tracked.aim(target, glide > 0 && prefersReducedMotion() ? 0 : glide);
    if (tracked.moving) glides.add(tracked);
  }

  private isAt(position: PointLike): boolean {
    const { at } = this;
    return xOf(position) === at.x && yOf(position) === at.y && zOf(position) === at.z;
  }

  /** Copies the `position` prop, and tells whether it has changed. */
  private takePosition(): boolean {
    const { at } = this;
    const position: PointLike = this.current.position ?? FEET;
    if (this.isAt(position)) return false;
    at.x = xOf(position);
    at.y = yOf(position);
    at.z = zOf(position);
    return true;
  }
}
