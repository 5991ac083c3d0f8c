import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyPatch, parseScene, serializeScene } from 'dimetric/core';
import { loadScene, readImage, render } from 'dimetric/testing';
import { expect, test } from 'vitest';

const saved = join(import.meta.dirname, 'saved/a6034d1');
const readJson = (file: string) => JSON.parse(readFileSync(join(saved, file), 'utf8'));

test.each([
  [1, '.'],
  [2, '../patch-2'],
])('patches of version %i lead from the scene before them to the scene after', (_, folder) => {
  const scene = parseScene(readJson(`${folder}/before.json`));
  for (const patch of readJson(`${folder}/patches.json`)) applyPatch(scene, patch);
  expect(serializeScene(scene, { embedImages: true })).toEqual(readJson(`${folder}/after.json`));
});

test('a patch of version 1 finds lights, layers and kinds of tile by their places', () => {
  const scene = parseScene({
    version: 1,
    lights: [0, 1].map((x) => ({ position: [x, 0, 0] })),
    layers: [{ name: 'a' }, { name: 'b' }],
  });
  applyPatch(scene, {
    version: 1,
    scene: [[['lights', 1, 'radius'], 9]],
    tiles: { 1: [[['image'], 'road.png']] },
    tileCount: 1,
    layerOrder: [1, { type: 'objects', name: 'c' }],
    layers: { 0: { tiles: [[2, 3, 1]] } },
    add: [{ id: 'sign', objectLayer: 1 }],
  });
  expect([...scene.lights.values()].map(({ radius }) => radius)).toEqual([5, 9]);
  expect(scene.layers.map(({ name }) => name)).toEqual(['b', 'c']);
  expect(scene.getTileLayer('b')!.getTile(2, 3)!.id).toBe(1);
  expect(scene.get('sign')!.objectLayer!.name).toBe('c');
});

test('its lit save and its baked atlas open whole, and give the same picture', async () => {
  const scene = await loadScene(join(saved, 'lit.json'));
  expect(scene.warnings).toEqual([]);
  expect(serializeScene(parseScene(readJson('lit.json')))).toEqual(readJson('lit.json'));
  const picture = await render(scene, { mode: 'reference' });
  await expect(picture).toMatchPicture(await readImage(join(saved, 'lit.png')));
});
