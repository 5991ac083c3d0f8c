// Runs before `npm test`, so that a fresh machine needs nothing done by hand.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findBrowser } from '../../src/tools/testing/find-browser.js';

const APT =
  'apt-get update && apt-get install -y --no-install-recommends chromium chromium-headless-shell';
const PLAYWRIGHT = 'npx playwright-core install --no-shell chromium';

async function install(command: string): Promise<boolean> {
  console.error(`The tests need Chromium. Running: ${command}`);
  try {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    execSync(command, { stdio: 'inherit', env });
  } catch {
    return false;
  }
  return (await findBrowser()) !== undefined;
}

// Ubuntu has apt too, but its `chromium` is a stub for a snap, which a container cannot run.
const hasApt =
  process.getuid?.() === 0 &&
  existsSync('/usr/bin/apt-get') &&
  !existsSync('/etc/dpkg/origins/ubuntu');

if (!((await findBrowser()) || (hasApt && (await install(APT))) || (await install(PLAYWRIGHT)))) {
  console.error('Could not get a browser. Install Chrome or Chromium, or set CHROME_PATH.');
  process.exitCode = 1;
}
