import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pick, turnWarnings } from 'dimetric/core';
import { loadScene } from 'dimetric/testing';
import { PNG } from 'pngjs';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Output } from '../../assets/source/sheet.js';
import { makeVillage } from '../../assets/source/village.js';
import { ROOT } from '../support/project.js';

const committed = (name: string) => readFile(join(ROOT, 'assets', name));

describe('the committed assets are what `npm run art` makes', () => {
  let made: Output;
  beforeAll(() => {
    made = makeVillage();
  });

  const PICTURES = [
    'ground',
    'props',
    'figures',
    'fighters',
    'glows',
    'halo',
    'reliefs',
    'dungeon-art',
    'house-art',
  ];
  const MAPS = ['halo.depth', 'reliefs.depth', 'reliefs.normal', 'dungeon-art.normal'];
  const SCENES = ['village', 'village-night', 'dungeon', 'house'];

  // Pixels are compared, not bytes, since zlib's output differs between Node versions.
  test.each([...PICTURES, ...MAPS].map((name) => `${name}.png`))('%s', async (name) => {
    const { width, height, data } = PNG.sync.read(await committed(name));
    expect([width, height]).toEqual([made.images[name].width, made.images[name].height]);
    expect(data.equals(Buffer.from(made.images[name].data))).toBe(true);
  });

  test.each([...PICTURES, ...SCENES].map((name) => `${name}.json`))('%s', async (name) => {
    expect(JSON.parse(String(await committed(name)))).toEqual(made.documents[name]);
  });
});

describe.each(['village', 'village-night'])('%s.json from the other three sides', (name) => {
  test('it lacks no art, and what is drawn stands where the world has it', async () => {
    const scene = await loadScene(join(ROOT, `assets/${name}.json`));
    for (const turn of [1, 2, 3] as const) {
      expect(turnWarnings(scene, turn)).toEqual([]);
      const shows = (id: string, x: number, y: number, z: number): boolean => {
        const ignore = scene.entities.filter((entity) => entity.id !== id);
        const screen = scene.projection.toScreen([x, y, z], undefined, turn);
        return pick(scene, screen, { turn, ignore, only: 'entities' }) !== null;
      };
      // The stairs run from level 1 at y = 16 up to level 5 at y = 12.
      expect([shows('stairs', 11.5, 12.25, 4.5), shows('stairs', 11.5, 15.75, 4.5)]).toEqual([
        true,
        false,
      ]);
      // The ridges of the farmhouse end over these two points.
      expect([shows('farmhouse', 8.9, 18, 5.5), shows('farmhouse', 5, 20.9, 5.5)]).toEqual([
        true,
        true,
      ]);
    }
    for (const { id, x, y, parent } of scene.entities.filter(({ image }) => image === 'halo')) {
      expect([x, y], id).toEqual([parent!.x, parent!.y]);
    }
  });
});
