import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, normalizePath, type Plugin } from 'vite';
import { ROOT } from './project.js';

const SOURCE = normalizePath(join(ROOT, 'src'));

/** It is inside node_modules, so that a build there finds its dependencies, and Vitest leaves it to Node. */
export const BUILT = normalizePath(join(ROOT, `node_modules/.cache/dimetric-${process.pid}`));

/** Builds the current source into `BUILT`, and gives a function that removes it. `dist` is left alone. */
export async function buildPackage(mode: 'production' | 'modules'): Promise<() => void> {
  await build({ root: ROOT, mode, logLevel: 'error', build: { outDir: BUILT } });
  writeFileSync(join(BUILT, 'package.json'), '{ "type": "module" }');
  return () => rmSync(BUILT, { recursive: true });
}

export const setup = (): Promise<() => void> => buildPackage('modules');

/** Gives tests the built modules in place of the source, which Vitest's own loader would run more slowly. */
export const builtSource: Plugin = {
  name: 'built-source',
  enforce: 'pre',
  async resolveId(source, importer, { custom }) {
    if (custom?.toBundle) return null;
    const id = (await this.resolve(source, importer))?.id;
    if (!id?.startsWith(SOURCE) || id.startsWith(`${SOURCE}/demo`) || !/\.tsx?$/.test(id))
      return null;
    return BUILT + id.slice(SOURCE.length).replace(/tsx?$/, 'js');
  },
};
