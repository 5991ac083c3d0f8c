import { checkName } from '../../math/checks.js';
import { PROJECTION_CHECKS } from '../../math/projection.js';
import { listOf, oneOf, recordOf } from '../../math/rules.js';
import type { AnyChecks, Check } from '../../math/rules.js';
import { LAYER_FIELDS } from '../../scene/cells/layer-fields.js';
import { TILE_FIELDS } from '../../scene/cells/tile-fields.js';
import { ENTITY_FIELDS } from '../../scene/entities/entity-settings.js';
import { ART_CHECKS } from './art.js';
import { ENTITY_CHECKS } from './entities.js';
import { TILE_LAYER_CHECKS } from './layers.js';
import { FILE_PARTS } from './parts.js';
import type { Json } from './saved-form.js';
import { TERRAIN_CHECKS } from './terrain.js';

export const SCENE_VERSION = 1;

function thingsOf(checks: AnyChecks, defaults: object): Check<unknown> {
  return listOf(recordOf<Json>(checks, [], defaults as Json));
}

/** Every key of a scene file. The JSON Schema is made from this. */
export const FILE_CHECKS: AnyChecks = {
  version: oneOf([SCENE_VERSION]),
  savedFrom: checkName,
  projection: recordOf(PROJECTION_CHECKS),
  ...Object.assign({}, ...FILE_PARTS.map(({ checks }) => checks)),
  ...ART_CHECKS,
  tiles: thingsOf(TILE_FIELDS.checks, TILE_FIELDS.defaults),
  terrain: recordOf(TERRAIN_CHECKS),
  layers: thingsOf(TILE_LAYER_CHECKS, LAYER_FIELDS.defaults),
  entities: thingsOf(ENTITY_CHECKS, ENTITY_FIELDS.defaults),
};
