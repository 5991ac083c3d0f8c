import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContextOptions } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { COMMAND } from '../support/cli.js';
import { openPage } from '../support/pages.js';
import { User } from './user.js';

export const soon = { timeout: 60_000 };

/** The least window that the editor is made for. */
export const WINDOW = { viewport: { width: 1024, height: 600 } };

/** A level with no art and no light, which is quick to open and to draw. */
export const plainLevel = (others: object = {}) => ({
  version: 1,
  terrain: { heights: Array.from({ length: 12 }, () => Array(12).fill(2)) },
  ...others,
});

export const readLevel = (cwd: string, name = 'level.json') =>
  JSON.parse(readFileSync(join(cwd, name), 'utf8'));

/** Runs `dimetric edit` until the test ends. */
export async function startEditing(cwd: string, file = 'level.json', port = 0) {
  const args = [COMMAND, 'edit', file, '--port', `${port}`, '--no-open'];
  const server = spawn(process.execPath, args, { cwd });
  onTestFinished(() => void server.kill());
  const address = String((await once(server.stdout, 'data'))[0]).trim();
  return { address, stop: () => (server.kill(), once(server, 'exit')) };
}

export async function openEditor(address: string, options: BrowserContextOptions = {}) {
  return new User(await openPage(address, { ...WINDOW, ...options })).waitUntilReady();
}
