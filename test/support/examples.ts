import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { inject } from 'vitest';
import projectConfig from '../../vite.config.js';
import { bundlePage, openPage, serveFolders } from './pages.js';
import { afterFile } from './per-file.js';
import { ROOT } from './project.js';

const urls = new Map<string, Promise<string>>();

async function buildExample(name: string): Promise<string> {
  afterFile(() => urls.delete(name));
  const fromSource = Boolean(process.env.EXAMPLES_FROM_SOURCE);
  const root = fromSource ? ROOT : inject('installation').project;
  const page = `docs/examples/${name}/index.html`;
  const config = fromSource ? projectConfig({ command: 'build', mode: 'production' }) : {};
  const outDir = await bundlePage(root, page, { resolve: config.resolve, plugins: config.plugins });
  if (fromSource) cpSync(join(outDir, 'iso-view.js'), join(outDir, 'dist/iso-view.js'));
  return `${await serveFolders(outDir, root)}/${page}`;
}

/**
 * Builds `docs/examples/<name>` against the packed library, serves it and gives its address.
 * `EXAMPLES_FROM_SOURCE=1` builds it against `src` instead, which is quicker while working on one.
 */
export function exampleUrl(name: string): Promise<string> {
  if (!urls.has(name)) urls.set(name, buildExample(name));
  return urls.get(name)!;
}

export async function openExample(name: string, options?: BrowserContextOptions): Promise<Page> {
  return openPage(await exampleUrl(name), options);
}
