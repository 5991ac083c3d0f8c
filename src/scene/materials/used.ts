import type { Scene } from '../scene.js';

/** The names of the materials that a scene has, in alphabetical order. */
export function materialsIn({ entities, layers, tiles }: Scene): string[] {
  const owners = [...entities, ...layers, ...tiles.kinds];
  return [...new Set(owners.flatMap(({ settings }) => settings.material?.name ?? []))].sort();
}
