import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { json } from 'node:stream/consumers';
import sirv from 'sirv';
import { globSync } from 'tinyglobby';
import { onTestFinished } from 'vitest';
import { tempFolder } from './folders.js';
import { serve } from './pages.js';
import { ROOT } from './project.js';

export interface OtherBrowser {
  name: string;
  command: string;
  flags: string[];
  /** Firefox's preferences to turn on. */
  preferences?: string[];
}

export const FIREFOX: OtherBrowser = {
  name: 'Firefox',
  command: 'firefox-esr',
  flags: ['--profile', '.'],
  preferences: ['webgl.force-enabled'],
};

export const WEBKIT: OtherBrowser = {
  name: 'WebKit',
  command:
    globSync('/usr/lib/*/webkit2gtk-4.?/MiniBrowser', { absolute: true })[0] ?? 'MiniBrowser',
  flags: [],
};

/** In CI a missing browser is a failure. */
export function canRun({ command }: OtherBrowser): boolean {
  const isInstalled = (program: string) => spawnSync('which', [program]).status === 0;
  return Boolean(process.env.CI) || [command, 'Xvfb'].every(isInstalled);
}

/** Opens a page beside `script.js` and the checkout's files. Gives the JSON that it posts to `result`. */
export async function resultIn(browser: OtherBrowser, page: string, script: string): Promise<any> {
  let resolve!: (value: unknown) => void;
  const result = new Promise((done) => (resolve = done));
  const files = sirv(ROOT, { dev: true });
  const address = await serve((request, response) => {
    if (request.url === '/') response.setHeader('Content-Type', 'text/html').end(page);
    else if (request.url === '/script.js') response.end(script);
    else if (request.url === '/result') resolve(json(request).finally(() => response.end()));
    else files(request, response);
  });
  const { command, flags, preferences = [] } = browser;
  const lines = preferences.map((name) => `user_pref("${name}", true);`);
  const home = tempFolder({ 'user.js': lines.join('\n') });
  const env = { ...process.env, DISPLAY: await startDisplay(), HOME: home };
  stopAfterTest(spawn(command, [...flags, address], { stdio: 'ignore', cwd: home, env }));
  return result;
}

/** These browsers have no WebGL on a machine with no display. */
async function startDisplay(): Promise<string> {
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  stopAfterTest(server);
  const [number] = await once(server.stdout, 'data');
  return `:${parseInt(number)}`;
}

function stopAfterTest(child: ChildProcess): void {
  onTestFinished(async () => {
    if (child.kill()) await once(child, 'exit');
  });
}
