// With `WEBGL` set, for the tests in Node that draw in the testing kit's page.
import { afterEach, beforeEach, expect, inject } from 'vitest';
import { withPage } from '../../../src/tools/testing/browser.js';

/** What the script defines in the page. */
declare const Dimetric: typeof import('./page.js');

const { default: script } = await import('./page.js?script');

// A test that fails may close the browser, so the next one has a new page.
beforeEach(() =>
  withPage(async (page) => {
    if (await page.evaluate(() => typeof Dimetric === 'undefined')) {
      await page.addScriptTag({ content: script });
    }
    await page.evaluate((driver) => Dimetric.useDriver(driver), inject('driver')!);
  }),
);

afterEach(async () => {
  const breaches = await withPage((page) =>
    page.evaluate(() => (typeof Dimetric === 'undefined' ? null : Dimetric.takeBreaches())),
  );
  expect(breaches, 'limits that were passed, or null if the page was replaced').toEqual([]);
});
