import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { InputError, parseScene, Scene, serializeScene } from 'dimetric/core';
import { loadScene } from 'dimetric/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import village from '../../../assets/village.json';
import schema from '../../../docs/scene.schema.json';
import { tempFolder } from '../../support/folders.js';
// A saved file of version 1. Every later release must open it whole, so it is never edited.
import everyKey from './every-key.json';
import { sceneSchema } from './schema.js';

const validate = new Ajv({ allowUnionTypes: true, strictTuples: false }).compile(schema);
const saved = (scene) => JSON.parse(JSON.stringify(serializeScene(scene)));

test('a file with every key loads without a warning, and saves as it was', () => {
  const scene = parseScene(everyKey);
  expect(scene.warnings).toEqual([]);
  expect(saved(scene)).toEqual(everyKey);
});

test('only the version is required', () => {
  const { projection, background, shade, entities } = parseScene({ version: 1 });
  expect(projection).toMatchObject({ tileWidth: 64, tileHeight: 32, unitZ: 16 });
  expect([background, shade, entities]).toEqual([null, true, []]);
});

test('an unknown key gives a warning, and is kept', () => {
  const scene = parseScene({ version: 1, music: 'a.ogg', entities: [{ id: 'a', colour: 'red' }] });
  expect(scene.warnings).toEqual([
    'music: unknown key, kept as it is',
    'entities[0].colour: unknown key, kept as it is',
  ]);
  expect(saved(scene)).toMatchObject({ music: 'a.ogg', entities: [{ colour: 'red' }] });
});

test('tiles that lie far apart are saved without the space between them', () => {
  const scene = new Scene();
  const layer = scene.addTileLayer({ name: 'sparse' });
  layer.setTile(-200_000, 5, 'a.png');
  layer.setTile(200_000, 90_000, 'a.png');
  const json = saved(scene);
  expect(JSON.stringify(json).length).toBeLessThan(6000);
  expect(validate(json)).toBe(true);
  expect(parseScene(json).getTileLayer('sparse')!.bounds()).toEqual({
    minX: -200_000,
    minY: 5,
    maxX: 200_000,
    maxY: 90_000,
  });
});

test('the published schema is what the fields declare; `npm run schema` writes it', () => {
  expect(schema).toEqual(sceneSchema());
});

test('the schema accepts good files, and names every key that they hold', () => {
  const strict = JSON.parse(JSON.stringify(schema), (_, node) =>
    node?.properties ? { ...node, additionalProperties: false } : node,
  );
  const knows = new Ajv({ allowUnionTypes: true, strictTuples: false }).compile(strict);
  for (const file of [everyKey, village]) expect([knows(file), knows.errors]).toEqual([true, null]);
});

test.each([
  [{}, 'version'],
  [{ version: 2 }, 'version'],
  [{ version: 1, projection: { tileWidth: '64' } }, 'projection.tileWidth'],
  [{ version: 1, background: 5 }, 'background'],
  [{ version: 1, terrain: { heights: [[0, 'x']] } }, 'terrain.heights[0][1]'],
  [{ version: 1, terrain: { heights: [[5000]] } }, 'terrain.heights[0][0]'],
  [{ version: 1, entities: [{}, { size: [1, -1, 1] }] }, 'entities[1].size[1]'],
  [{ version: 1, entities: [{ position: [1] }] }, 'entities[0].position'],
  [{ version: 1, entities: [{ opacity: 1.5 }] }, 'entities[0].opacity'],
  [{ version: 1, layers: [{ band: 'sky' }] }, 'layers[0].band'],
])('the reader and the schema both refuse %j', (json, place) => {
  expect(() => parseScene(json, { file: 'a.json' })).toThrow(`a.json: ${place}: `);
  expect(validate(json)).toBe(false);
});

test.each([
  [{ terrain: { heights: [[0, 0], [0]] } }, 'terrain.heights[1]'],
  [{ entities: [{ id: 'a' }, { id: 'a' }] }, 'entities[1].id'],
  [{ entities: [{ parent: 'nobody' }] }, 'entities[0].parent'],
  [{ layers: [{ tiles: [[7]] }] }, 'layers[0].tiles[0][0]'],
  [{ data: JSON.parse('['.repeat(300) + ']'.repeat(300)) }, 'data'],
])('what no schema can tell is refused too (%#)', (json, place) => {
  expect(() => parseScene({ version: 1, ...json })).toThrow(`${place}: `);
});

test('with any one value replaced, a file loads or fails with its place named', () => {
  const paths = (value, path: string[] = []): string[][] =>
    Object.entries(typeof value === 'object' && value ? value : {}).flatMap(([key, child]) => [
      [...path, key],
      ...paths(child, [...path, key]),
    ]);
  const odd = fc.constantFrom<unknown>(null, -1, 0.5, 1e300, '', 'x', true, [], [[]], {}, [null]);
  const holds = fc.property(fc.constantFrom(...paths(everyKey)), odd, (path, value) => {
    const json = structuredClone(everyKey);
    path.slice(0, -1).reduce((node, key) => node[key], json)[path.at(-1)!] = value;
    let scene;
    try {
      scene = parseScene(json);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect((error as InputError).place).toBeTruthy();
      return;
    }
    expect(saved(parseScene(saved(scene)))).toEqual(saved(scene));
  });
  fc.assert(holds, { seed: 11, numRuns: 1500 });
});

test('a file as people save it gives the same scene', async () => {
  const png = readFileSync(join(import.meta.dirname, '../../tools/testing/images/palette.png'));
  const json = { version: 1, entities: [{ id: 'é', image: 'my art\\héros #1.PNG' }] };
  const text = `\uFEFF${JSON.stringify(json, null, 2).replaceAll('\n', '\r\n')}`;
  const folder = tempFolder({ 'scène 1.JSON': text, 'my art/héros #1.PNG': png });
  const scene = await loadScene(join(folder, 'scène 1.JSON'));
  expect(scene.get('é')).toBeDefined();
  expect(scene.bounds()?.width).toBeGreaterThan(0);
});
