import { checkTileRef } from '../../../src/scene/cells/tile-fields.js';
import { checkData } from '../../../src/scene/fields/data.js';
import { checkPair, checkPosition, checkSize } from '../../../src/scene/fields/kinds.js';
import { BUILT_IN } from '../../../src/scene/materials/built-in.js';
import { checkMaterial } from '../../../src/scene/materials/registry.js';
import { checkCellAxis } from '../../../src/formats/scene-file/cell-tables.js';
import { FILE_CHECKS } from '../../../src/formats/scene-file/layout.js';
import { checkBoolean, checkName, checkNumber } from '../../../src/math/checks.js';
import { checkPositive, checkText } from '../../../src/math/checks.js';
import { checkColor } from '../../../src/math/color.js';
import type { Check, Rule } from '../../../src/math/rules.js';

/** Checks that are written by hand, and so carry no rule. */
const PLAIN = new Map<Check<unknown>, object>([
  [checkBoolean, { type: 'boolean' }],
  [checkText, { type: 'string' }],
  [checkName, { type: 'string', minLength: 1 }],
  [checkNumber, { type: 'number', minimum: -1e9, maximum: 1e9 }],
  [checkPositive, { type: 'number', exclusiveMinimum: 0, maximum: 1e9 }],
  [checkData, {}],
  [
    checkMaterial,
    {
      type: 'object',
      properties: { name: { type: 'string', minLength: 1, examples: Object.keys(BUILT_IN) } },
      patternProperties: {
        '^(?!name$)': { type: ['number', 'string', 'array'], items: { type: 'number' } },
      },
      required: ['name'],
    },
  ],
  [
    checkColor,
    {
      type: 'string',
      pattern:
        '^(#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})|[a-zA-Z]+|([rR][gG][bB]|[hH][sS][lL])[aA]?\\(.*\\))$',
    },
  ],
  [
    checkTileRef,
    {
      anyOf: [
        { type: 'integer', minimum: 0, maximum: 0xffffffff },
        { type: 'string', minLength: 1 },
      ],
    },
  ],
]);

/** Checks that many keys share. Each is written once, under `definitions`. */
const SHARED = new Map<Check<unknown>, [name: string, description?: string]>([
  [checkName, ['name']],
  [checkNumber, ['number']],
  [checkColor, ['color', '#rgb, #rgba, #rrggbb, #rrggbbaa, rgb(), hsl() or a CSS name.']],
  [checkPair, ['pair']],
  [checkCellAxis, ['coordinate']],
  [checkPosition, ['position', 'A grid point; for an entity, the centre of its bottom face.']],
  [checkSize, ['size', 'Width and length in cells, and height in levels.']],
  [checkData, ['data', 'Any JSON. It is kept on saving, and returned with hits.']],
  [
    checkMaterial,
    ['material', 'One that is built in or that the program defines, and its values.'],
  ],
  [checkTileRef, ['tileRef', 'A place in tiles, counted from 1, or the name of some art.']],
]);

function schemaOf(check: Check<unknown>): object {
  const name = SHARED.get(check)?.[0];
  return name ? { $ref: `#/definitions/${name}` } : spellOut(check);
}

function spellOut(check: Check<unknown>): object {
  const schema = check.rule ? fromRule(check.rule) : PLAIN.get(check);
  if (schema) return schema;
  throw new Error(`${check.name || String(check)} has no rule: build it from src/math/rules.ts`);
}

function fromRule(rule: Rule): object {
  switch (rule.is) {
    case 'number':
    case 'integer':
      return { type: rule.is, minimum: rule.min, maximum: rule.max };
    case 'positive':
      return { type: 'number', exclusiveMinimum: 0, maximum: rule.max };
    case 'choice':
      return { enum: rule.choices };
    case 'nullable':
      return { anyOf: [schemaOf(rule.of), { type: 'null' }] };
    case 'either':
      return { anyOf: [schemaOf(rule.one), schemaOf(rule.list)] };
    case 'list':
      return { type: 'array', items: schemaOf(rule.of), ...lengths(rule.min, rule.max) };
    case 'tuple': {
      const items = new Set(rule.of).size === 1 ? schemaOf(rule.of[0]) : rule.of.map(schemaOf);
      return { type: 'array', items, ...lengths(rule.min, rule.of.length) };
    }
    case 'table':
      return { type: 'object', additionalProperties: schemaOf(rule.of) };
    case 'record': {
      const properties = Object.entries(rule.of).map(([key, check]) => {
        const usual = Reflect.get(rule.defaults ?? {}, key) ?? null;
        return [key, { ...schemaOf(check), ...(usual !== null && { default: usual }) }];
      });
      return {
        type: 'object',
        properties: Object.fromEntries(properties),
        ...(rule.required?.length && { required: rule.required }),
      };
    }
  }
}

function lengths(min: number, max: number): object {
  return { ...(min > 0 && { minItems: min }), ...(max < Infinity && { maxItems: max }) };
}

/** The JSON Schema of a scene file, as the checks of its fields give it. */
export function sceneSchema(): object {
  const definitions = [...SHARED].map(([check, [name, description]]) => [
    name,
    { ...(description && { description }), ...spellOut(check) },
  ]);
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Dimetric scene, version 1',
    description:
      'scene-format.md says what each key means. Unknown keys are allowed: the reader warns of them and keeps them.',
    ...fromRule({ is: 'record', of: FILE_CHECKS, required: ['version'] }),
    definitions: Object.fromEntries(definitions),
  };
}
