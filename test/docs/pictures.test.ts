// The pictures in docs/draw-modes.md are baselines: `npm test -- -u` draws them again.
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
