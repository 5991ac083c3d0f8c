import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { buildPackage } from './build.js';
import { run, type Outcome, type RunOptions } from './project.js';

let built: Promise<string> | undefined;

afterAll(async () => built && rmSync(await built, { recursive: true }));

/** The command's script, built from the current source once for each test file. */
export async function commandPath(): Promise<string> {
  built ??= buildPackage('cli');
  return join(await built, 'cli/main.js');
}

/** Runs `dimetric` as a process of its own. */
export async function dimetric(args: string[], options?: RunOptions): Promise<Outcome> {
  return run(process.execPath, [await commandPath(), ...args], options);
}
