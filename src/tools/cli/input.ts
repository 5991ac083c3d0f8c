import type { Command } from 'commander';
import type { Scene } from '../../scene/scene.js';
import { loadScene } from '../testing/load.js';
import { addTiledOptions, tiledOptions } from './tiled-options.js';

/** Gives a command its `<file>`, and the options for a Tiled map. */
export function addInput(command: Command): Command {
  return addTiledOptions(command.argument('<file>', 'a scene file or a Tiled map'));
}

/** Loads the file with its art, and prints its warnings. */
export async function loadInput(file: string, flags: object): Promise<Scene> {
  const scene = await loadScene(file, { tiled: await tiledOptions(flags) });
  for (const warning of scene.warnings) console.error(`dimetric: warning: ${file}: ${warning}`);
  return scene;
}
