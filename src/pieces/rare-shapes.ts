import type { Drawable } from './drawable.js';

/** The pieces of slopes and of turned tiles, once their code is here. See whole/all-code.ts. */
export const RARE: { shapes: typeof import('./rare/index.js') | null } = { shapes: null };

export function needsRareShapes(
  { terrain, tiles, hasRampEntities }: Drawable,
  turn: number,
): boolean {
  const isTurned = turn !== 0 || tiles.hasDirections;
  const slopedCells = terrain.ramps.count + terrain.slopes.grid.count;
  return isTurned || slopedCells > 0 || tiles.hasRamps || hasRampEntities;
}
