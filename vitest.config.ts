import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { BROWSER_FLAGS, findBrowser } from './src/tools/testing/find-browser.js';
import { BUILT, builtSource } from './test/support/build.js';
import { chooseDriver } from './test/support/drivers/choose.js';

const driver = await chooseDriver();
const withDriver = (setup: string): string[] => (driver ? [`test/support/drivers/${setup}`] : []);

const inBrowser = 'test/**/*.browser.test.{ts,tsx}';
const installed = 'test/{package,examples}/**/*.test.ts';
const ignored = '**/node_modules/**';

// Limits for a hang, not for speed: WebGL runs on the CPU here, perhaps on a busy machine.
const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

// Loading the source anew for each file would take a tenth of the run.
const inNode = {
  ...timeouts,
  isolate: false,
  setupFiles: ['test/support/setup.ts', ...withDriver('node-setup.ts')],
};

export default defineConfig({
  test: {
    // The default leaves a core idle, which on a small CI machine is half of them.
    maxWorkers: '100%',
    // The source is built once, so a second run would not see a change to it.
    watch: false,
    globalSetup: 'test/support/build.ts',
    provide: { driver },
    projects: [
      {
        extends: './vite.config.ts',
        plugins: [builtSource],
        test: {
          ...inNode,
          name: 'node',
          include: ['test/**/*.test.{ts,tsx}'],
          exclude: [inBrowser, installed, ignored],
          provide: { command: `${BUILT}/tools/cli/main.js` },
        },
      },
      {
        extends: './vite.config.ts',
        test: {
          ...timeouts,
          name: 'browser',
          include: [inBrowser],
          setupFiles: withDriver('browser-setup.ts'),
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            viewport: { width: 1280, height: 720 },
            instances: [{ browser: 'chromium' }],
            provider: playwright({
              launchOptions: { executablePath: await findBrowser(), args: BROWSER_FLAGS },
            }),
          },
        },
      },
      {
        extends: './vite.config.ts',
        plugins: [builtSource],
        test: {
          ...inNode,
          // Projects start in the order of their names, and this has the longest test.
          name: 'installed',
          include: [installed],
          globalSetup: 'test/support/install-package.ts',
        },
      },
    ],
  },
});
