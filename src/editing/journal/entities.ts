import { checkBoolean, checkName, show } from '../../math/checks.js';
import { checkPosition, checkSeconds } from '../../scene/fields/kinds.js';
import type { Layer } from '../../scene/cells/layer.js';
import { ENTITY_FIELDS } from '../../scene/entities/entity-settings.js';
import type { Entity } from '../../scene/entities/entity.js';
import { ENTITY_CHECKS, readEntity, readParent } from '../../formats/scene-file/entities.js';
import { writeEntity } from '../../formats/scene-file/entities.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { Section } from '../../formats/scene-file/section.js';
import type { Scene } from '../../scene/scene.js';
import { edited, editsBetween } from './edits.js';
import { savedLayersOf } from './layers.js';
import { Mirror } from './mirror.js';
import type { Applying, Difference, Kept, Tracker } from './patch.js';

/** The saved entities in their order, and the layers that their saved forms count. */
interface Cast {
  forms: Map<Entity, Json>;
  layers: Layer[];
}

/**
 * The key `remove` lists ids, `add` whole entities, and `change` holds edits by id. `before` gives,
 * by the id of each new entity that is not among the last, the id of the old one that follows it.
 */
export class EntitiesTracker implements Tracker {
  private readonly mirror = new Mirror<Entity>();
  private saved: Cast;

  constructor(private readonly scene: Scene) {
    this.saved = this.look();
  }

  take(gone: Kept, come: Kept): Difference {
    const before = this.saved;
    const after = (this.saved = this.look());
    return { forward: between(before, after, come), backward: between(after, before, gone) };
  }

  private look(): Cast {
    const forms = new Map<Entity, Json>();
    // An entity never changes its layer, whose place is filled in only when the entity is added.
    const write = (entity: Entity): Json => writeEntity(entity, []);
    for (const entity of this.scene.entities) {
      if (!entity.isSaved) continue;
      forms.set(entity, this.mirror.formOf(entity, entity.revision, entity.data, write));
    }
    return { forms, layers: savedLayersOf(this.scene) };
  }
}

function between(from: Cast, to: Cast, added: Kept): Json {
  const remove: string[] = [];
  const add: Json[] = [];
  const change: [string, unknown][] = [];
  const before: [unknown, string][] = [];
  for (const entity of from.forms.keys()) if (!to.forms.has(entity)) remove.push(entity.id);
  const replaced = new Set(remove);
  for (const [entity, json] of to.forms) {
    const { id, objectLayer } = entity;
    const old = from.forms.get(entity);
    if (old === undefined) {
      added.entities.set(id, entity);
      add.push(objectLayer ? { ...json, objectLayer: to.layers.indexOf(objectLayer) } : json);
      continue;
    }
    while (before.length < add.length) before.push([add[before.length].id, id]);
    const edits = editsBetween(old, json);
    // Its parent is another entity of the same id.
    if (json.parent === old.parent && replaced.has(json.parent as string)) {
      edits.push([['parent'], json.parent]);
    }
    if (edits.length > 0) change.push([id, edits]);
  }
  return { remove, add, before: Object.fromEntries(before), change: Object.fromEntries(change) };
}

/**
 * To be called before the layers change. The result goes on once they have, and is given those
 * that were taken out. Its own result cannot fail, and is to be called last.
 */
export function planEntities(applying: Applying): (dropped: Layer[]) => () => void {
  const { scene, patch, onFailure } = applying;
  const changes = Object.entries(patch.child('change').values).map(([id, edits]) => {
    const field = `change[${show(id)}]`;
    const entity = savedEntity(applying, field, id);
    const before = writeEntity(entity, []);
    const [after, keys] = patch.attempt(() => edited(before, field, edits));
    if (keys.has('id') || keys.has('objectLayer')) {
      throw patch.error(field, 'an entity keeps its id and its object layer');
    }
    return { entity, before, keys, section: patch.within(field, after) };
  });

  const unsaved = new Set(applying.kept ? scene.entities.filter(({ isSaved }) => !isSaved) : []);

  return (dropped) => {
    // Parents are cut first and joined last, so that no order of the edits makes a circle.
    for (const { entity, keys } of changes) if (keys.has('parent')) adopt(applying, entity, null);
    for (const [i, id] of patch.list('remove').entries()) {
      const entity = scene.get(patch.attempt(() => checkName(`remove[${i}]`, id)));
      if (entity?.isSaved) remove(applying, entity);
    }
    for (const entity of dropped.length > 0 ? scene.entities : []) {
      if (entity.slot >= 0 && entity.objectLayer?.index === -1) remove(applying, entity);
    }
    const layers = savedLayersOf(scene);
    const added = patch
      .children('add')
      .map((section) => ({ section, entity: add(applying, section, layers) }));
    for (const { entity, before, keys, section } of changes) {
      if (entity.slot < 0) throw section.error('', 'the patch also removes this entity');
      onFailure(() => put(new Section(before, '', []), entity, keys));
      put(section, entity, keys);
    }
    for (const { entity, section } of [
      ...added,
      ...changes.filter(({ keys }) => keys.has('parent')),
    ]) {
      onFailure(() => entity.adoptParent(null));
      readParent(section, entity);
    }
    // What joined something while that was transient does not come into the save with it.
    for (const { entity } of added) unsaved.delete(entity);
    for (const entity of unsaved) {
      if (!entity.isSaved) continue;
      onFailure(() => entity.set({ transient: false }));
      entity.transient = true;
    }
    return planOrder(
      applying,
      added.map(({ entity }) => entity),
    );
  };
}

