import type { MaterialDefinition, MaterialValue } from './definition.js';
import { materialDefinitions } from './registry.js';
import type { Material } from './registry.js';

/** A material with its definition, and all its values. */
export interface MaterialUse {
  readonly definition: MaterialDefinition;
  readonly values: Readonly<Record<string, MaterialValue>>;
  /** How far it moves art, as a share of the art's height. */
  readonly reach: number;
}

const uses = new WeakMap<Material, MaterialUse>();

export function useOf(material: Material): MaterialUse {
  const definition = materialDefinitions().get(material.name)!;
  const known = uses.get(material);
  if (known?.definition === definition) return known;
  const { uniforms, reach, shift } = definition.options;
  const values = { ...uniforms };
  for (const key of Object.keys(uniforms)) {
    // Its definition may have been replaced since it was checked.
    if (kindOf(material[key]) === kindOf(uniforms[key])) values[key] = material[key];
  }
  const share = Math.abs(typeof reach === 'string' ? (values[reach] as number) : reach);
  const use = { definition, values, reach: shift === '' ? 0 : share };
  uses.set(material, use);
  return use;
}

function kindOf(value: MaterialValue | undefined): string | number {
  return typeof value === 'object' ? value.length : typeof value;
}
