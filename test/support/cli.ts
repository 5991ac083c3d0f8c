import { inject } from 'vitest';
import { run, type Outcome, type RunOptions } from './project.js';

declare module 'vitest' {
  interface ProvidedContext {
    command: string;
  }
}

/** The command's script, built from the current source. */
export const COMMAND = inject('command');

/** Runs `dimetric` as a process of its own. */
export function dimetric(args: string[], options?: RunOptions): Promise<Outcome> {
  return run(process.execPath, [COMMAND, ...args], options);
}
