import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/folders.js';
import { bundledOnce, openPage, pixelsOf } from '../support/pages.js';
import { ROOT } from '../support/project.js';

const demoUrl = bundledOnce('index.html');
const soon = { timeout: 60_000 };

async function open(query: string, scene: string) {
  const page = await openPage((await demoUrl()) + query, {
    viewport: { width: 1000, height: 600 },
  });
  await page.waitForSelector(`body[data-scene="${scene}"]`);
  return page;
}

async function colorsOf(page: Page) {
  const clip = { x: 500, y: 220, width: 240, height: 200 };
  return [...new Set(await pixelsOf(page, clip))];
}

test('the village is drawn, and its depth view is grey', async () => {
  const page = await open('?paused=1', 'village');
  // Without its art, the page has a handful of colours here.
  await expect.poll(async () => (await colorsOf(page)).length, soon).toBeGreaterThan(100);
  await page.getByText('Depth', { exact: true }).click();
  const isGrey = (pixel: number) => (pixel & 0xffffff) === (pixel & 255) * 0x010101;
  await expect.poll(async () => (await colorsOf(page)).every(isGrey), soon).toBe(true);
  expect(page.url()).toContain('depth=1');
});

test("under `npm start`, the village's slider opens the village that is made for light", async () => {
  const page = await openPage('/?paused=1', { viewport: { width: 360, height: 420 } });
  await page.waitForSelector('body[data-scene="village"]');
  const green = async () => {
    const pixels = await pixelsOf(page, { x: 130, y: 200, width: 100, height: 50 });
    return pixels.reduce((sum, pixel) => sum + ((pixel >> 8) & 255), 0) / pixels.length;
  };
  await expect.poll(green, soon).toBeGreaterThan(120);
  await page.getByLabel('Time of day').fill('1');
  await page.waitForSelector('body[data-scene="night"]');
  await expect.poll(green, soon).toSatisfy((mean: number) => mean > 45 && mean < 100);
  expect(page.url()).toContain('paused=1');
});

test.each([
  ['long-wall', 'zbuffer'],
  ['crate', 'zbuffer'],
  ['cycle', 'zbuffer'],
  ['bridge', 'zbuffer'],
  ['glass', 'exact'],
])('%s has wrong pixels in tuple mode, and none in %s', async (name, rightMode) => {
  const page = await open(`?scene=${name}`, name);
  const count = () => page.locator('#count').textContent();
  await expect.poll(count, soon).toMatch(/^[1-9][\d,]* /);
  await expect.poll(() => page.locator('#faults').textContent(), soon).toContain(' over ');
  await page.locator('#modes').getByText(rightMode).click();
  await expect
    .poll(() => page.locator('#faults').textContent(), soon)
    .toBe(`Here ${rightMode} equals the reference picture.`);
});

test('a folder that is dropped on the page opens, and its tiles have boxes', async () => {
  const page = await open('?scene=crate', 'crate');
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(ROOT, 'docs/examples/heights')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  }
  await page.waitForSelector('body[data-scene="hill.tmx"]');
  expect(await page.locator('#problem').textContent()).toBe('');

  await page.getByText('Boxes', { exact: true }).click();
  const inked = (canvas: HTMLCanvasElement) =>
    canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height).data.filter(Boolean)
      .length;
  await expect.poll(() => page.locator('#boxes').evaluate(inked), soon).toBeGreaterThan(10_000);
});

test('Back returns to the scene before, and a narrow window has all that a wide one has', async () => {
  const page = await open('?scene=crate&mode=frontmost', 'crate');
  await page.getByRole('link', { name: 'Three-box cycle' }).click();
  await page.waitForSelector('body[data-scene="cycle"]');
  await page.goBack();
  await page.waitForSelector('body[data-scene="crate"]');
  expect(await page.locator('#left-mode').textContent()).toBe('frontmost');

  // Half a turn puts the figure on the lid's front half, which every mode draws rightly.
  await page.locator('#modes').getByText('tuple').click();
  await page.keyboard.press('e');
  await page.getByRole('button', { name: 'Turn' }).click();
  await expect.poll(() => page.locator('#count').textContent(), soon).toBe('0 wrong pixels');
  expect(page.url()).toContain('turn=2');
  await page.getByText('Boxes', { exact: true }).click();
  await page.keyboard.press('q');
  await page.keyboard.press('q');

  // At these widths the toolbar wraps.
  for (const width of [820, 860, 375]) {
    await page.setViewportSize({ width, height: 600 });
    const [tags, modes] = await Promise.all(
      ['#tags', '#modes'].map((id) => page.locator(id).boundingBox()),
    );
    expect(tags!.y + tags!.height).toBeLessThanOrEqual(modes!.y);
    expect([modes!.x >= 0, modes!.x + modes!.width <= width]).toEqual([true, true]);
  }
  await page.locator('#faults').getByText(' over ').first().waitFor();

  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open a folder' }).click();
  await (await choosing).setFiles(tempFolder({ 'notes.txt': 'no map' }));
  await page.getByText('That folder holds no Tiled map').waitFor();
  await page.getByRole('button', { name: 'Close' }).click();
  expect(await page.locator('#trouble').isVisible()).toBe(false);
});
