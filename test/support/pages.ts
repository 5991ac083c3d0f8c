import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer as createHttpServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Rect } from 'dimetric/core';
import { decodeImage } from 'dimetric/testing';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import sirv from 'sirv';
import { build, createServer, type InlineConfig } from 'vite';
import { expect, onTestFinished } from 'vitest';
import { BROWSER_FLAGS, findBrowser } from '../../src/tools/testing/find-browser.js';
import { ENTRY_ALIASES } from '../../vite.config.js';
import { afterFile, oncePerFile } from './per-file.js';
import { ROOT } from './project.js';

/** Serves on a free loopback port until the test file ends. Gives the address, without a last slash. */
export async function serve(listener: RequestListener): Promise<string> {
  const server = createHttpServer(listener).listen(0, '127.0.0.1');
  afterFile(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Serves each file from the first of the folders that has it. */
export function serveFolders(...folders: string[]): Promise<string> {
  const handlers = folders.map((folder) => sirv(folder, { dev: true }));
  return serve((request, response) => {
    const attempt = (i: number): void =>
      handlers[i](request, response, i + 1 < handlers.length ? () => attempt(i + 1) : undefined);
    attempt(0);
  });
}

/** Bundles a page of a project. Gives a folder that lasts until the test file ends. */
export async function bundlePage(
  root: string,
  page: string,
  config?: InlineConfig,
): Promise<string> {
  const outDir = mkdtempSync(join(tmpdir(), 'dimetric-page-'));
  afterFile(() => rmSync(outDir, { recursive: true }));
  const options = { outDir, minify: false, rolldownOptions: { input: join(root, page) } };
  await build({ ...config, root, configFile: false, logLevel: 'error', build: options });
  return outDir;
}

/** Gives a function for the address of a page of the checkout. Bundled, it opens several times as fast. */
export function bundledOnce(page: string): () => Promise<string> {
  return oncePerFile(async () => {
    const folder = await bundlePage(ROOT, page, { resolve: { alias: ENTRY_ALIASES } });
    return `${await serveFolders(folder, ROOT)}/${page}`;
  });
}

/** Serves the checkout as `npm start` does. */
const serveProject = oncePerFile(async () => {
  const server = await createServer({
    root: ROOT,
    appType: 'mpa',
    logLevel: 'warn',
    server: { port: 0, host: '127.0.0.1', watch: null, hmr: false },
  });
  afterFile(() => server.close());
  await server.listen();
  return server.resolvedUrls!.local[0].slice(0, -1);
});

async function launch(...flags: string[]): Promise<Browser> {
  const started = await chromium.launch({
    executablePath: await findBrowser(),
    args: [...BROWSER_FLAGS, ...flags],
  });
  afterFile(() => started.close());
  return started;
}

const plainBrowser = oncePerFile(launch);

async function newPage({ deviceScaleFactor, ...options }: BrowserContextOptions): Promise<Page> {
  if (deviceScaleFactor) {
    // An emulated pixel ratio only stretches the page, where a display's lays it out anew.
    const scale = `--force-device-scale-factor=${deviceScaleFactor}`;
    const scaled = await launch(scale, '--window-size=1000,800');
    return scaled.newPage({ ...options, viewport: null });
  }
  return (await plainBrowser()).newPage({ viewport: { width: 800, height: 600 }, ...options });
}

/**
 * Opens a page for the current test, which fails if the page throws.
 * A `url` that starts with `/` is a page of the checkout.
 */
export async function openPage(url: string, options: BrowserContextOptions = {}): Promise<Page> {
  const page = await newPage(options);
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.setDefaultTimeout(90_000);
  onTestFinished(async () => {
    await page.close();
    expect(errors, 'errors thrown in the page').toEqual([]);
  });
  await page.goto(url.startsWith('/') ? (await serveProject()) + url : url);
  return page;
}

/** A screenshot's pixels, each as 0xAABBGGRR. */
export async function pixelsOf(page: Page, clip?: Rect): Promise<Uint32Array> {
  const { data } = await decodeImage(await page.screenshot({ clip }));
  return new Uint32Array(Uint8Array.from(data).buffer);
}
