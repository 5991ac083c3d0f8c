import type { Layer } from '../../scene/cells/layer.js';
import type { Drawable } from './drawable.js';

/** The pieces of slopes, parts, and turned or shaped tiles, once their code is here. See whole/all-code.ts. */
export const RARE: { shapes: typeof import('./rare/index.js') | null } = { shapes: null };

export function needsRareShapes(scene: Drawable, turn: number): boolean {
  const { terrain, tiles } = scene;
  const hasSlopes =
    terrain.isSloped || tiles.hasRamps || scene.hasRampEntities || scene.layers.some(asksToDrape);
  return hasSlopes || turn !== 0 || tiles.hasShapes || scene.hasParts;
}

function asksToDrape({ settings }: Layer): boolean {
  return settings.drape === true;
}
