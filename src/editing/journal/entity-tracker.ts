import type { Layer } from '../../scene/cells/layer.js';
import type { Entity } from '../../scene/entities/entity.js';
import { writeEntity } from '../../formats/scene-file/entities.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import type { Scene } from '../../scene/scene.js';
import { DataWatch } from './data-watch.js';
import { editsBetween } from './edits.js';
import { oldPlacesOf } from './generated-ids.js';
import { without } from './ignored.js';
import { noteInHistory } from './patch.js';
import type { Difference, Kept, LayerLists, Tracker } from './patch.js';
import { isSame } from './same.js';
import { frozen } from './snapshot.js';
import { TouchedEntities } from './touched-entities.js';

interface Form {
  json: Json;
  parent: Entity | null;
  /** The keys of `wear`, whose order counts. */
  slots: string[] | null;
}

type Side = 'before' | 'after';

/** A saved entity, at the last commit and now. They are linked in the scene's order. */
interface Held extends Record<Side, Form | null> {
  entity: Entity;
  order: number;
  previous: Held | null;
  next: Held | null;
}

/**
 * The key `remove` lists ids, `add` whole entities, and `change` holds edits by id. `before` gives,
 * by the id of each new entity that is not among the last, the id of the old one that follows it.
 */
export class EntitiesTracker implements Tracker {
  private readonly held = new Map<Entity, Held>();
  private last: Held | null = null;
  /** Those that have been edited since the last commit. */
  private readonly edited = new Set<Held>();
  private readonly touched: TouchedEntities;
  private readonly data = new DataWatch<Entity>();

  constructor(
    private readonly scene: Scene,
    private readonly ignored: readonly string[],
  ) {
    this.touched = new TouchedEntities(scene, (entity) => this.held.has(entity));
    this.gather(false);
  }

  /** Its `data` is being handed to the program for the first time. */
  willReveal(entity: Entity): void {
    if (entity.slot >= 0 && this.held.has(entity)) this.watchData(entity);
  }

  willStream(): void {
    this.gather(true);
  }

  didStream(): void {
    this.gather(false);
  }

  take(gone: Kept, come: Kept, layers: LayerLists): Difference {
    this.gather(true);
    const edited = [...this.edited].sort((a, b) => a.order - b.order);
    const forward = this.between(edited, 'before', 'after', come, layers.after);
    const backward = this.between(edited, 'after', 'before', gone, layers.before);
    for (const held of edited) this.settle(held, held.entity.slot < 0 ? null : held.after);
    this.edited.clear();
    return { forward, backward };
  }

  /** Brings the forms of all that has been touched up to date. */
  private gather(areEdits: boolean): void {
    const touched = this.touched.take();
    if (areEdits) this.data.visitChanged((entity) => touched.add(entity));
    const displaced: Held[] = [];
    for (const entity of touched) {
      const form = this.formOf(entity);
      const held = this.held.get(entity) ?? (form && this.hold(entity));
      if (!held) continue;
      // They are saved only with it, and a patch that moves it must say where they are.
      if (!isSame(form?.json.position, held.after?.json.position)) {
        for (const child of entity.children) {
          touched.delete(child);
          touched.add(child);
        }
      }
      if (form && held.order !== entity.order) displaced.push(held);
      if (areEdits) this.edit(held, form);
      else if (!this.edited.has(held)) this.settle(held, form);
    }
    for (const held of displaced.sort((a, b) => b.entity.order - a.entity.order)) this.place(held);
  }

  private formOf(entity: Entity): Form | null {
    const isSaved = entity.slot >= 0 && entity.isSaved;
    if (!isSaved || entity.hasUnreadData) this.data.forget(entity);
    if (!isSaved) return null;
    // An entity never changes its layer, whose place is filled in only when the entity is added.
    const json = without(writeEntity(entity, []), this.ignored);
    const slots = json.wear ? Object.keys(json.wear) : null;
    if (entity.hasUnreadData) return { json: frozen(json), parent: entity.parent, slots };
    const data = this.watchData(entity);
    if ('data' in json) json.data = data;
    return { json, parent: entity.parent, slots };
  }

