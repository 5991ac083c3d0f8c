import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import type { TestProject } from 'vitest/node';
import { ROOT } from './project.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** A folder for builds, which lasts as long as the run. */
    builds: string;
  }
}

/** A new folder, which the caller removes. It is inside node_modules, so that a build finds its dependencies. */
export function folderForBuilds(): string {
  const cache = join(ROOT, 'node_modules/.cache');
  mkdirSync(cache, { recursive: true });
  return mkdtempSync(join(cache, 'dimetric-'));
}

/** Builds the current source into a new folder within `builds`. `dist` is left alone. */
export async function buildPackage(mode: 'production' | 'cli', builds: string): Promise<string> {
  const outDir = mkdtempSync(join(builds, mode));
  await build({ root: ROOT, mode, logLevel: 'error', build: { outDir } });
  writeFileSync(join(outDir, 'package.json'), '{ "type": "module" }');
  return outDir;
}

export function setup(tests: TestProject): () => void {
  const builds = folderForBuilds();
  tests.provide('builds', builds);
  return () => rmSync(builds, { recursive: true });
}
