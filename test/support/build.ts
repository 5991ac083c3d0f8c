import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { ROOT } from './project.js';

/** Builds the current source into a new folder, which the caller removes. `dist` is left alone. */
export async function buildPackage(mode: 'production' | 'cli'): Promise<string> {
  // Inside node_modules, so that the build finds its dependencies.
  const builds = join(ROOT, 'node_modules/.cache');
  mkdirSync(builds, { recursive: true });
  const outDir = mkdtempSync(join(builds, 'dimetric-'));
  await build({ root: ROOT, mode, logLevel: 'warn', build: { outDir } });
  writeFileSync(join(outDir, 'package.json'), '{ "type": "module" }');
  return outDir;
}