function savedEntity({ scene, patch }: Applying, field: string, id: unknown): Entity {
  const entity = scene.get(id as string);
  if (entity?.isSaved) return entity;
  throw patch.error(field, `the scene has no entity ${show(id)}`);
}

function adopt({ onFailure }: Applying, entity: Entity, parent: Entity | null): void {
  const before = entity.parent;
  onFailure(() => entity.set({ parent: before }));
  entity.set({ parent });
}

function remove(applying: Applying, entity: Entity): void {
  const { scene, onFailure } = applying;
  for (const child of entity.children.toReversed()) remove(applying, child);
  const { parent } = entity;
  onFailure(() => {
    scene.restore(entity);
    entity.set({ parent });
  });
  scene.remove(entity);
}

function add(applying: Applying, section: Section, layers: Layer[]): Entity {
  const { scene, kept, onFailure } = applying;
  const id = section.attempt(() => checkName('id', section.values.id));
  const holder = scene.get(id);
  const old = kept?.entities.get(id);
  if (holder === undefined) onFailure(() => scene.remove(id));
  // One that is still in the scene had only been made transient.
  if (old === undefined || (holder ?? old) !== old) return readEntity(section, scene, layers);
  if (holder === undefined) scene.restore(old);
  adopt(applying, old, null);
  put(section, old, new Set(Object.keys(ENTITY_CHECKS)));
  return old;
}

/** Makes these keys of an entity as its saved form says, all but its parent. */
function put(section: Section, entity: Entity, keys: Set<string>): void {
  const given = section.pick<Json>(ENTITY_FIELDS.checks);
  const settings = ENTITY_FIELDS.keys
    .filter((key) => keys.has(key))
    .map((key) => [key, given[key]]);
  const [x, y, z = 0] = section.get('position', checkPosition) ?? [0, 0];
  const imageSince = section.get('imageSince', checkSeconds) ?? 0;
  const imageFrom = section.get('imageFrom', checkSeconds) ?? 0;
  const isPinned = (section.get('pinned', checkBoolean) ?? false) && entity.objectLayer !== null;
  section.attempt(() =>
    entity.set({ animationOnce: given.animationOnce, ...Object.fromEntries(settings) }),
  );
  if (keys.has('position')) entity.moveEntangled(x, y, z, true);
  entity.imageSince = imageSince;
  entity.imageFrom = imageFrom;
  entity.isPinned = isPinned;
  entity.refresh();
  section.keepRest(entity, ENTITY_CHECKS);
}

function planOrder(applying: Applying, added: Entity[]): () => void {
  const { scene, patch, kept } = applying;
  const places = patch.child('before').values;
  const leaders = new Map<Entity | null, Entity[]>();
  const isNew = new Set(added);
  for (const entity of added) {
    const field = `before[${show(entity.id)}]`;
    const next = Object.hasOwn(places, entity.id)
      ? savedEntity(applying, field, places[entity.id])
      : null;
    if (next && isNew.has(next)) throw patch.error(field, `${show(next.id)} is new itself`);
    if (!leaders.has(next)) leaders.set(next, []);
    leaders.get(next)?.push(entity);
  }
  return () => {
    if (added.length === 0 || (!kept && leaders.size === 1 && leaders.has(null))) return;
    const old = scene.entities.filter((entity) => !isNew.has(entity));
    const order = old.flatMap((entity) => [...(leaders.get(entity) ?? []), entity]);
    scene.orderEntities(order.concat(leaders.get(null) ?? []));
  };
}
