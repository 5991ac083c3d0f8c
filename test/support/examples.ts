import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { build, mergeConfig, type InlineConfig } from 'vite';
import { inject } from 'vitest';
import projectConfig from '../../vite.config.js';
import { openPage, serveFolders } from './pages.js';
import { afterFile } from './per-file.js';
import { ROOT } from './project.js';

const urls = new Map<string, Promise<string>>();

async function buildExample(name: string): Promise<string> {
  const outDir = mkdtempSync(join(tmpdir(), 'dimetric-example-'));
  afterFile(() => {
    urls.delete(name);
    rmSync(outDir, { recursive: true });
  });
  const fromSource = Boolean(process.env.EXAMPLES_FROM_SOURCE);
  const root = fromSource ? ROOT : inject('installation').project;
  const page = `docs/examples/${name}/index.html`;
  const config: InlineConfig = {
    root,
    configFile: false,
    logLevel: 'error',
    build: {
      outDir,
      minify: false,
      rolldownOptions: { input: join(root, page) },
    },
  };
  if (fromSource) {
    const { resolve, plugins } = projectConfig({ command: 'build', mode: 'production' });
    await build(mergeConfig(config, { resolve, plugins }));
    const script = join(outDir, 'iso-view.js');
    cpSync(script, join(outDir, 'dist/iso-view.js'));
  } else {
    await build(config);
  }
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
