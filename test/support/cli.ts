import { join } from 'node:path';
import { inject } from 'vitest';
import { buildPackage } from './build.js';
import { run, type Outcome, type RunOptions } from './project.js';

let built: Promise<string> | undefined;

/** The command's script, built from the current source once in each worker. */
export async function commandPath(): Promise<string> {
  built ??= buildPackage('cli', inject('builds'));
  return join(await built, 'cli/main.js');
}

/** Runs `dimetric` as a process of its own. */
export async function dimetric(args: string[], options?: RunOptions): Promise<Outcome> {
  return run(process.execPath, [await commandPath(), ...args], options);
}
