import { basename, resolve } from 'node:path';
import type { Command } from 'commander';
import type { Turn } from '../../math/turn.js';
import { withNearbyProject } from '../testing/tiled-project.js';
import { addInput } from './input.js';
import { addPageOptions, servePage, type PageFlags } from './loopback.js';
import { MapWatcher } from './map-watcher.js';
import { turnOption } from './options.js';
import { tiledOptions } from './tiled-options.js';
import { ViewServer } from './view-server.js';

export function addViewCommand(program: Command): void {
  const command = program
    .command('view')
    .description('open a viewer that reloads when the file is saved')
    .addOption(turnOption());
  addInput(addPageOptions(command)).action(
    async (file: string, flags: PageFlags & { turn: Turn }) => {
      const { default: script } = await import('./page/viewer.js?script');
      const viewer = new ViewServer(script);
      const tiled = await withNearbyProject(file, await tiledOptions(flags as object));
      const watcher = new MapWatcher(
        { file, title: basename(file), tiled, turn: flags.turn },
        viewer,
      );
      await watcher.load();
      await servePage(viewer.server, resolve(file), flags);
      watcher.watch();
    },
  );
}
