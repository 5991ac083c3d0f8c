// The pictures in the docs are baselines: `npm test -- -u` draws them again.
import { join } from 'node:path';
import { render, type RenderMode } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { readPage } from '../support/docs.js';
import { ROOT } from '../support/project.js';

const pictures = Array.from(
  readPage('docs/draw-modes.md').matchAll(/images\/modes\/([\w-]+)-(\w+)\.png/g),
  ([path, name, mode]) => ({ path, name, mode: mode as RenderMode }),
);

test.each(pictures)('$path shows $name in the $mode mode', async ({ path, name, mode }) => {
  const file = join(ROOT, `assets/gallery/${name}.json`);
  const picture = await render(file, { mode, background: 'transparent' });
  await expect(picture).toMatchPicture(join(ROOT, 'docs', path));
});

test("the README's picture is the demo's village", async () => {
  const view = { x: -780, y: -10, width: 1560, height: 860 };
  const picture = await render(join(ROOT, 'assets/village.json'), { view, materials: false });
  await expect(picture).toMatchPicture(join(ROOT, 'docs/images/village.png'));
});

test('the night picture is the lit village', async () => {
  const view = { x: -700, y: -10, width: 1440, height: 850 };
  const picture = await render(join(ROOT, 'assets/village-night.json'), {
    view,
    mode: 'reference',
  });
  await expect(picture).toMatchPicture(join(ROOT, 'docs/images/night.png'));
});
