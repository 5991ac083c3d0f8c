import { checkBoolean, checkName, checkNumber, checkPositive } from '../../math/checks.js';
import { checkText, unexpected } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import type { Check } from '../../math/rules.js';
import { CELL_FIELDS } from '../../scene/cells/cell-fields.js';
import { LAYER_FIELDS } from '../../scene/cells/layer-fields.js';
import { Layer } from '../../scene/cells/layer.js';
import type { Terrain } from '../../scene/cells/terrain.js';
import { TILE_FIELDS } from '../../scene/cells/tile-fields.js';
import type { Tiles } from '../../scene/cells/tiles.js';
import { ENTITY_FIELDS } from '../../scene/entities/entity-settings.js';
import { Entity } from '../../scene/entities/entity.js';
import type { Fields } from '../../scene/fields/fields.js';
import { Light, LIGHT_FIELDS } from '../../scene/light/light.js';
import { Line, LINE_FIELDS } from '../../scene/marks/line.js';
import { SCENE_TEXT_FIELDS, SceneText } from '../../scene/marks/text.js';
import { checkMaterial, materialDefinitions } from '../../scene/materials/registry.js';
import { SCENE_FIELDS } from '../../scene/scene-fields.js';
import { Scene } from '../../scene/scene.js';

/** A thing with fields. A cell of the terrain and a kind of tile have no object, and are named by their places. */
export type FieldOwner =
  | Entity
  | Layer
  | Light
  | Line
  | SceneText
  | Scene
  | { terrain: Terrain; x: number; y: number }
  | { tiles: Tiles; id: number };

/**
 * What a field takes. `numbers` is a list of `min` to `max` of them, a `table` has keys of the user's
 * own, `materials` has the values of each by its name, and `json` is anything else.
 */
export type FieldType =
  | { is: 'boolean' | 'color' | 'text' | 'json' }
  | { is: 'number' | 'integer' | 'numbers'; min: number; max: number }
  | { is: 'choice'; choices: readonly unknown[] }
  | { is: 'table'; of: FieldType }
  | {
      is: 'material';
      materials: Record<string, { key: string; type: FieldType; default: unknown }[]>;
    };

export interface FieldDescription {
  key: string;
  type: FieldType;
  /** It also takes `null`. */
  nullable: boolean;
  default: unknown;
  /** What the thing says itself, and a save would hold. Its art's shape is no part of that. */
  value: unknown;
}

const PLAIN_TYPES = new Map<Check<unknown>, FieldType>([
  [checkBoolean, { is: 'boolean' }],
  [checkColor, { is: 'color' }],
  [checkName, { is: 'text' }],
  [checkText, { is: 'text' }],
  [checkNumber, { is: 'number', min: -Infinity, max: Infinity }],
  [checkPositive, { is: 'number', min: 0, max: Infinity }],
]);

/** The fields of a thing, from the tables that its checks and the file's schema follow. For forms. */
export function describeFields(thing: FieldOwner): FieldDescription[] {
  const { keys, checks, defaults } = tableOf(thing) as Fields<Record<string, unknown>>;
  const values = valuesOf(thing) as typeof defaults;
  return keys.map((key) => ({
    key,
    type: typeOf(checks[key]),
    nullable: checks[key].rule?.is === 'nullable',
    default: defaults[key],
    // An entity must know when its data is handed out.
    value: key === 'data' && thing instanceof Entity ? thing.data : values[key],
  }));
}

function tableOf(thing: FieldOwner): unknown {
  if (thing instanceof Entity) return ENTITY_FIELDS;
  if (thing instanceof Layer) return LAYER_FIELDS;
  if (thing instanceof Light) return LIGHT_FIELDS;
  if (thing instanceof Line) return LINE_FIELDS;
  if (thing instanceof SceneText) return SCENE_TEXT_FIELDS;
  if (thing instanceof Scene) return SCENE_FIELDS;
  if (thing && 'terrain' in thing) return CELL_FIELDS;
  if (thing?.tiles?.get(thing.id)) return TILE_FIELDS;
  throw unexpected('thing', 'a scene, or something in one that has fields', thing);
}

function valuesOf(thing: FieldOwner): unknown {
  if (thing instanceof Scene) return thing;
  if ('terrain' in thing) return thing.terrain.get(thing.x, thing.y);
  return 'tiles' in thing ? thing.tiles.kinds[thing.id - 1].own : thing.settings;
}

function typeOf(check: Check<unknown>): FieldType {
  if (check === checkMaterial) return materialType();
  const { rule } = check;
  switch (rule?.is) {
    case 'nullable':
      return typeOf(rule.of);
    case 'number':
    case 'positive':
      return { is: 'number', min: rule.min, max: rule.max };
    case 'integer':
      return { is: 'integer', min: rule.min, max: rule.max };
    case 'choice':
      return { is: 'choice', choices: rule.choices };
    case 'table':
      return { is: 'table', of: typeOf(rule.of) };
    case 'tuple':
      return rule.of.every((item) => typeOf(item).is === 'number')
        ? { is: 'numbers', min: rule.min, max: rule.of.length }
        : { is: 'json' };
    default:
      return PLAIN_TYPES.get(check) ?? { is: 'json' };
  }
}

function materialType(): FieldType {
  const all = [...materialDefinitions().values()].map(
    ({ name, checks, options }) =>
      [
        name,
        Object.keys(checks).map((key) => ({
          key,
          type: typeOf(checks[key]),
          default: options.uniforms[key],
        })),
      ] as const,
  );
  return { is: 'material', materials: Object.fromEntries(all) };
}
