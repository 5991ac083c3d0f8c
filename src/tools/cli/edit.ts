import type { Command } from 'commander';
import { withNearbyProject } from '../testing/tiled-project.js';
import { createEditServer } from './edit-server.js';
import { EditedLevel } from './edited-level.js';
import { addPageOptions, servePage, type PageFlags } from './loopback.js';
import { addTiledOptions, tiledOptions } from './tiled-options.js';

export function addEditCommand(program: Command): void {
  const command = program
    .command('edit')
    .description('open the editor on a level')
    .argument('<file>', 'a scene file, which need not exist, or a Tiled map');
  addTiledOptions(addPageOptions(command)).action(async (file: string, flags: PageFlags) => {
    const tiled = await withNearbyProject(file, await tiledOptions(flags as object));
    const level = await EditedLevel.at(file, tiled);
    const { source, name } = await level.open();
    if (level.given !== name) {
      const opening = source === name ? `Opening ${name}, which was saved from it` : 'Saving';
      console.error(`${file} stays as it is. ${opening}${source === name ? '' : ` to ${name}`}.`);
    }
    const { default: script } = await import('./page/editor.js?script');
    await servePage(createEditServer(level, script), level.id, flags);
  });
}
