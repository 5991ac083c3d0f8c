import { checkList, checkName, checkNumber, FieldError, show } from '../math/checks.js';
import { checkSpelling } from '../math/keys.js';
import type { EntitySettings } from '../scene/entities/entity-settings.js';
import type { Position } from '../scene/entities/entity.js';
import type { Scene } from '../scene/scene.js';
import { checkPosition } from '../scene/fields/kinds.js';
import type { Loose } from '../scene/fields/kinds.js';
import type { Attachment } from './attachment.js';
import type { IsoView } from './iso-view.js';
import { prefersReducedMotion } from './reduced-motion.js';
import { firstPatchFor, isSoundPosition, TrackedEntity } from './tracked-entity.js';
import type { Settings } from './tracked-entity.js';

/** How an entity should be. A setting that an earlier list gave and this one lacks is reset. */
export interface EntityState extends Partial<EntitySettings> {
  id: string;
  position?: Position;
}

export interface SyncOptions {
  /** Seconds over which entities move to their new positions, at an even speed. Default 0. */
  glide?: number;
}

/** An entity that a list has named. */
interface Member {
  id: string;
  tracked: TrackedEntity;
  /** The number of the last list that named it. */
  listedIn: number;
}

/** The keys of a state that are no settings. */
const OTHER_KEYS = ['id', 'position'];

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
  private readonly members = new Map<string, Member>();
  /** In the order of the last list, which the next mostly keeps. That spares a look-up by id. */
  private order: Member[] = [];
  private lists = 0;
  private readonly gliders: TrackedEntity[] = [];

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
    const { known, patches } = this.check(list);
    const duration = prefersReducedMotion() ? 0 : glide;
    this.gliders.length = 0;
    // If a move is refused half way, the old order may name members that have been replaced.
    this.order = [];
    for (let i = 0; i < list.length; i++) {
      known[i] = this.apply(list[i], known[i], patches[i], duration);
    }
    this.order = known as Member[];
    if (this.members.size > list.length) this.removeUnlisted();
  }

  advance(seconds: number): void {
    const { gliders } = this;
    let kept = 0;
    for (let i = 0; i < gliders.length; i++) {
      const glider = gliders[i];
      glider.advance(seconds);
      if (glider.moving) gliders[kept++] = glider;
    }
    gliders.length = kept;
  }

  /** For each item, its member if it has one yet, and what must change in it, or `null` for nothing. */
  private check(list: readonly Loose<EntityState>[]): {
    known: (Member | undefined)[];
    patches: (Settings | null)[];
  } {
    checkList('entities', list, 0, Infinity);
    const listNumber = ++this.lists;
    const known = new Array<Member | undefined>(list.length);
    const patches = new Array<Settings | null>(list.length);
    const newIds = new Set<string>();
    for (let i = 0; i < list.length; i++) {
      try {
        const state = list[i];
        const id = checkName('id', state?.id);
        const member = this.order[i]?.id === id ? this.order[i] : this.members.get(id);
        const isTwice = member ? member.listedIn === listNumber : newIds.has(id);
        if (isTwice) throw new FieldError('id', `${show(id)} is listed twice`);
        if (member) member.listedIn = listNumber;
        else newIds.add(id);
        const { position } = state;
        if (position !== undefined && !isSoundPosition(position))
          checkPosition('position', position);
        known[i] = member;
        patches[i] =
          member && !member.tracked.isRemoved
            ? member.tracked.patchFor(state, OTHER_KEYS)
            : firstPatchFor(state, OTHER_KEYS);
      } catch (error) {
        if (!(error instanceof FieldError)) throw error;
        throw new FieldError(`entities[${i}].${error.field}`, error.reason);
      }
    }
    return { known, patches };
  }

  private apply(
    state: Loose<EntityState>,
    known: Member | undefined,
    patch: Settings | null,
    duration: number,
  ): Member {
    const isPresent = known !== undefined && !known.tracked.isRemoved;
    const member = isPresent ? known : this.admit(state, patch);
    const { tracked } = member;
    if (patch !== null) {
      if (isPresent) tracked.entity.set(patch);
      tracked.remember(patch);
    }
    if (state.position !== undefined) tracked.aim(state.position, duration);
    if (tracked.moving) this.gliders.push(tracked);
    return member;
  }

  /** Takes over the scene's entity of this id, or adds one. */
  private admit({ id, position }: Loose<EntityState>, patch: Settings | null): Member {
    const existing = this.scene.get(id);
    if (existing && patch !== null) existing.set(patch);
    const entity = existing ?? this.scene.add({ ...patch, id, position });
    const member = { id, tracked: new TrackedEntity(entity), listedIn: this.lists };
    this.members.set(id, member);
    return member;
  }

  private removeUnlisted(): void {
    for (const { id, tracked, listedIn } of this.members.values()) {
      if (listedIn === this.lists) continue;
      this.members.delete(id);
      this.scene.remove(tracked.entity);
    }
  }
}
