import type { Command } from 'commander';
import { turnWarnings } from '../../geometry/pieces/turn-warnings.js';
import type { Turn } from '../../math/turn.js';
import type { Scene } from '../../scene/scene.js';
import { loadScene } from '../testing/load.js';
import { addTiledOptions, tiledOptions, type TiledFlags } from './tiled-options.js';

/** Gives a command its `<file>`, and the options for a Tiled map. */
export function addInput(command: Command): Command {
  return addTiledOptions(command.argument('<file>', 'a scene file, or a Tiled map or world'));
}

/** Loads the file with its art, and prints its warnings, with those of the turn that is asked for. */
export async function loadInput(file: string, flags: TiledFlags & { turn?: Turn }): Promise<Scene> {
  const scene = await loadScene(file, { tiled: await tiledOptions(flags) });
  const warnings = [...scene.warnings, ...turnWarnings(scene, flags.turn ?? 0)];
  for (const warning of warnings) console.error(`dimetric: warning: ${file}: ${warning}`);
  return scene;
}
