import { join } from 'node:path';
import { compare, readImage, render, writePng } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { image } from '../../reference/compare/scenes.js';
import { dimetric } from '../../support/cli.js';
import { tempFolder } from '../../support/folders.js';
import { ICON, meanError, reds, shrunk, strayShare } from './measure.js';

const MODES = ['zbuffer', 'reference'] as const;

test.each(MODES)('%s averages dense art, as a view does', async (mode) => {
  const images = { wall: { src: 'wall.png', scale: 4 } };
  const cwd = tempFolder({ 'scene.json': { version: 1, images, entities: [{ image: 'wall' }] } });
  await writePng(
    join(cwd, 'wall.png'),
    image(64, 64, (x) => [x % 4 ? 240 : 40, 0, 0, 255]),
  );
  const shades = async (options: object) =>
    new Set(reds(await render(join(cwd, 'scene.json'), { mode, zoom: 0.5, ...options })));
  expect(await shades({})).toEqual(new Set([190]));
  expect(await shades({ detail: 'full' })).toEqual(new Set([40]));
});

test('an SVG is drawn again at the zoom, and `compare` finds no fault in it', async () => {
  const entities = [{ image: 'icon.svg', anchor: [0, 0] }];
  const cwd = tempFolder({
    'icon.svg': ICON,
    'scene.json': { version: 1, background: '#fff', entities },
  });
  const [file, view] = [join(cwd, 'scene.json'), { x: 0, y: 0, width: 24, height: 24 }];
  for (const mode of MODES) {
    const picture = await render(file, { mode, view, zoom: 6 });
    expect(
      strayShare(picture, (x, y) => [x / 6, y / 6]),
      mode,
    ).toBe(0);
  }
  const { differentPixels } = await compare(file, { view, zoom: 6, against: 'reference' });
  expect(differentPixels).toBe(0);
});

test('`render --antialias`, the key of a scene and the reference give one picture', async () => {
  const entities = [{ position: [0.13, 0.2, 0], size: [1.1, 0.7, 1.3], color: 'tomato' }];
  const scene = { version: 1, background: '#203040', entities };
  const cwd = tempFolder({ 'scene.json': scene });
  const { stderr } = await dimetric('render scene.json -o out.png --antialias'.split(' '), { cwd });
  expect(stderr).toBe('');
  const smooth = await readImage(join(cwd, 'out.png'));
  for (const mode of MODES) {
    expect(meanError(await render({ ...scene, antialias: true }, { mode }), smooth.data)).toBe(0);
  }
  const plain = await render({ ...scene, antialias: true }, { antialias: false });
  const truth = shrunk(await render(scene, { mode: 'reference', zoom: 8 }), 8);
  expect(meanError(smooth, truth)).toBeLessThanOrEqual(meanError(plain, truth) / 2);
});
