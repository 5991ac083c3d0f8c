// Worlds, against the pictures of Tiled's rasterizer: see maps/make.ts.
import { readFileSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Journal, parseScene, readScene, readWorld, renderReference } from 'dimetric/core';
import { serializeScene, streamChunks, type Files } from 'dimetric/core';
import { loadArt, loadScene, readImage } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { dimetric } from '../../support/cli.js';
import { tempFolder } from '../../support/folders.js';
import { agreement } from './agreement.js';
import { MAPS } from './small-maps.js';

const files: Files = { read: (path) => readFile(path), readImage, list: (path) => readdir(path) };
const [LISTED, PATTERNED] = ['listed.world', 'patterned/land.world'].map((name) =>
  join(MAPS, name),
);

/** With the screen point at the top left of Tiled's picture. The first map's top vertex is (0, 0). */
const WORLDS = [
  ['listed', LISTED, -221 - 64, -24],
  ['patterned', PATTERNED, -64, -32],
] as const;

test.each(WORLDS)('the %s world looks as in Tiled, also once saved', async (name, file, x, y) => {
  const picture = await readImage(join(MAPS, `expected/${name}-world.png`));
  const view = { x, y, width: picture.width, height: picture.height };
  const scene = await loadScene(file);
  expect(agreement(renderReference(scene, { view }), picture)).toBe(1);
  const saved = parseScene(JSON.parse(JSON.stringify(serializeScene(scene))), { file });
  await loadArt(saved);
  expect(agreement(renderReference(saved, { view }), picture)).toBe(1);
});

test.each(WORLDS)(
  'the %s world looks so in chunks, which are no edits',
  async (name, file, x, y) => {
    const picture = await readImage(join(MAPS, `expected/${name}-world.png`));
    const view = { x, y, width: picture.width, height: picture.height };
    const { scene, load } = await readWorld(file, files);
    const journal = new Journal(scene);
    const camera = { turn: 0 as const, getView: (target) => Object.assign(target, view) };
    const stream = streamChunks(scene, { size: 4, radius: 2, around: [], load });
    for (const around of [[camera], [{ x: 900, y: 900 }], [camera]]) {
      stream.around = around;
      await stream.ready();
      if (around[0] === camera)
        expect(agreement(renderReference(scene, { view }), picture)).toBe(1);
      else
        expect([...scene.entities, ...scene.layers.filter((one: any) => one.bounds?.())]).toEqual(
          [],
        );
    }
    expect([journal.commit(), stream.save()]).toEqual([null, {}]);
  },
);

test('maps share their layers, tiles and images, and a chunk reads only the maps near it', async () => {
  const scene = await loadScene(PATTERNED);
  expect([scene.layers.map(({ name }) => name), scene.tiles.count]).toEqual([['Ground'], 4]);
  expect(Object.keys(serializeScene(scene).frames as object)).toHaveLength(4);

  const read: string[] = [];
  const maps = [0, 1, 2].map((i) => ({ fileName: `${i}.tmx`, x: 6400 * i, y: 3200 * i }));
  const map = readFileSync(join(MAPS, 'xml-tiles.tmx'));
  const world = await readWorld(join(MAPS, 'far.world'), {
    readImage,
    async read(path) {
      if (path.endsWith('.world')) return Buffer.from(`\ufeff${JSON.stringify({ maps })}`);
      return path.endsWith('.tmx') ? (read.push(path.slice(-5)), map) : readFile(path);
    },
  });
  await streamChunks(world.scene, { around: [[800, 0]], load: world.load }).ready();
  expect(read).toEqual(['0.tmx', '2.tmx']);
});

test('the command line opens a world whole', async () => {
  const output = join(tempFolder(), 'world.png');
  await dimetric([
    'render',
    PATTERNED,
    '-o',
    output,
    '--mode',
    'reference',
    '--view=-64,-32,256,128',
  ]);
  const picture = await readImage(join(MAPS, 'expected/patterned-world.png'));
  expect(agreement(await readImage(output), picture)).toBe(1);
});

test.each([
  [{ type: 'world' }, 'a.world: this world has no maps'],
  [{ maps: [{ fileName: 'gone.tmx' }] }, 'gone.tmx: cannot be read'],
  [{ maps: [{ fileName: 'a.tmx', x: 'left' }] }, 'a.world: maps[0]: x: expected a number'],
  [{ patterns: [{ regexp: '(\\d+' }] }, 'patterns[0]: regexp: expected a regular expression'],
  [{ maps: [{ fileName: 'a.tmx' }, { fileName: 'b.tmx' }] }, 'b.tmx: its tiles are 64×32, but'],
])('%j is refused by its place', async (world, message) => {
  const map = (width: number) =>
    `<map orientation="isometric" width="1" height="1" tilewidth="${width}" tileheight="${width / 2}"/>`;
  const folder = tempFolder({ 'a.world': world, 'a.tmx': map(32), 'b.tmx': map(64) });
  await expect(loadScene(join(folder, 'a.world'))).rejects.toThrow(message);
});

test('patterns say what they need where no folder can be listed', async () => {
  await expect(readScene(PATTERNED, { ...files, list: undefined })).rejects.toThrow('under "maps"');
});
