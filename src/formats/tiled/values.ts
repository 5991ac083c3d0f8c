import { isRecord } from '../../math/checks.js';
/** The small values that recur throughout a Tiled file. */
import { describe, type Fields } from '../fields.js';
import { InputError } from '../input-error.js';
import { resolvePath } from '../paths.js';
import type { Annotated, Pair, Properties, PropertyValue, Rgba, TiledImage } from './document.js';
import { LIMITS } from './limits.js';

/** Our properties that name a file, also if they were given the type string. */
const PATHS = ['depthMap', 'normalMap'];
const COLOR = /^#?([\da-f]{2})?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i;

/** The class of a property's value, where the file names it. */
export const classOfValue = new WeakMap<object, string>();

/** Tiled writes alpha first, and older versions leave out the `#`. */
export function readColor(fields: Fields, key: string): Rgba | undefined {
  const text = fields.string(key, '');
  if (text === '') return undefined;
  const match = COLOR.exec(text);
  if (!match) throw fields.mismatch(key, '#RRGGBB or #AARRGGBB');
  const [alpha, red, green, blue] = match.slice(1).map((hex) => parseInt(hex ?? 'ff', 16) / 255);
  return [red, green, blue, alpha];
}

/** The fields `<prefix>x` and `<prefix>y`. */
export function readPair(fields: Fields, prefix: string, fallback?: number): Pair {
  return {
    x: fields.number(`${prefix}x`, { fallback }),
    y: fields.number(`${prefix}y`, { fallback }),
  };
}

/** `base` is the path of the file that names the image, as seen from the map. */
export function readImage(fields: Fields, base = ''): TiledImage | undefined {
  const source = fields.string('image', '');
  if (source === '') return undefined;
  return {
    source: resolvePath(base, source),
    transparent: readColor(fields, 'transparentcolor'),
    at: fields.at('image'),
  };
}

/**
 * Tiles and objects keep their class under `type`, except in files from Tiled 1.9. `base` is the
 * path of the file that holds them, as seen from the map.
 */
export function readAnnotations(
  fields: Fields,
  classKey: 'class' | 'type' = 'class',
  base = '',
): Annotated {
  return {
    class: fields.string('class', '') || fields.string(classKey, ''),
    properties: readProperties(fields, 'properties', 0, base),
  };
}

function readProperties(owner: Fields, key: string, depth: number, base: string): Properties {
  // JSON from before Tiled 1.2 has a plain object here.
  if (isRecord(owner.get(key))) return readPlain(owner, owner.get(key), depth, base) as Properties;
  return Object.fromEntries(
    owner.children(key).map((entry) => {
      const name = entry.string('name');
      const isPath = PATHS.includes(name) && entry.string('type', 'string') === 'string';
      const values = isPath ? { ...entry.values, type: 'file' } : entry.values;
      return [name, readTyped(owner.within(values, `property ${describe(name)}`), depth, base)];
    }),
  );
}

function readTyped(property: Fields, depth: number, base: string): PropertyValue {
  checkDepth(property, depth);
  switch (property.string('type', 'string')) {
    case 'int':
    case 'object':
      return property.integer('value', { fallback: 0, min: -Infinity, max: Infinity });
    case 'float':
      return property.number('value', { fallback: 0, min: -Infinity, max: Infinity });
    case 'bool':
      return property.flag('value', false);
    case 'file': {
      const path = property.string('value', '');
      return path && resolvePath(base, path);
    }
    case 'list':
      return property.children('value').map((item) => readTyped(item, depth + 1, base));
    case 'class': {
      const value = readProperties(
        property,
        property.has('value') ? 'value' : 'members',
        depth + 1,
        base,
      );
      classOfValue.set(value, property.string('propertytype', property.string('propertyType', '')));
      return value;
    }
    default:
      return readPlain(property, property.get('value'), depth, base);
  }
}

function readPlain(owner: Fields, value: unknown, depth: number, base: string): PropertyValue {
  checkDepth(owner, depth);
  if (Array.isArray(value)) {
    // A list keeps its items' types even inside a class, whose other members lose theirs.
    return value.map((item) =>
      isRecord(item) && 'type' in item && 'value' in item
        ? readTyped(owner.within(item, 'item'), depth + 1, base)
        : readPlain(owner, item, depth + 1, base),
    );
  }
  if (!isRecord(value)) return (value ?? '') as string | number | boolean;
  return Object.fromEntries(
    Object.entries(value).map(([name, member]) => [
      name,
      readPlain(owner, member, depth + 1, base),
    ]),
  );
}

function checkDepth(fields: Fields, depth: number): void {
  if (depth <= LIMITS.nesting) return;
  throw new InputError(`properties nest more than ${LIMITS.nesting} deep`, {
    file: fields.file,
    place: fields.place.split(': ').slice(0, 2).join(': '),
  });
}
