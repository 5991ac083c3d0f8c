import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyPatch, parseScene, serializeScene } from 'dimetric/core';
import { loadScene, readImage, render } from 'dimetric/testing';
import { expect, test } from 'vitest';

const saved = join(import.meta.dirname, 'saved/a6034d1');
const readJson = (file: string) => JSON.parse(readFileSync(join(saved, file), 'utf8'));

test('its patches lead from the scene before them to the scene after', () => {
  const scene = parseScene(readJson('before.json'));
  for (const patch of readJson('patches.json')) applyPatch(scene, patch);
  expect(serializeScene(scene, { embedImages: true })).toEqual(readJson('after.json'));
});

test('its lit save and its baked atlas open whole, and give the same picture', async () => {
  const scene = await loadScene(join(saved, 'lit.json'));
  expect(scene.warnings).toEqual([]);
  expect(serializeScene(parseScene(readJson('lit.json')))).toEqual(readJson('lit.json'));
  const picture = await render(scene, { mode: 'reference' });
  await expect(picture).toMatchPicture(await readImage(join(saved, 'lit.png')));
});
