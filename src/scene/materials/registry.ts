import { checkChoice, checkName, checkObject, FieldError, show } from '../../math/checks.js';
import { unknownKey } from '../../math/keys.js';
import { BUILT_IN } from './built-in.js';
import { MaterialDefinition } from './definition.js';
import type { MaterialOptions, MaterialValue } from './definition.js';

/** A material's name, and those of its values that are not the defaults. */
export interface Material {
  readonly name: string;
  readonly [value: string]: MaterialValue;
}

const MOST_MATERIALS = 255;

let definitions: Map<string, MaterialDefinition> | undefined;
let revision = 0;

/** @internal Every material that a scene may name. */
export function materialDefinitions(): Map<string, MaterialDefinition> {
  return (definitions ??= new Map(
    Object.entries(BUILT_IN).map(([name, options], i) => [
      name,
      new MaterialDefinition(name, i + 1, options),
    ]),
  ));
}

/** @internal It rises when a definition is replaced. */
export function materialsRevision(): number {
  return revision;
}

/**
 * Makes a material that any scene may name from then on. To define a name again replaces it, from
 * the next frame that is drawn.
 */
export function defineMaterial(name: string, options: MaterialOptions): void {
  if (Object.hasOwn(BUILT_IN, checkName('name', name))) {
    throw new FieldError('name', `${show(name)} is built in; choose another`);
  }
  const all = materialDefinitions();
  const before = all.get(name);
  const id = before?.id ?? all.size + 1;
  if (id > MOST_MATERIALS) throw new RangeError(`there are ${MOST_MATERIALS} materials already`);
  const definition = new MaterialDefinition(name, id, options);
  if (JSON.stringify(definition.options) === JSON.stringify(before?.options)) return;
  all.set(name, definition);
  if (before) revision++;
}

/** @internal Those that a program has defined, as plain data. */
export function definedMaterials(): [name: string, options: MaterialOptions][] {
  const own = [...materialDefinitions()].filter(([name]) => !Object.hasOwn(BUILT_IN, name));
  return own.map(([name, { options }]) => [name, options]);
}

/** @internal The copy is frozen, since a change in place would not be drawn. */
export function checkMaterial(field: string, value: unknown): Material {
  const { name: given, ...values } = checkObject(field, value);
  const all = materialDefinitions();
  const { name, checks } = all.get(checkChoice(`${field}.name`, given, [...all.keys()]))!;
  const material: Record<string, MaterialValue> = { name };
  for (const key of Object.keys(values)) {
    if (!Object.hasOwn(checks, key)) throw unknownKey(key, ['name', ...Object.keys(checks)], field);
    if (values[key] === undefined) continue;
    material[key] = Object.freeze(checks[key](`${field}.${key}`, values[key]));
  }
  return Object.freeze(material) as Material;
}
