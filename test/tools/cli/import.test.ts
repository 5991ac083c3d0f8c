import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Pixels } from 'dimetric/core';
import { decodeImage, loadScene } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { encodePng } from '../../../src/tools/testing/png.js';
import {
  CRATE,
  draw,
  drawPack,
  SLAB,
  studioOf,
  TREE,
  WALL,
} from '../../formats/found-art/draw-pack.js';
import { dimetric } from '../../support/cli.js';
import { tempFolder } from '../../support/folders.js';
import { ROOT } from '../../support/project.js';

const STUDIO = studioOf(48, 28, 4);
const PICTURES = {
  ...drawPack(STUDIO, { wall: WALL }, ['_N', '_E', '_S', '_W']),
  ...drawPack(STUDIO, { floor: SLAB, crate: CRATE, tree: TREE }),
};

function folderOf(pictures: Record<string, Pixels>, others = {}): string {
  const files = Object.entries(pictures).map(([name, pixels]) => [
    `art/${name}.png`,
    encodePng(pixels),
  ]);
  return tempFolder({ ...Object.fromEntries(files), ...others });
}

const importIn = (cwd: string, ...more: string[]) =>
  dimetric(['import', 'art', '-o', 'art/pack.json', ...more], { cwd });
const atlasIn = (cwd: string) => JSON.parse(readFileSync(join(cwd, 'art/pack.json'), 'utf8'));

test('a folder becomes an atlas with shapes, which `pack` carries on', async () => {
  const cwd = folderOf(PICTURES);
  const { status, stdout } = await importIn(cwd, '--json');
  const { projection, art } = JSON.parse(stdout);
  expect([status, projection]).toEqual([0, { tileWidth: 48, tileHeight: 28, unitZ: 14 }]);
  expect(art).toMatchObject([
    { name: 'crate', kind: 'box', views: 1, size: [0.5, 0.5, 1], offset: [0, 0, 0] },
    { name: 'floor', kind: 'floor', views: 1 },
    { name: 'tree', kind: 'card', views: 1, size: null, offset: null },
    { name: 'wall', kind: 'box', views: 4, size: [1, 0.25, 3], offset: [0, -0.375, 0] },
  ]);
  expect(atlasIn(cwd).meta.antialias).toBe(false);
  const sheet = await decodeImage(readFileSync(join(cwd, 'art/pack.fits.png')));
  expect(Buffer.from(sheet.data).includes(Buffer.of(0x30, 0xd0, 0xff, 0xff))).toBe(true);

  await dimetric(['pack', 'art/pack.json', '-o', 'again.png'], { cwd });
  const scene = await loadScene(join(cwd, 'again.json'));
  expect(scene.projection).toMatchObject(projection);
  expect(scene.add({ image: 'wall', direction: 2 }).getBox()).toMatchObject({
    y0: 0.25,
    y1: 0.5,
    z1: 3,
  });
});

test('corrections survive further runs, and the rest follows the pictures', async () => {
  const cwd = folderOf(PICTURES);
  await importIn(cwd);
  const atlas = atlasIn(cwd);
  atlas.meta.shapes.tree = { solid: false, size: [0.2, 0.2, 4] };
  atlas.meta.views.wall.reverse();
  atlas.meta.antialias = true;
  atlas.frames.tree.anchor = { x: 0.25, y: 0.5 };
  delete atlas.meta.shapes.floor;
  writeFileSync(join(cwd, 'art/pack.json'), `\ufeff${JSON.stringify(atlas)}`);
  writeFileSync(join(cwd, 'art/crate.png'), encodePng(draw(STUDIO, WALL)));
  for (let run = 0; run < 2; run++) {
    const { stdout } = await importIn(cwd);
    const { meta, frames } = atlasIn(cwd);
    expect(stdout).toContain('corrections kept (2): floor, tree');
    expect(meta.shapes).toEqual({ ...atlas.meta.shapes, crate: atlas.meta.shapes.wall });
    expect([meta.views, meta.antialias, frames.tree.anchor]).toEqual([
      atlas.meta.views,
      true,
      { x: 0.25, y: 0.5 },
    ]);
  }
});

test('names as people save them give the same shapes', async () => {
  const names = [
    'Old Mure\u0301_n.PNG',
    'old mure\u0301_E.png',
    'OLD MURE\u0301 south.png',
    'Old Mure\u0301-W.Png',
  ];
  const files = names.map((name, turn) => [
    `art/sub folder/${name}`,
    encodePng(draw(STUDIO, WALL, turn)),
  ]);
  const junk = { 'art/Thumbs.db': 'x', 'art/._floor.png': 'x', 'art/License.txt': 'x' };
  const cwd = folderOf({ floor: PICTURES.floor }, { ...Object.fromEntries(files), ...junk });
  const { art } = JSON.parse((await importIn(cwd, '--json')).stdout);
  expect(art[1]).toMatchObject({ views: 4, size: [1, 0.25, 3], offset: [0, -0.375, 0] });
  expect(art[1].name.toLowerCase()).toBe('sub folder/old mur\u00e9');
});

test('a broken picture is named, and nothing is written', async () => {
  const cwd = folderOf(PICTURES, { 'art/torn.png': encodePng(PICTURES.tree).subarray(0, 60) });
  const before = readdirSync(join(cwd, 'art'));
  const { status, stderr } = await importIn(cwd);
  expect([status, stderr]).toEqual([2, expect.stringContaining('torn.png')]);
  expect(readdirSync(join(cwd, 'art'))).toEqual(before);
});

test.each([
  ['a scene file', '{ "version": 1 }'],
  ['an atlas with a slip in it', '{ "meta": { "app": "dimetric", } }'],
])('%s is not overwritten', async (_, text) => {
  const cwd = folderOf(PICTURES, { 'art/pack.json': text });
  const { status, stderr } = await importIn(cwd);
  expect([status, stderr]).toEqual([2, expect.stringContaining('pack.json')]);
  expect([
    readFileSync(join(cwd, 'art/pack.json'), 'utf8'),
    existsSync(join(cwd, 'art/pack.png')),
  ]).toEqual([text, false]);
});

const DUNGEON = join(ROOT, '../shared/art/dungeon');

test.skipIf(!existsSync(DUNGEON))(
  "Kenney's dungeon has thin walls, doorways, windows and stairs",
  async () => {
    const pattern = join(
      DUNGEON,
      '{stone,stairs,barrel,stoneWall,stoneWall{Corner,Gate,GateBars,Window}}_?.png',
    );
    const { stdout } = await dimetric(['import', pattern, '-o', 'pack.json', '--json'], {
      cwd: tempFolder(),
    });
    const { projection, art } = JSON.parse(stdout);
    expect(projection).toMatchObject({ tileWidth: 256, tileHeight: 148 });
    expect(art.map(({ name, kind, parts }) => [name, kind, parts?.length ?? 1].join(' '))).toEqual([
      'barrel card 1',
      'stairs ramp 1',
      'stone floor 1',
      'stoneWall box 1',
      'stoneWallCorner box 2',
      'stoneWallGate box 3',
      'stoneWallGateBars box 1',
      'stoneWallWindow box 4',
    ]);
    expect(art[3]).toMatchObject({ size: [1, 0.25, 2], offset: [0, -0.375, 0], solid: true });
  },
);
