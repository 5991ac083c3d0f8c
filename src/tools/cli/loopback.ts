import { createHash } from 'node:crypto';
import { once } from 'node:events';
import type { IncomingMessage, Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InvalidArgumentError, type Command } from 'commander';
import open from 'open';
import { InputError } from '../../formats/input-error.js';
import { parseNumber } from './options.js';

export interface PageFlags {
  port?: number;
  open: boolean;
}

/** The options of a command that serves a page. */
export function addPageOptions(command: Command): Command {
  return command
    .option(
      '--port <number>',
      'the port on 127.0.0.1; 0 takes any free one (default: one for each file)',
      parsePort,
    )
    .option('--no-open', 'only print the address');
}

/** Listens on loopback, prints the address and opens it. `subject` decides the default port. */
export async function servePage(server: Server, subject: string, flags: PageFlags): Promise<void> {
  const address = await (flags.port === undefined
    ? listen(server, usualPortOf(subject)).catch(() => listen(server, 0))
    : listen(server, flags.port));
  console.log(address);
  console.error('Press Ctrl+C to stop.');
  if (flags.open && process.stdout.isTTY) await open(address);
}

/** Another site's page could otherwise be answered, by pointing its own name at loopback. */
export function isForLoopback(request: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? '');
}

function parsePort(text: string): number {
  const port = parseNumber(text);
  if (Number.isInteger(port) && port >= 0 && port <= 65_535) return port;
  throw new InvalidArgumentError('Expected a whole number up to 65535.');
}

/** The same every time, so that a page left open finds the command again. */
function usualPortOf(subject: string): number {
  return 20_000 + (createHash('sha256').update(subject).digest().readUInt32BE() % 10_000);
}

async function listen(server: Server, port: number): Promise<string> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const reason = `cannot listen on port ${port} (${code}); choose another`;
    throw new InputError(reason, { place: '--port' }, { cause });
  }
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
