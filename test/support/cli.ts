import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll } from 'vitest';
import { ROOT, run, type Outcome, type RunOptions } from './project.js';

// Inside node_modules, so that the built command finds its dependencies.
const BUILDS = join(ROOT, 'node_modules/.cache');
let outDir: string | undefined;
let built: Promise<string> | undefined;

afterAll(() => outDir && rmSync(outDir, { recursive: true }));

async function buildCommand(): Promise<string> {
  mkdirSync(BUILDS, { recursive: true });
  outDir = mkdtempSync(join(BUILDS, 'dimetric-cli-'));
  await build({ root: ROOT, mode: 'cli', logLevel: 'warn', build: { outDir } });
  writeFileSync(join(outDir, 'package.json'), '{ "type": "module" }');
  return join(outDir, 'cli/main.js');
}

/** The command's script, built from the current source once for each test file. */
export function commandPath(): Promise<string> {
  return (built ??= buildCommand());
}

/** Runs `dimetric` as a process of its own. */
export async function dimetric(args: string[], options?: RunOptions): Promise<Outcome> {
  return run(process.execPath, [await commandPath(), ...args], options);
}
