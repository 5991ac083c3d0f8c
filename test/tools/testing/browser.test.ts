import { join } from 'node:path';
import { BrowserError, closeBrowser, colorAt, render } from 'dimetric/testing';
import { afterEach, expect, test, vi } from 'vitest';
import { withPage } from '../../../src/tools/testing/browser.js';
import { installedBrowser } from '../../../src/tools/testing/find-browser.js';
import { ROOT } from '../../support/project.js';
import { CUBE } from './samples.js';

afterEach(() => vi.unstubAllEnvs());

const currentBrowser = () => withPage(async (page) => page.context().browser()!);
const drawsAgain = async () => expect(colorAt(await render(CUBE), 0, 0)).toBe('#ff0000');

test('one browser serves every render until it is closed', async () => {
  const browser = await currentBrowser();
  await drawsAgain();
  expect(await currentBrowser()).toBe(browser);
  await closeBrowser();
  expect(browser.isConnected()).toBe(false);
});

test.runIf(installedBrowser())('the whole browser draws what the headless shell does', async () => {
  const scene = join(ROOT, 'assets/gallery/bridge.json');
  const usual = await render(scene);
  await closeBrowser();
  vi.stubEnv('CHROME_PATH', installedBrowser());
  await expect(await render(scene)).toMatchPicture(usual);
  await closeBrowser();
});

test('a lost WebGL context is an error, and the next render starts afresh', async () => {
  await withPage((page) =>
    page.evaluate(() => {
      WebGL2RenderingContext.prototype.readPixels = function (this: WebGL2RenderingContext) {
        this.getExtension('WEBGL_lose_context')!.loseContext();
      };
    }),
  );
  await expect(render(CUBE)).rejects.toThrow('the WebGL context was lost');
  await drawsAgain();
});

test('a crash between two parts of a picture is an error', async () => {
  const devtools = await withPage((page) => page.context().newCDPSession(page));
  const onProgress = () => void devtools.send('Page.crash').catch(() => undefined);
  const view = { x: 0, y: 0, width: 20_000, height: 1 };
  await expect(render(CUBE, { view, onProgress })).rejects.toThrow(BrowserError);
  await drawsAgain();
});

test('a page that never answers is given up on', async () => {
  await withPage((page) => page.evaluate('void (answer = () => new Promise(() => {}))'));
  vi.stubEnv('DIMETRIC_TIMEOUT', '0.1');
  await expect(render(CUBE)).rejects.toThrow('no answer in 0.1 s');
});

test('without a browser, the error says what to do, and the reference mode still draws', async () => {
  await closeBrowser();
  vi.stubEnv('CHROME_PATH', '/nowhere/chrome');
  await expect(render(CUBE)).rejects.toThrow('CHROME_PATH names /nowhere/chrome');
  expect(colorAt(await render(CUBE, { mode: 'reference' }), 0, 0)).toBe('#ff0000');
  vi.stubEnv('CHROME_PATH', process.execPath);
  await expect(render(CUBE)).rejects.toThrow(/would not start.*Install Chrome or Chromium/);
});

test.runIf(process.platform === 'linux')(
  'a Windows browser seen from WSL is refused, with advice',
  async () => {
    await closeBrowser();
    vi.stubEnv('CHROME_PATH', '/mnt/c/Program Files/Google/Chrome/Application/chrome.exe');
    await expect(render(CUBE)).rejects.toThrow('install one in Linux');
  },
);
