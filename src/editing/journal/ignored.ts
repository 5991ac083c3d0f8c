import { checkKeys } from '../../math/keys.js';
import { listOf, oneOf } from '../../math/rules.js';
import { LAYER_FIELDS } from '../../scene/cells/layer-fields.js';
import type { LayerSettings } from '../../scene/cells/layer-fields.js';
import { ENTITY_FIELDS } from '../../scene/entities/entity-settings.js';
import type { EntitySettings } from '../../scene/entities/entity-settings.js';
import { LIGHT_FIELDS } from '../../scene/light/light.js';
import type { LightSettings } from '../../scene/light/light.js';
import { LINE_FIELDS } from '../../scene/marks/line.js';
import type { LineSettings } from '../../scene/marks/line.js';
import { SCENE_TEXT_FIELDS } from '../../scene/marks/text.js';
import type { SceneTextSettings } from '../../scene/marks/text.js';
import { SETTING_PARTS } from '../../formats/scene-file/parts.js';
import type { Json } from '../../formats/scene-file/saved-form.js';

/** Settings whose changes are no edits. They are in no patch, and undo leaves them as they are. */
export interface IgnoredSettings {
  entities?: readonly Exclude<keyof EntitySettings, 'transient'>[];
  layers?: readonly Exclude<keyof LayerSettings, 'transient' | 'name'>[];
  lights?: readonly (keyof LightSettings)[];
  lines?: readonly Exclude<keyof LineSettings, 'transient' | 'points'>[];
  texts?: readonly Exclude<keyof SceneTextSettings, 'transient'>[];
  scene?: readonly (
    | 'background'
    | 'shade'
    | 'antialias'
    | 'time'
    | 'cutaway'
    | 'data'
    | 'parallaxOrigin'
    | 'fade'
    | 'fadeSeconds'
    | 'lighting'
    | 'fog'
  )[];
}

/** @internal Keys of saved forms. */
export type Ignored = Record<keyof IgnoredSettings, readonly string[]>;

/** A change to one of these starts an entity's animation anew, and so changes its `TIMING`. */
const RESTARTS = ['image', 'animationSpeed', 'animationPaused'];
const TIMING = ['imageSince', 'imageFrom', 'animationOnce', 'afterAnimation'];

/** @internal */
export function checkIgnored(given: IgnoredSettings): Ignored {
  checkKeys(given, ['entities', 'layers', 'lights', 'lines', 'texts', 'scene'], 'ignore');
  const check = (kind: keyof Ignored, keys: readonly string[]): string[] => {
    // These decide what a patch holds, and how it names that.
    const choices = keys.filter((key) => !['transient', 'name', 'points'].includes(key));
    return listOf(oneOf(choices))(`ignore.${kind}`, given[kind] ?? []);
  };
  const entities = check('entities', ENTITY_FIELDS.keys);
  const sceneKeys = SETTING_PARTS.flatMap(({ checks }) => Object.keys(checks));
  return {
    entities: entities.some((key) => RESTARTS.includes(key)) ? [...entities, ...TIMING] : entities,
    layers: check('layers', LAYER_FIELDS.keys),
    lights: check('lights', LIGHT_FIELDS.keys),
    lines: check('lines', LINE_FIELDS.keys),
    texts: check('texts', SCENE_TEXT_FIELDS.keys),
    scene: check('scene', sceneKeys),
  };
}

/** @internal */
export function without(json: Json, keys: readonly string[]): Json {
  if (keys.length === 0) return json;
  return Object.fromEntries(Object.entries(json).filter(([key]) => !keys.includes(key)));
}

/** @internal The form that a thing comes back in. What is ignored stays as `present` has it. */
export function withIgnored(json: Json, present: Json, keys: readonly string[]): Json {
  const ignored = Object.entries(present).filter(([key]) => keys.includes(key));
  return { ...json, ...Object.fromEntries(ignored) };
}
