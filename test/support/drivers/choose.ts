import { join } from 'node:path';
import { findBrowser } from '../../../src/tools/testing/find-browser.js';
import type { Driver } from './page.js';

declare module 'vitest' {
  interface ProvidedContext {
    driver: Driver | undefined;
  }
}

/** Reads the variable `WEBGL`. For llvmpipe or a GPU, it makes every browser start through a script. */
export async function chooseDriver(): Promise<Driver | undefined> {
  const driver = process.env.WEBGL;
  if (!driver) return undefined;
  if (driver !== 'gpu' && driver !== 'llvmpipe' && driver !== 'least') {
    throw new Error(`WEBGL is "${driver}"; expected "gpu", "llvmpipe" or "least"`);
  }
  if (driver !== 'least') {
    process.env.REAL_CHROME_PATH ??= await findBrowser();
    process.env.CHROME_PATH = join(import.meta.dirname, `${driver}.sh`);
  }
  return driver;
}
