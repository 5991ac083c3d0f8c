import { addSceneText, Scene } from 'dimetric/core';
import { compare, render } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { dimetric } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { plaza, withTexts } from './plaza.js';

test('`render` draws the letters of a scene in code, as its reference does', async () => {
  const scene = new Scene({ background: '#000000' });
  addSceneText(scene, { text: 'HH', plane: 'screen', height: 1, font: 'bold sans-serif' });
  const [drawn, reference] = [await render(scene), await render(scene, { mode: 'reference' })];
  const { data, width, height } = drawn;
  // Above the crossbars, a row meets four stems.
  const y = Math.round(0.35 * height);
  const row = Array.from({ length: width }, (_, x) => +(data[4 * (y * width + x)] > 128));
  expect(row.join('').match(/1+/g)).toHaveLength(4);
  expect(data.filter((byte, i) => Math.abs(byte - reference.data[i]) > 3)).toHaveLength(0);
});

test('`compare` takes a scene with marks, and leaves it its texts', async () => {
  const scene = withTexts(plaza());
  const { pairs } = await compare(scene, { mode: 'zbuffer', against: 'reference' });
  expect([pairs, scene.texts.size]).toEqual([[], 4]);
});

test('`pick --json` prints the id of a line or a text', async () => {
  // prettier-ignore
  const lines = [{ id: 'link', points: [[0, 0], [4, 0]] }];
  const texts = [{ id: 'zone', position: [2, 2, 0], text: 'Edge' }];
  const cwd = tempFolder({ 'scene.json': { version: 1, lines, texts } });
  const { stdout } = await dimetric(['pick', 'scene.json', '--at=64,32', '--at=0,64', '--json'], {
    cwd,
  });
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { entity: null, line: 'link', point: [2, 0, 0] },
    { entity: null, text: 'zone', point: [2, 2, 0] },
  ]);
});
