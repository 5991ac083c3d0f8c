import { InvalidArgumentError, type Command } from 'commander';
import open from 'open';
import { addInput } from './input.js';
import { MapWatcher } from './map-watcher.js';
import { parseNumber } from './options.js';
import { tiledOptions } from './tiled-options.js';
import { ViewServer } from './view-server.js';

function parsePort(text: string): number {
  const port = parseNumber(text);
  if (Number.isInteger(port) && port >= 0 && port <= 65_535) return port;
  throw new InvalidArgumentError('Expected a whole number up to 65535.');
}

export function addViewCommand(program: Command): void {
  const command = program
    .command('view')
    .description('open a viewer that reloads when the file is saved')
    .option('--port <number>', 'the port on 127.0.0.1; 0 takes any free one', parsePort, 0)
    .option('--no-open', 'only print the address');
  addInput(command).action(async (file: string, flags: { port: number; open: boolean }) => {
    const { default: script } = await import('./page/viewer.js?script');
    const server = new ViewServer(script);
    const watcher = new MapWatcher(file, await tiledOptions(flags as object), server);
    await watcher.load();
    const address = await server.listen(flags.port);
    watcher.watch();
    console.log(address);
    console.error('Press Ctrl+C to stop.');
    if (flags.open && process.stdout.isTTY) await open(address);
  });
}
