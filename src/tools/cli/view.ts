import { createHash } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import open from 'open';
import type { Turn } from '../../math/turn.js';
import { withNearbyProject } from '../testing/tiled-project.js';
import { addInput } from './input.js';
import { MapWatcher } from './map-watcher.js';
import { parseNumber, turnOption } from './options.js';
import { tiledOptions } from './tiled-options.js';
import { ViewServer } from './view-server.js';

function parsePort(text: string): number {
  const port = parseNumber(text);
  if (Number.isInteger(port) && port >= 0 && port <= 65_535) return port;
  throw new InvalidArgumentError('Expected a whole number up to 65535.');
}

/** The same for a file every time, so that a page left open finds the command again. */
function usualPortOf(file: string): number {
  return 20_000 + (createHash('sha256').update(resolve(file)).digest().readUInt32BE() % 10_000);
}

export function addViewCommand(program: Command): void {
  const command = program
    .command('view')
    .description('open a viewer that reloads when the file is saved')
    .option(
      '--port <number>',
      'the port on 127.0.0.1; 0 takes any free one (default: one for each file)',
      parsePort,
    )
    .addOption(turnOption())
    .option('--no-open', 'only print the address');
  addInput(command).action(
    async (file: string, flags: { port?: number; open: boolean; turn: Turn }) => {
      const { default: script } = await import('./page/viewer.js?script');
      const server = new ViewServer(script);
      const tiled = await withNearbyProject(file, await tiledOptions(flags as object));
      const watcher = new MapWatcher(
        { file, title: basename(file), tiled, turn: flags.turn },
        server,
      );
      await watcher.load();
      const address = await (flags.port === undefined
        ? server.listen(usualPortOf(file)).catch(() => server.listen(0))
        : server.listen(flags.port));
      watcher.watch();
      console.log(address);
      console.error('Press Ctrl+C to stop.');
      if (flags.open && process.stdout.isTTY) await open(address);
    },
  );
}
