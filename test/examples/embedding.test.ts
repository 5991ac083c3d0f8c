import type { IsoView } from 'dimetric';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { openExample } from '../support/examples.js';
import { pixelsOf } from '../support/pages.js';

declare const view: IsoView;

const soon = { timeout: 60_000 };
const statusOf = (page: Page) => page.locator('#status').textContent();

/** The page's text has up to 256 greys. The rest is the village's art. */
async function untilTheVillageShows(page: Page) {
  await expect.poll(async () => new Set(await pixelsOf(page)).size, soon).toBeGreaterThan(600);
}

/** Where an entity's middle is on the page. */
const placeOf = (page: Page, id: string) =>
  page.evaluate((id) => {
    const view = document.querySelector('iso-view')!.view!;
    const { x, y, z } = view.scene.get(id)!;
    const point = view.camera.gridToViewport({ x, y, z: z + 1 });
    const { left, top } = view.canvas.getBoundingClientRect();
    return [left + point.x, top + point.y] as const;
  }, id);

test('one tag and a plain script give a map that can be clicked', async () => {
  const page = await openExample('element');
  await untilTheVillageShows(page);
  await page.mouse.click(...(await placeOf(page, 'lighthouse')));
  expect(await statusOf(page)).toBe('That is lighthouse.');
  expect(await page.getByText('Lighthouse', { exact: true }).isVisible()).toBe(true);
});

test('on a canvas, the bridge is marked under the pointer, and a drag with Shift selects', async () => {
  const page = await openExample('canvas');
  await untilTheVillageShows(page);
  const [x, y] = await page.evaluate(() => {
    const point = view.camera.gridToViewport([19.5, 7.3, 5]);
    const { left, top } = view.canvas.getBoundingClientRect();
    return [left + point.x, top + point.y];
  });
  const blueOfDeck = async () =>
    ((await pixelsOf(page, { x, y, width: 1, height: 1 }))[0] >> 16) & 255;
  const plain = await blueOfDeck();
  await page.mouse.move(x, y);
  // The mark has no blue, and is half opaque.
  await expect.poll(blueOfDeck, soon).toSatisfy((blue: number) => Math.abs(blue - plain / 2) <= 2);
  expect(plain).toBeGreaterThan(50);

  await page.keyboard.down('Shift');
  await page.mouse.move(250, 120);
  await page.mouse.down();
  await page.mouse.move(550, 330, { steps: 3 });
  expect(await page.locator('#band').boundingBox()).toEqual({
    x: 250,
    y: 120,
    width: 300,
    height: 210,
  });
  await page.mouse.up();
  expect(await page.locator('#band').isVisible()).toBe(false);
  expect(parseInt((await statusOf(page))!)).toBeGreaterThan(8);
});

test('in a three.js scene, the lit robot is drawn, and a Raycaster finds it and the art', async () => {
  const page = await openExample('three');
  await untilTheVillageShows(page);
  const isPink = (pixel: number) => (pixel & 255) > 150 && ((pixel >> 8) & 255) < 70;
  await expect
    .poll(async () => (await pixelsOf(page)).filter(isPink).length, soon)
    .toBeGreaterThan(100);
  const clickAt = async (x: number, y: number) => {
    await page.locator('canvas').click({ position: { x, y } });
    return statusOf(page);
  };
  await expect.poll(() => clickAt(384, 222), soon).toBe('That is the robot.');
  await expect.poll(() => clickAt(300, 300), soon).toBe('That is the ground.');

  await page.setViewportSize({ width: 360, height: 640 });
  await expect.poll(() => clickAt(164, 222), soon).toBe('That is the robot.');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('React, in strict mode, feeds 2,000 people and hears of a click', async () => {
  const page = await openExample('react');
  const { x, y, width, height } = (await page.locator('canvas').boundingBox())!;
  // In a low window the page scrolls, and takes the plain wheel. So the hint is above the map.
  expect((await page.getByText('Ctrl and the wheel').boundingBox())!.y).toBeLessThan(y);
  // The diagonal of the floor runs down the middle, through six rooms full of people.
  let tries = 0;
  await expect
    .poll(async () => {
      await page.mouse.click(x + width / 2 + 3, y + height * (0.2 + ((0.017 * tries++) % 0.6)));
      return statusOf(page);
    }, soon)
    .toMatch(/^Following person \d+\.$/);
  const name = page.getByText(/^person \d+$/);
  await name.waitFor();
  const first = await name.boundingBox();
  await expect.poll(() => name.boundingBox(), soon).not.toEqual(first);
});
