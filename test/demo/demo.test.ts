import { cpSync } from 'node:fs';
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
  const page = await open('?scene=night&paused=1', 'village');
  expect(await page.getByLabel('Time of day').inputValue()).toBe('1');
  // Without its art, the page has a handful of colours here.
  await expect.poll(async () => (await colorsOf(page)).length, soon).toBeGreaterThan(100);
  await page.getByText('Depth', { exact: true }).click();
  const isGrey = (pixel: number) => (pixel & 0xffffff) === (pixel & 255) * 0x010101;
  await expect.poll(async () => (await colorsOf(page)).every(isGrey), soon).toBe(true);
  expect(page.url()).toContain('depth=1');
});

test('under `npm start`, the slider changes only the light, and the address keeps its time', async () => {
  const page = await openPage('/?paused=1', { viewport: { width: 360, height: 520 } });
  await page.waitForSelector('body[data-scene="village"]');
  const slider = page.getByLabel('Time of day');
  const greens = async () => {
    const pixels = await pixelsOf(page, { x: 130, y: 200, width: 100, height: 50 });
    return Array.from(pixels, (pixel) => (pixel >> 8) & 255);
  };
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
  const green = async () => mean(await greens());
  await expect.poll(green, soon).toBeGreaterThan(120);

  const noon = await greens();
  await slider.press('ArrowRight');
  expect(page.url()).toContain('scene=village&time=0.005&paused=1');
  await expect.poll(greens, soon).not.toEqual(noon);
  // A notch is a sixtieth of the way to the afternoon, whose sunlight differs by under 60/255.
  expect(mean((await greens()).map((value, i) => Math.abs(value - noon[i])))).toBeLessThan(2);
  expect(await page.locator('#title').textContent()).toBe('Village');

  await slider.fill('0.9');
  await page.getByRole('link', { name: 'Bridge' }).click();
  await page.waitForSelector('body[data-scene="bridge"]');
  await page.goBack();
  await page.waitForSelector('body[data-scene="village"]');
  expect(await slider.inputValue()).toBe('0.9');
  await expect.poll(green, soon).toSatisfy((mean: number) => mean > 45 && mean < 100);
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
  const markedSide = () =>
    page.evaluate(() => [
      document.querySelector('#marks')!.closest('.pane')!.id,
      document.querySelector('#count')!.previousElementSibling!.id,
    ]);
  expect(await markedSide()).toEqual(['left', 'left-mode']);
  await page.locator('#modes').getByText(rightMode).click();
  await expect
    .poll(() => page.locator('#faults').textContent(), soon)
    .toBe(`Here ${rightMode} equals the reference picture.`);
  expect(await markedSide()).toEqual(['right', 'right-mode']);
});

test('a dropped folder opens its first good map, which has boxes, and is asked for again', async () => {
  const page = await open('?scene=crate', 'crate');
  const folder = tempFolder({ 'a-hexagons.tmx': '<map orientation="hexagonal"/>' });
  cpSync(join(ROOT, 'docs/examples/heights'), folder, { recursive: true });
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  const drop = async () => {
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', { type, x: 200, y: 150, data });
    }
    await page.waitForSelector('body[data-scene="hill.tmx"]');
  };
  const problem = () => page.locator('#problem').textContent();
  await drop();
  expect(await problem()).toMatch(/^This is hill.tmx, .*\n.*a-hexagons.tmx/);

  expect(await page.locator('#warnings').textContent()).toBe('');
  await page.keyboard.press('e');
  expect(await page.locator('#warnings').textContent()).toMatch(/^There is no art for turn 1 /);

  await page.getByText('Boxes', { exact: true }).click();
  const inked = (canvas: HTMLCanvasElement) =>
    canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height).data.filter(Boolean)
      .length;
  await expect.poll(() => page.locator('#boxes').evaluate(inked), soon).toBeGreaterThan(10_000);

  // The village stands in meanwhile, and is quicker to draw in a small window.
  await page.setViewportSize({ width: 360, height: 300 });
  await page.reload();
  await expect.poll(problem, soon).toMatch(/^hill.tmx .* its folder again/);
  await drop();
  expect(await problem()).toBe('');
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

  await page.setViewportSize({ width: 1280, height: 800 });
  const choose = (await page.locator('#choose').boundingBox())!;
  expect(choose.y + choose.height).toBeLessThanOrEqual(800);
  await page.setViewportSize({ width: 740, height: 340 });
  const [caption, panes, tools] = await Promise.all(
    ['#caption', '#panes', '#tools'].map(async (id) => (await page.locator(id).boundingBox())!),
  );
  expect(caption.x + caption.width).toBeLessThanOrEqual(panes.x);
  for (const above of [caption, panes]) expect(above.y + above.height).toBeLessThanOrEqual(tools.y);
  expect(tools.y + tools.height).toBeLessThanOrEqual(340);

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
