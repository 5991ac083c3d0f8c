import { checkBoolean, checkName, show } from '../../math/checks.js';
import { checkPosition, checkSeconds } from '../../scene/fields/kinds.js';
import type { Layer } from '../../scene/cells/layer.js';
import { ENTITY_FIELDS } from '../../scene/entities/entity-settings.js';
import type { Entity } from '../../scene/entities/entity.js';
import { ENTITY_CHECKS, readEntity, readParent } from '../../formats/scene-file/entities.js';
import { readSequel, writeEntity } from '../../formats/scene-file/entities.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { Section } from '../../formats/scene-file/section.js';
import { edited } from './edits.js';
import { checkOldPlaces } from './generated-ids.js';
import { withIgnored } from './ignored.js';
import { layerAt } from './layers.js';
import type { Applying } from './patch.js';
import { isSame } from './same.js';

/**
 * To be called before the layers change. The result goes on once they have, and is given them by
 * their places in the patch. Its own result cannot fail, and is to be called last.
 */
export function planEntities(
  applying: Applying,
  carriesChildren: boolean,
): (layers: Layer[]) => () => void {
  const { scene, patch, onFailure } = applying;
  checkOldPlaces(patch, (id) => scene.get(id));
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

  const carried = carriesChildren ? childrenCarriedBy(changes) : [];

  return (layers) => {
    // Parents are cut first and joined last, so that no order of the edits makes a circle.
    for (const { entity, keys } of changes) if (keys.has('parent')) adopt(applying, entity, null);
    for (const [i, id] of patch.list('remove').entries()) {
      const entity = scene.get(patch.attempt(() => checkName(`remove[${i}]`, id)));
      if (entity?.isSaved) remove(applying, entity);
    }
    for (const entity of patch.values.layerOrder === undefined ? [] : scene.entities) {
      if (entity.slot >= 0 && entity.objectLayer?.index === -1) remove(applying, entity);
    }
    const added = patch
      .children('add')
      .map((section) => ({ section, entity: add(applying, section, layers) }));
    const stillThere = carried.filter(({ entity }) => entity.slot >= 0);
    for (const { entity, before, keys, section } of [...changes, ...stillThere]) {
      if (entity.slot < 0) throw section.error('', 'the patch also removes this entity');
      onFailure(() => put(new Section(before, '', []), entity, keys));
      put(section, entity, keys);
    }
    const joined = [...added, ...changes.filter(({ keys }) => keys.has('parent'))];
    for (const { entity, section } of joined) {
      onFailure(() => entity.adoptParent(null));
      readParent(section, entity);
    }
    keepStowawaysOut(applying, new Set(joined.map(({ entity }) => entity)));
    return planOrder(
      applying,
      added.map(({ entity }) => entity),
    );
  };
}

/** What joined something while that was transient does not come into the save with it. */
function keepStowawaysOut({ scene, kept, onFailure }: Applying, named: Set<Entity>): void {
  if (!kept) return;
  const suspects = [...kept.entities.values()].flatMap(({ children }) => children);
  const layers = new Set(kept.layers.values());
  for (const entity of layers.size > 0 ? scene.entities : []) {
    if (layers.has(entity.objectLayer!)) suspects.push(entity);
  }
  for (const entity of suspects) {
    if (named.has(entity) || !entity.isSaved) continue;
    onFailure(() => entity.set({ transient: false }));
    entity.transient = true;
  }
}

interface Change {
  entity: Entity;
  before: Json;
  keys: Set<string>;
  /** Its saved form afterwards. */
  section: Section;
}

/** Children that the patch does not mention, such as those that a level has gained, move with their parents. */
function childrenCarriedBy(changes: Change[]): Change[] {
  const mentioned = new Set(changes.map(({ entity }) => entity));
  const carried: Change[] = [];
  const carry = ({ entity: parent, section }: Change): void => {
    const [x, y, z = 0] = section.get('position', checkPosition) ?? [0, 0];
    for (const entity of parent.children) {
      if (!entity.isSaved || mentioned.has(entity)) continue;
      const before = writeEntity(entity, []);
      const position = [entity.x + x - parent.x, entity.y + y - parent.y, entity.z + z - parent.z];
      const after = section.within(`child ${show(entity.id)}`, { ...before, position });
      const change = { entity, before, keys: new Set(['position']), section: after };
      carried.push(change);
      carry(change);
    }
  };
  for (const change of changes) if (change.keys.has('position')) carry(change);
  return carried;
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
  // The scene itself remembers the children that are not saved.
  for (const child of entity.children.toReversed()) if (child.isSaved) remove(applying, child);
  const { parent } = entity;
  keepOrder(applying, entity);
  onFailure(() => {
    scene.restore(entity);
    entity.set({ parent });
  });
  scene.remove(entity);
}

function keepOrder(applying: Applying, entity: Entity): void {
  const { order } = entity;
  applying.onFailure(() => (entity.order = order));
  for (const child of entity.children) keepOrder(applying, child);
}

function add(applying: Applying, section: Section, layers: Layer[]): Entity {
  const { scene, kept, onFailure } = applying;
  const id = section.attempt(() => checkName('id', section.values.id));
  const old = kept?.entities.get(id);
  const rival = scene.get(id);
  // Something transient that has taken the id must not hold up an undo for good.
  if (old && rival && rival !== old) remove(applying, rival);
  const holder = scene.get(id);
  if (holder === undefined) onFailure(() => scene.remove(id));
  // One that is still in the scene had only been made transient.
  if (!kept || !old || (holder ?? old) !== old) {
    const { objectLayer } = section.values;
    if (objectLayer !== undefined) layerAt(section, 'objectLayer', objectLayer, layers);
    const entity = readEntity(section, scene, layers);
    entity.hasUnreadData = !kept;
    return entity;
  }
  if (holder === undefined) scene.restore(old);
  else {
    keepOrder(applying, old);
    scene.putLast(old);
  }
  adopt(applying, old, null);
  const json = withIgnored(section.values, writeEntity(old, []), kept.ignored.entities);
  put(section.within('', json), old, new Set(Object.keys(ENTITY_CHECKS)));
  return old;
}

/** Makes these keys of an entity as its saved form says, all but its parent. */
function put(section: Section, entity: Entity, keys: Set<string>): void {
  const given = section.pick<Json>(ENTITY_FIELDS.checks);
  // The program may hold on to the object, so an equal copy must not take its place.
  if (isSame(given.data, entity.settings.data)) given.data = entity.settings.data;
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
  readSequel(section, entity);
  entity.refresh();
  section.keepRest(entity, ENTITY_CHECKS);
}

/** The new entities are the last in the scene, and stay so unless the patch says whom they precede. */
function planOrder(applying: Applying, added: Entity[]): () => void {
  const { scene, patch } = applying;
  const places = patch.child('before').values;
  const leaders = new Map<Entity, Entity[]>();
  const isNew = new Set(added);
  for (const entity of added) {
    if (!Object.hasOwn(places, entity.id)) continue;
    const field = `before[${show(entity.id)}]`;
    // Its follower may have left with a chunk.
    if (scene.changes.hadStream && !scene.get(places[entity.id] as string)) continue;
    const next = savedEntity(applying, field, places[entity.id]);
    if (isNew.has(next)) throw patch.error(field, `${show(next.id)} is new itself`);
    if (!leaders.has(next)) leaders.set(next, []);
    leaders.get(next)?.push(entity);
  }
  return () => scene.index.sequence.moveBefore(leaders);
}
