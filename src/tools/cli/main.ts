#!/usr/bin/env node
import { CommanderError } from 'commander';
import { createProgram } from './program.js';

const BAD_INPUT = 2;

// A reader such as `head` may stop listening early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`dimetric: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? undefined : BAD_INPUT);
});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    // Commander has already printed the message, the help or the version.
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else {
    const brief = error instanceof Error && !process.env.DIMETRIC_DEBUG;
    console.error('dimetric:', brief ? error.message : error);
    process.exitCode = BAD_INPUT;
  }
}
