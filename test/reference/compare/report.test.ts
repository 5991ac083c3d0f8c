import { compareModes } from 'dimetric/core';
import { decodeImage, pixelAt } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { reportPage } from '../../../src/tools/testing/report.js';
import { openPage, serve } from '../../support/pages.js';
import { longWall, sceneOf, stackedGlass } from './scenes.js';

async function openReport(comparison, title = 'scene.json') {
  const html = await reportPage(comparison, title);
  const requests: string[] = [];
  const url = await serve((request, response) => {
    if (request.url !== '/favicon.ico') requests.push(request.url!);
    response.setHeader('content-type', 'text/html').end(html);
  });
  const page = await openPage(url, { viewport: { width: 1100, height: 700 } });
  /** What the browser shows in a pane at a point of screen space. */
  const shown = async (pane: string, sx: number, sy: number) => {
    const { x, y } = await page
      .locator(pane)
      .evaluate(
        (svg: SVGSVGElement, point) =>
          DOMPoint.fromPoint(point).matrixTransform(svg.getScreenCTM()!).toJSON(),
        { x: sx - comparison.view.x, y: sy - comparison.view.y },
      );
    return pixelAt(await decodeImage(await page.screenshot()), x, y).slice(0, 3);
  };
  return { page, shown, requests };
}

test('the slider uncovers either picture, and a click highlights one pair', async () => {
  const comparison = compareModes(sceneOf(longWall));
  const { page, shown, requests } = await openReport(comparison);
  await page.locator('#slider').fill(`${comparison.width}`);
  expect(await shown('#both', -58, 10)).toEqual([0, 255, 0]);
  await page.locator('#slider').fill('0');
  expect(await shown('#both', -58, 10)).toEqual([255, 0, 0]);

  const [marked, highlighted] = [
    [255, 0, 64],
    [0, 229, 255],
  ];
  expect(await shown('#difference', -58, 10)).toEqual(marked);
  const pair = page.getByRole('button', { name: /zbuffer shows A/ });
  await pair.click();
  expect(await shown('#difference', -58, 10)).toEqual(highlighted);
  await pair.click();
  expect(await shown('#difference', -58, 10)).toEqual(marked);
  expect(requests).toEqual(['/']);
});

test('what both modes draw wrongly is listed and marked, and each pair has its verdict', async () => {
  const far = stackedGlass.map(({ position: [x, y, z], ...rest }) => ({
    ...rest,
    position: [x + 6, y + 6, z],
  }));
  const { page, shown } = await openReport(compareModes(sceneOf([...longWall, ...far])));
  expect(await page.locator('button').first().textContent()).toContain('Right: zbuffer.');
  expect(await shown('#difference', 0, 184)).toEqual([255, 140, 0]);
  await page.getByRole('button', { name: /both show pane/ }).click();
  expect(await shown('#difference', 0, 184)).toEqual([0, 229, 255]);
});

test('names from the scene stay text', async () => {
  const name = `<i>"Tom" & 'Zoë'</i></script>$&`;
  const scene = sceneOf([{ ...longWall[0], id: name }, longWall[1]]);
  const { page } = await openReport(compareModes(scene), name);
  expect(await page.locator('h1').textContent()).toBe(name);
  expect(await page.locator('button b').allTextContents()).toEqual(['A', name]);
  expect(await page.locator('i').count()).toBe(0);
});

test('in a narrow window, the last of many pairs is marked and the pictures stay in view', async () => {
  const walls = Array.from({ length: 12 }, (_, i) =>
    longWall.map(({ id, position: [x, y, z], ...rest }) => ({
      ...rest,
      id: `${id} ${i}`,
      position: [x + 6 * i, y, z],
    })),
  );
  const { page } = await openReport(compareModes(sceneOf(walls.flat())));
  await page.setViewportSize({ width: 700, height: 600 });
  const last = page.getByRole('button').last();
  await last.click();
  const { y, height } = (await page.locator('#difference').boundingBox())!;
  expect([y > 0, y + height < 600]).toEqual([true, true]);
  const button = await decodeImage(await last.screenshot());
  expect(pixelAt(button, 3, 3).slice(0, 3)).toEqual([0, 98, 204]);
});
