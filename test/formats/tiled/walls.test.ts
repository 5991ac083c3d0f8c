import { castRay, lineOfSight, parseScene, Pathfinder, serializeScene } from 'dimetric/core';
import { loadScene } from 'dimetric/testing';
import { describe, expect, test } from 'vitest';
import { describeWithMaps, sharedMap } from '../../support/shared-maps.js';
import { layer, open, properties, TILESETS, tmx } from './small-maps.js';

const across = (z) =>
  [
    { x: 0.5, y: 0.5, z },
    { x: 2.5, y: 0.5, z },
  ] as const;
// A post rises 16 px above its cell, which is two levels.
const level = (collision) =>
  tmx(TILESETS + layer('Floor', [[1, 1, 1]]) + layer('Posts', [[0, 5, 0]]) + collision);
const shape = (inner = '') =>
  `<objectgroup name="Collision"><object x="16" y="0" width="16" height="16">${inner}</object></objectgroup>`;
const tiles = (inner = '') => layer('Collision', [[0, 2, 0]], { visible: 0 }, inner);

describe.each([
  ['tile', tiles],
  ['shape', shape],
])('a collision %s', (_, collision) => {
  test('stops sight as high as the tallest tile, also in a saved scene', async () => {
    const loaded = await open(level(collision()));
    for (const scene of [loaded, parseScene(serializeScene(loaded))]) {
      const seen = [0.5, 1.9, 2.1].map((z) => lineOfSight(scene, ...across(z)));
      expect(seen).toEqual([false, false, true]);
      const hit = castRay(scene, ...across(1.5));
      expect(hit).toMatchObject({ point: { x: 1, y: 0.5, z: 1.5 }, face: '-x' });
    }
  });

  test('of no height, such as water, stops paths and not sight', async () => {
    const scene = await open(level(collision(properties({ boxHeight: 0 }))));
    expect(lineOfSight(scene, ...across(0.5))).toBe(true);
    expect(new Pathfinder(scene).findPath(...across(0))).toBeNull();
  });
});

test('a cell that the game unblocks can be crossed, and seen through', async () => {
  const scene = await open(level(shape()));
  scene.terrain.set(1, 0, { blocked: false });
  expect(lineOfSight(scene, ...across(0.5))).toBe(true);
  expect(new Pathfinder(scene).findPath(...across(0)).cost).toBe(2);
});

describeWithMaps('a real level', () => {
  test('has walls that cannot be seen through', async () => {
    const scene = await loadScene(sharedMap('flare-ancient-temple').file);
    const sees = (y, z) => lineOfSight(scene, { x: 11.5, y, z }, { x: 14.5, y, z });
    expect([sees(83.5, 0.5), sees(83.5, 3), sees(82.5, 0.5)]).toEqual([false, false, true]);
  });
});
