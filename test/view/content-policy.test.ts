import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openPage, pixelsOf, serve } from '../support/pages.js';
import { ROOT } from '../support/project.js';

const { default: script } = await import('./content-policy-page.js?script');

const embedded = (name: string) =>
  `data:;base64,${readFileSync(join(ROOT, 'test/tools/testing/images', name), 'base64')}`;
const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4">
  <rect width="8" height="4" style="fill: lime"/></svg>`;
const images = [
  embedded('palette.png'),
  embedded('two.webp'),
  `data:image/svg+xml,${encodeURIComponent(svg)}`,
];
const scene = {
  version: 1,
  entities: images.map((image, x) => ({ id: `e${x}`, position: [x, 0, 0], image })),
};

const FILES: Record<string, [type: string, content: string]> = {
  '/': [
    'text/html',
    `<!doctype html>
    <iso-view zoom="1" minimap><b data-entity="e0">A label</b></iso-view>
    <canvas></canvas>
    <script src="script.js"></script>`,
  ],
  '/script.js': ['text/javascript', script],
  '/scene.json': ['application/json', JSON.stringify(scene)],
};

test('the element and a view show embedded art under a strict Content-Security-Policy', async () => {
  const address = await serve((request, response) => {
    const [type, content] = FILES[request.url!] ?? ['text/plain', ''];
    response.setHeader('Content-Security-Policy', "default-src 'self'; img-src 'self' data:");
    response.setHeader('Content-Type', type).end(content);
  });
  const page = await openPage(address);
  expect(await page.evaluate('Dimetric.show()')).toEqual({ violations: [], isEnforced: true });

  for (const selector of ['iso-view', 'body > canvas']) {
    const box = await page.locator(selector).boundingBox();
    const pixels = await pixelsOf(page, box!);
    const count = (color: number) => pixels.filter((pixel) => pixel === color).length;
    // Two images are half red, and the SVG is green.
    expect([count(0xff0000ff), count(0xff00ff00)], selector).toEqual([32, 32]);
  }
});
