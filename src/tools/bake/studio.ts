import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Route } from 'playwright-core';
import { awaitBrowser, withPage } from '../testing/browser.js';
import type { Calls } from './page/main.js';

/** Runs one of the functions in `page/main.ts` in the headless browser. */
export type Call = <Name extends keyof Calls>(
  name: Name,
  request: Parameters<Calls[Name]>[0],
) => Promise<Awaited<ReturnType<Calls[Name]>>>;

/** Defined by `page/main.ts`. */
declare const calls: Record<string, (request: unknown) => never>;

// Every request of the page is answered from here, so none reaches a network.
const HOME = 'https://bake.invalid/';
const IMPORTS = { three: '/three/build/three.module.js', 'three/addons/': '/three/examples/jsm/' };

/** The loader and its decoders come from the user's three, so that they match one another. */
function findThree(): string {
  try {
    return join(dirname(createRequire(import.meta.url).resolve('three')), '..');
  } catch (cause) {
    throw new Error('baking needs three.js: run `npm install three`', { cause });
  }
}

async function answer(route: Route, three: string): Promise<void> {
  const path = route.request().url().replace(HOME, '/');
  const contentType = 'text/javascript';
  if (path === '/') {
    const body = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
    return route.fulfill({ contentType: 'text/html', body });
  }
  if (path === '/main.js') {
    return route.fulfill({ contentType, body: (await import('./page/main.js?module')).default });
  }
  const file = /^\/three\/(.*)/.exec(path)?.[1];
  const body = file && (await readFile(join(three, file)).catch(() => undefined));
  return body ? route.fulfill({ contentType, body }) : route.abort();
}

/** Gives `job` a page of the headless browser in which models can be drawn. */
export function withStudio<T>(job: (call: Call) => Promise<T>): Promise<T> {
  const three = findThree();
  return withPage(async (shared) => {
    const page = await awaitBrowser(shared.context().browser()!.newPage());
    try {
      await page.route('**', (route) => answer(route, three));
      await awaitBrowser(page.goto(HOME));
      await awaitBrowser(page.evaluate('import("/main.js").then(() => {})'));
      return await job((name, request: unknown) =>
        awaitBrowser(page.evaluate((sent) => calls[sent.name](sent.request), { name, request })),
      );
    } finally {
      // Not awaited, since a page that hangs would never close.
      page.close().catch(() => undefined);
    }
  });
}
