// Our own maps of the features that the real ones lack, against Tiled's pictures: see maps/make.ts.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseScene, renderReference, serializeScene } from 'dimetric/core';
import { loadArt, loadScene, readImage, render } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { agreement } from './agreement.js';
import { MAPS } from './small-maps.js';

/** The screen point at the top left of Tiled's picture, where that is not (−width / 2, 0). */
const CORNERS = {
  'groups-and-tint': [-64, 0],
  'repeating-images': [-64, 0],
  'staggered-x-even': [-16, -8],
  'staggered-x-odd': [-16, 0],
  'staggered-y-even': [-32, 0],
  'staggered-y-odd': [-16, 0],
  'staggered-negative-chunks': [-16 * 16 - 16, -16 * 16 - 8],
};

const mapsIn = (folder) => readdirSync(join(MAPS, folder)).filter((name) => /\.tm[xj]$/.test(name));
const written = mapsIn('.');

async function tiledsPicture(map: string) {
  // Tiled cannot draw the embedded image, but xml-tiles has the same tiles from the same art.
  const name = map.slice(0, -4).replace('embedded-image', 'xml-tiles');
  const picture = await readImage(join(MAPS, `expected/${name}.png`));
  const [x, y] = CORNERS[name] ?? [-picture.width / 2, 0];
  return { picture, view: { x, y, width: picture.width, height: picture.height } };
}

test.each(['reference', 'zbuffer', 'tuple'].flatMap((mode) => written.map((map) => [map, mode])))(
  '%s looks as in Tiled, in %s mode',
  async (map, mode) => {
    const { picture, view } = await tiledsPicture(map);
    expect(agreement(await render(join(MAPS, map), { mode, view }), picture)).toBe(1);
  },
);

test.each(mapsIn('json'))('%s, as Tiled saves it in JSON, looks the same', async (map) => {
  const { picture, view } = await tiledsPicture(map);
  const scene = await loadScene(join(MAPS, 'json', map));
  expect(agreement(renderReference(scene, { view }), picture)).toBe(1);
});

test.each(written)('%s looks the same after it is saved as a scene file', async (map) => {
  const { picture, view } = await tiledsPicture(map);
  const file = join(MAPS, map);
  const text = JSON.stringify(serializeScene(await loadScene(file)));
  const saved = parseScene(JSON.parse(text), { file });
  await loadArt(saved);
  expect(agreement(renderReference(saved, { view }), picture)).toBe(1);
});
