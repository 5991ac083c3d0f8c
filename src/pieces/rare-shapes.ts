import type { Drawable } from './drawable.js';

/** The pieces of slopes, parts, and turned or shaped tiles, once their code is here. See whole/all-code.ts. */
export const RARE: { shapes: typeof import('./rare/index.js') | null } = { shapes: null };

export function needsRareShapes(scene: Drawable, turn: number): boolean {
  const { terrain, tiles } = scene;
  const hasSlopes =
    terrain.ramps.count + terrain.slopes.grid.count > 0 || tiles.hasRamps || scene.hasRampEntities;
  return hasSlopes || turn !== 0 || tiles.hasShapes || scene.hasParts;
}
