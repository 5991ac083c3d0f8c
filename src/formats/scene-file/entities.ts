import { checkBoolean, checkInteger, checkName } from '../../math/checks.js';
import { integerIn, orNull, recordOf } from '../../math/rules.js';
import type { AnyChecks } from '../../math/rules.js';
import { checkPosition, checkSeconds } from '../../scene/fields/kinds.js';
import type { Layer } from '../../scene/cells/layer.js';
import { ENTITY_FIELDS } from '../../scene/entities/entity-settings.js';
import type { Entity, EntityOptions } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { sequelOf, setSequel } from '../../effects/animation/play-once.js';
import type { Sequel } from '../../effects/animation/play-once.js';
import { savedFields, savedForm, withUnknownKeys } from './saved-form.js';
import type { Json } from './saved-form.js';
import type { Section } from './section.js';

const checkParent = orNull(checkName);
const checkSequel = recordOf<Sequel>({
  image: checkName,
  animationSpeed: ENTITY_FIELDS.checks.animationSpeed,
  hold: checkBoolean,
});
const OPTION_CHECKS: AnyChecks = {
  id: checkName,
  position: checkPosition,
  ...ENTITY_FIELDS.checks,
};

export const ENTITY_CHECKS: AnyChecks = {
  ...OPTION_CHECKS,
  parent: checkParent,
  objectLayer: integerIn(0, Number.MAX_SAFE_INTEGER),
  pinned: checkBoolean,
  imageSince: checkSeconds,
  imageFrom: checkSeconds,
  afterAnimation: checkSequel,
};

export function readEntities(sections: Section[], scene: Scene): void {
  const given = new Set(sections.map(({ values }) => values.id));
  let generated = 0;
  const freeId = (): string => {
    // A generated id must not take one that a later entity asks for.
    while (given.has(`entity-${++generated}`));
    return `entity-${generated}`;
  };
  const entities = sections.map((section) => readEntity(section, scene, scene.layers, freeId));
  for (const [i, section] of sections.entries()) readParent(section, entities[i]);
}

/** Adds an entity, as yet without its parent. `layers` are those that the file counts. */
export function readEntity(
  section: Section,
  scene: Scene,
  layers: readonly Layer[],
  freeId?: () => string,
): Entity {
  const options = section.pick<EntityOptions>(OPTION_CHECKS);
  const { objectLayer } = section.values;
  const imageSince = section.get('imageSince', checkSeconds) ?? 0;
  options.animationTime = section.get('imageFrom', checkSeconds);
  options.pinned = section.get('pinned', checkBoolean);
  if (options.id === undefined) options.id = freeId?.();
  const entity = section.attempt(() => {
    if (objectLayer !== undefined) {
      options.objectLayer = layers[checkInteger('objectLayer', objectLayer, 0, layers.length - 1)];
    }
    return scene.add(options);
  });
  entity.imageSince = imageSince;
  readSequel(section, entity);
  section.keepRest(entity, ENTITY_CHECKS);
  return entity;
}

export function readSequel(section: Section, entity: Entity): void {
  setSequel(entity, section.get('afterAnimation', checkSequel));
}

export function readParent(section: Section, entity: Entity): void {
  const parent = section.get('parent', checkParent) ?? null;
  if (parent !== null) section.attempt(() => entity.set({ parent }));
}

/** `layers` are those that the file counts. */
export function writeEntity(entity: Entity, layers: readonly Layer[]): Json {
  const { id, position, parent, objectLayer, imageSince, imageFrom } = entity;
  const { data } = entity.settings;
  const afterAnimation = sequelOf(entity);
  return withUnknownKeys(entity, {
    id,
    position,
    ...savedFields(ENTITY_FIELDS, entity.settings),
    // Else the program could change it through the save, and no journal would be watching.
    ...(entity.hasUnreadData && data !== undefined && { data: savedForm(data) }),
    ...(parent && { parent: parent.id }),
    ...(objectLayer && { objectLayer: layers.indexOf(objectLayer) }),
    ...(entity.isPinned && { pinned: true }),
    ...(imageSince !== 0 && entity.art !== null && { imageSince }),
    ...(imageFrom !== 0 && entity.art !== null && { imageFrom }),
    ...(afterAnimation && { afterAnimation }),
  });
}
