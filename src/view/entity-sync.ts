import { checkList, checkName, checkNumber, FieldError, show } from '../math/checks.js';
import { checkSpelling } from '../math/keys.js';
import { xOf, yOf, zOf } from '../math/points.js';
import type { PointLike } from '../math/points.js';
import { ENTITY_FIELDS } from '../scene/entities/entity-settings.js';
import type { EntitySettings } from '../scene/entities/entity-settings.js';
import type { Entity, Position } from '../scene/entities/entity.js';
import type { Scene } from '../scene/scene.js';
import { checkPosition } from '../scene/fields/kinds.js';
import type { Loose } from '../scene/fields/kinds.js';
import type { Attachment } from './attachment.js';
import type { IsoView } from './iso-view.js';
import { prefersReducedMotion } from './reduced-motion.js';

/** How an entity should be. A setting that an earlier list gave and this one lacks is reset. */
export interface EntityState extends Partial<EntitySettings> {
  id: string;
  position?: Position;
}

export interface SyncOptions {
  /** Seconds over which entities move to their new positions, at an even speed. Default 0. */
  glide?: number;
}

type Settings = Loose<Partial<EntitySettings>>;

interface Tracked {
  entity: Entity;
  /** The settings that the last list gave. */
  given: Settings;
  from: Float64Array;
  to: Float64Array;
  /** How much of its glide is done, from 0 to 1. */
  progress: number;
  duration: number;
}

const syncs = new WeakMap<IsoView, EntitySync>();

/**
 * Keeps a view's entities in step with a list from elsewhere, such as a server or React state.
 * It adds and changes entities by id, and removes those that the last list had and this one lacks.
 * Other entities are left alone. If an item is bad, nothing changes.
 */
export function syncEntities(
  view: IsoView,
  entities: readonly Loose<EntityState>[],
  options?: SyncOptions,
): void {
  const sync = syncs.get(view) ?? new EntitySync(view.scene, () => syncs.delete(view));
  syncs.set(view, sync);
  view.attach(sync);
  sync.sync(entities, options);
}

/** @internal One list of entities in one scene. */
export class EntitySync implements Attachment {
  private tracked = new Map<string, Tracked>();
  private readonly gliders: Tracked[] = [];

  constructor(
    private readonly scene: Scene,
    readonly clear: () => void = () => {},
  ) {}

  get moving(): boolean {
    return this.gliders.length > 0;
  }

  sync(list: readonly Loose<EntityState>[], options: SyncOptions = {}): void {
    checkSpelling(options, ['glide']);
    const { glide = 0 } = options;
    checkNumber('glide', glide, 0);
    const patches = this.check(list);
    const before = this.tracked;
    this.tracked = new Map();
    this.gliders.length = 0;
    const duration = prefersReducedMotion() ? 0 : glide;
    list.forEach(({ id, position }, i) => {
      const existing = this.scene.get(id);
      const entity = existing ?? this.scene.add({ ...patches[i], id, position });
      const known = before.get(id);
      const tracked = known?.entity === entity ? known : track(entity);
      before.delete(id);
      this.tracked.set(id, tracked);
      if (patches[i] !== null) {
        if (existing) entity.set(patches[i]);
        tracked.given = remember(entity, list[i]);
      }
      if (position !== undefined) aim(tracked, position, duration);
      if (tracked.progress < 1) this.gliders.push(tracked);
    });
    for (const { entity } of before.values()) this.scene.remove(entity);
  }

  advance(seconds: number): void {
    const { gliders } = this;
    let kept = 0;
    for (let i = 0; i < gliders.length; i++) {
      const glider = gliders[i];
      const { entity, from, to } = glider;
      glider.progress += seconds / glider.duration;
      const left = glider.progress < 1 - 1e-9 ? 1 - glider.progress : 0;
      entity.moveTo(
        to[0] + (from[0] - to[0]) * left,
        to[1] + (from[1] - to[1]) * left,
        to[2] + (from[2] - to[2]) * left,
      );
      if (left > 0) gliders[kept++] = glider;
      else glider.progress = 1;
    }
    gliders.length = kept;
  }

  /** What must change in each entity, or `null` for nothing. */
  private check(list: readonly Loose<EntityState>[]): (Settings | null)[] {
    checkList('entities', list, 0, Infinity);
    const ids = new Set<string>();
    return list.map((state, i) => {
      try {
        const { id, position, ...settings } = state ?? {};
        if (ids.has(checkName('id', id))) throw new FieldError('id', `${show(id)} is listed twice`);
        ids.add(id);
        if (position !== undefined) checkPosition('position', position);
        const tracked = this.tracked.get(id);
        const patch = difference(
          tracked?.entity.slot === -1 ? {} : (tracked?.given ?? {}),
          settings,
        );
        if (patch !== null) ENTITY_FIELDS.patched(ENTITY_FIELDS.defaults, patch);
        return patch;
      } catch (error) {
        if (!(error instanceof FieldError)) throw error;
        throw new FieldError(`entities[${i}].${error.field}`, error.reason);
      }
    });
  }
}

function track(entity: Entity): Tracked {
  const [from, to] = [new Float64Array(3), new Float64Array(3)];
  return { entity, given: {}, from, to, progress: 1, duration: 0 };
}

/** Takes the entity's own copies, so that a list which is changed in place still differs. */
function remember({ settings }: Entity, state: Loose<EntityState>): Settings {
  const keys = Object.keys(state).filter((key) => key in settings) as (keyof Settings)[];
  return Object.fromEntries(
    keys.map((key) => [key, state[key] === undefined ? undefined : settings[key]]),
  );
}

function difference(before: Settings, after: Settings): Settings | null {
  let patch: Record<string, unknown> | null = null;
  for (const key of Object.keys(after) as (keyof Settings)[]) {
    if (!isSame(before[key], after[key])) (patch ??= {})[key] = after[key];
  }
  for (const key of Object.keys(before)) if (!(key in after)) (patch ??= {})[key] = undefined;
  return patch;
}

function isSame(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((value, i) => value === b[i]);
}

function aim(tracked: Tracked, position: PointLike, duration: number): void {
  const { entity, from, to } = tracked;
  const isGliding = tracked.progress < 1;
  const [x, y, z = isGliding ? to[2] : entity.z] = [xOf(position), yOf(position), zOf(position)];
  if (isGliding && duration > 0 && x === to[0] && y === to[1] && z === to[2]) return;
  tracked.progress = 1;
  if (x === entity.x && y === entity.y && z === entity.z) return;
  if (duration === 0) return entity.moveTo(x, y, z);
  from.set(entity.position);
  to.set([x, y, z]);
  tracked.progress = 0;
  tracked.duration = duration;
}