  private watchData(entity: Entity): unknown {
    return this.ignored.includes('data')
      ? undefined
      : this.data.watch(entity, entity.settings.data);
  }

  private hold(entity: Entity): Held {
    const held = { entity, before: null, after: null, order: NaN, previous: null, next: null };
    this.held.set(entity, held);
    return held;
  }

  private edit(held: Held, form: Form | null): void {
    held.after = form;
    if (isSame(held.before, form) && !this.isCarried(form)) return;
    this.edited.add(held);
    noteInHistory(held.entity, form?.parent, held.before?.parent);
  }

  private settle(held: Held, form: Form | null): void {
    held.before = held.after = form;
    if (form !== null) return;
    this.unlink(held);
    this.held.delete(held.entity);
  }

  /** Whether, left alone, it would move with its parent. */
  private isCarried(form: Form | null): boolean {
    const parent = form?.parent && this.held.get(form.parent);
    return !!parent && !isSame(parent.before?.json.position, parent.after?.json.position);
  }

  /** Links it before the next that the scene has. The later ones must be in place. */
  private place(held: Held): void {
    const { sequence } = this.scene.index;
    let follower = sequence.after(held.entity);
    while (follower && !this.held.get(follower)?.after) follower = sequence.after(follower);
    const next = follower && this.held.get(follower)!;
    const wasLinked = !Number.isNaN(held.order);
    held.order = held.entity.order;
    // Removed ones keep their places among those that have only been renumbered.
    let linked = held.next;
    while (linked && !linked.after) linked = linked.next;
    if (wasLinked && linked === next) return;
    if (wasLinked) this.unlink(held);
    held.next = next;
    held.previous = next ? next.previous : this.last;
    if (held.previous) held.previous.next = held;
    if (next) next.previous = held;
    else this.last = held;
  }

  private unlink({ previous, next }: Held): void {
    if (previous) previous.next = next;
    if (next) next.previous = previous;
    else this.last = previous;
  }

  private between(edited: Held[], from: Side, to: Side, added: Kept, layers: Layer[]): Json {
    const remove = edited.filter((held) => held[from] && !held[to]).map(({ entity }) => entity.id);
    const replaced = new Set(remove);
    const fresh = edited.filter((held) => !held[from] && held[to]);
    const add = fresh.map(({ entity, [to]: form }) => {
      const { objectLayer } = entity;
      added.entities.set(entity.id, entity);
      return objectLayer ? { ...form!.json, objectLayer: layers.indexOf(objectLayer) } : form!.json;
    });
    const change: [string, unknown][] = [];
    const named: Json[] = [];
    for (const { entity, [from]: old, [to]: form } of edited) {
      if (old && !form) named.push(old.json);
      if (!old || !form) continue;
      const { parent, position } = form.json;
      const edits = editsBetween(old.json, form.json);
      // Edits of single keys would lose the order of the slots, which is that of the layers.
      if (old.slots && form.slots && !isSame(old.slots, form.slots)) {
        edits.push([['wear'], form.json.wear]);
      }
      // Its parent is another entity of the same id.
      if (parent === old.json.parent && replaced.has(parent as string)) {
        edits.push([['parent'], parent]);
      }
      if (this.isCarried(form) && isSame(old.json.position, position)) {
        edits.push([['position'], position]);
      }
      if (edits.length === 0) continue;
      change.push([entity.id, edits]);
      named.push(old.json);
    }
    const before = Object.fromEntries(followersOf(fresh));
    return { remove, add, before, change: Object.fromEntries(change), was: oldPlacesOf(named) };
  }
}

/** Pairs the id of each with that of the next which is there both before and after. */
function followersOf(fresh: Held[]): [string, string][] {
  const found = new Map<Held, Held | null>();
  for (const held of fresh.toReversed()) {
    let { next } = held;
    while (next && !(next.before && next.after)) {
      next = found.has(next) ? found.get(next)! : next.next;
    }
    found.set(held, next);
  }
  return fresh.flatMap((held): [string, string][] => {
    const next = found.get(held);
    return next ? [[held.entity.id, next.entity.id]] : [];
  });
}
