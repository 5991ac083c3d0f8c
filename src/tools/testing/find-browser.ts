import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { Launcher } from 'chrome-launcher';
import { linux } from 'chrome-launcher/dist/chrome-finder.js';

/** WebGL2 on the CPU: it needs no GPU, and gives the same pixels on every machine. */
export const BROWSER_FLAGS: string[] = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];

/** The headless browser is missing, would not start, or failed in the middle of a job. */
export class BrowserError extends Error {
  override readonly name: string = 'BrowserError';
}

/** `CHROME_PATH`, else an installed browser, else one that Playwright has downloaded. */
export async function findBrowser(): Promise<string | undefined> {
  const chosen = process.env.CHROME_PATH;
  if (chosen) {
    if (process.platform === 'linux' && /\.exe$/i.test(chosen)) {
      throw new BrowserError(
        `CHROME_PATH names ${chosen}, but a Windows browser cannot be driven from WSL. ` +
          'Unset it, and install one in Linux: `npx playwright-core install --with-deps chromium`.',
      );
    }
    if (existsSync(chosen)) return chosen;
    throw new BrowserError(`CHROME_PATH names ${chosen}, which does not exist`);
  }
  const installed = headlessShell() ?? installedBrowser();
  if (installed) return installed;
  const { chromium } = await import('playwright-core');
  const downloaded = chromium.executablePath();
  return existsSync(downloaded) ? downloaded : undefined;
}

/** Chromium without its windows draws the same, and starts in a fraction of the time. */
function headlessShell(): string | undefined {
  const folders = process.env.PATH?.split(delimiter).filter(isAbsolute) ?? [];
  return folders.map((folder) => join(folder, 'chromium-headless-shell')).find(existsSync);
}

export function installedBrowser(): string | undefined {
  try {
    // Under WSL the launcher would offer Windows' own, which our pipes do not reach.
    return process.platform === 'linux' ? linux()[0] : Launcher.getFirstInstallation();
  } catch {
    // On Linux, finding none is an exception.
    return undefined;
  }
}
