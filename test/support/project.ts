import { execFile } from 'node:child_process';
import { join } from 'node:path';

/** The top of the checkout. */
export const ROOT = join(import.meta.dirname, '../..');

export interface Outcome {
  status: number;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  cwd?: string;
  /** Added to the environment; `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
}

/** Runs a program to its end, whatever its exit status. */
export function run(program: string, args: string[], options: RunOptions = {}): Promise<Outcome> {
  const settings = { cwd: options.cwd ?? ROOT, env: { ...process.env, ...options.env } };
  return new Promise((resolve, reject) => {
    execFile(program, args, { ...settings, maxBuffer: Infinity }, (error, stdout, stderr) => {
      const status = error ? error.code : 0;
      if (typeof status === 'number') resolve({ status, stdout, stderr });
      else reject(error);
    });
  });
}

/** Runs a program that must succeed, and gives its standard output. */
export async function mustRun(
  program: string,
  args: string[],
  options?: RunOptions,
): Promise<string> {
  const { status, stdout, stderr } = await run(program, args, options);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout;
}
