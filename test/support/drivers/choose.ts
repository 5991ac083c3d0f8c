import { join } from 'node:path';
import { findBrowser } from '../../../src/tools/testing/find-browser.js';
import type { Driver } from './page.js';

declare module 'vitest' {
  interface ProvidedContext {
    driver: Driver | undefined;
  }
}

/** Reads the variable `WEBGL`. For llvmpipe, it makes every browser start through a script. */
export async function chooseDriver(): Promise<Driver | undefined> {
  const driver = process.env.WEBGL || undefined;
  if (driver !== undefined && driver !== 'llvmpipe' && driver !== 'least') {
    throw new Error(`WEBGL is "${driver}"; expected "llvmpipe" or "least"`);
  }
  if (driver === 'llvmpipe') {
    process.env.REAL_CHROME_PATH ??= await findBrowser();
    process.env.CHROME_PATH = join(import.meta.dirname, 'llvmpipe.sh');
  }
  return driver;
}
