import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { parseScene, readScene, renderReference, serializeScene } from 'dimetric/core';
import { encodePng, loadArt, loadScene } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { tempFolder } from '../../support/folders.js';
import { plain } from '../../tools/testing/samples.js';
import { layer, tmx } from '../tiled/small-maps.js';

const MAP = tmx(
  '<tileset firstgid="1"><tile id="0"><image source="../art/é 1.png"/></tile></tileset>' +
    layer('L', [[1, 1]]),
);

/** A level that the game has changed, in a folder of its own. */
async function playedLevel() {
  const folder = tempFolder({
    'maps/level.tmx': MAP,
    'art/é 1.png': encodePng(plain(32, 16, [0, 255, 0, 255])),
    'maps/hero.png': encodePng(plain(4, 8, [255, 0, 0, 255])),
    'maps/props.json': {
      frames: { rock: { frame: { x: 0, y: 0, w: 2, h: 2 } } },
      meta: { image: 'hero.png' },
    },
    'saves/1/.keep': '',
  });
  const scene = await loadScene(relative('.', join(folder, 'maps/level.tmx')));
  scene.art.addAtlas('props.json');
  scene.add({ position: [0.5, 0.5, 0], image: 'hero.png' });
  scene.add({ position: [1.5, 0.5, 0], image: 'rock' });
  await loadArt(scene);
  const save = (file, options?) =>
    writeFileSync(file, JSON.stringify(serializeScene(scene, options)));
  return { folder, scene, save, picture: renderReference(scene) };
}

test('a save opens from storage, time after time', async () => {
  const level = await playedLevel();
  let { scene } = level;
  for (let round = 0; round < 2; round++) {
    scene = parseScene(JSON.parse(JSON.stringify(serializeScene(scene))));
    await loadArt(scene);
    await expect(renderReference(scene)).toMatchPicture(level.picture);
  }
});

test('a save opens from another folder, and an error names both places', async () => {
  const { folder, save, picture } = await playedLevel();
  const file = join(tempFolder(), 'save.json');
  save(file);
  await expect(renderReference(await loadScene(file))).toMatchPicture(picture);
  rmSync(join(folder, 'maps/props.json'));
  const { message } = await loadScene(file).catch((error) => error);
  expect(message).toContain(file.replace('save.json', 'props.json'));
  expect(message).toContain(join(folder, 'maps/props.json'));
});

test.each([
  ['beside the map', 'maps/save.json', false],
  ['for its file', 'saves/1/save.json', true],
])('a save made %s moves with its art', async (_, name, isNamed) => {
  const { folder, save, picture } = await playedLevel();
  save(join(folder, name), isNamed ? { file: join(folder, name) } : {});
  const copy = tempFolder();
  cpSync(folder, copy, { recursive: true });
  rmSync(folder, { recursive: true });
  await expect(renderReference(await loadScene(join(copy, name)))).toMatchPicture(picture);
});

test.each([
  ['https://a.test/maps/l.tmx', 'https://a.test/saves/1/s.json', '../../art/é 1.png'],
  ['https://a.test/maps/l.tmx', 'https://b.test/s.json', 'https://a.test/art/%C3%A9%201.png'],
  ['maps/l.tmx', 's.json', 'art/é 1.png'],
  ['C:\\game\\maps\\l.tmx', 'C:\\game\\art\\s.json', 'é 1.png'],
])('%s, saved as %s, names its image %s', async (map, file, src) => {
  const files = {
    read: async () => Buffer.from(MAP),
    readImage: async () => plain(32, 16, [0, 0, 0, 255]),
  };
  const json = serializeScene(await readScene(map, files), { file });
  expect([Object.values(json.images), json.savedFrom]).toEqual([[{ src }], undefined]);
});
