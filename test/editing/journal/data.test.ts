import { applyPatch, Journal, Scene, serializeScene } from 'dimetric/core';
import { expect, test } from 'vitest';

const loop: Record<string, unknown> = {};
loop.self = loop;

const NOT_JSON: [string, unknown][] = [
  ['an object of the class Entity', new Scene().add()],
  ['an object of the class Set', new Set([1])],
  ['an object of the class Date', new Date(0)],
  ['Infinity', Infinity],
  ['NaN', NaN],
  ['a bigint', 1n],
  ['a function', () => {}],
  ['an object that contains itself', loop],
];

test.each(NOT_JSON)('undo keeps data that holds %s, and no save or patch takes it', (what, odd) => {
  const scene = new Scene();
  const data = { hp: 5, odd };
  const hero = scene.add({ id: 'hero', data });
  const journal = new Journal(scene);
  scene.remove(hero);
  expect(journal.commit()).toEqual({ version: 2, remove: ['hero'] });
  const patch = journal.undo();
  expect(hero.data).toBe(data);
  expect([data.hp, journal.commit(), journal.canRedo]).toEqual([5, null, true]);
  expect(data.odd).toBe(odd);

  const place = String.raw`\[0\]\.data\.odd(\.self)?: `;
  const refusal = new RegExp(`^patch: add${place}JSON cannot hold ${what}$`);
  const copy = new Scene();
  expect(() => JSON.stringify(patch)).toThrow(refusal);
  expect(() => applyPatch(copy, patch)).toThrow(refusal);
  expect(() => structuredClone(patch)).toThrow('could not be cloned');
  expect(copy.entities).toEqual([]);
  expect(() => serializeScene(scene)).toThrow(
    new RegExp(`^entities${place}a save cannot hold ${what}; the data of the entity "hero"`),
  );
});

const HOLDERS: [string, string, (scene: Scene, data: object) => () => any][] = [
  ['the scene', 'data', (scene, data) => ((scene.data = data), () => scene.data)],
  [
    'an entity',
    'entities[0].data',
    (scene, data) => (scene.add({ data }), () => scene.entities[0].data),
  ],
  [
    'a layer',
    'layers[0].data',
    (scene, data) => (scene.addTileLayer({ data }), () => scene.layers[0].data),
  ],
  [
    'a tile',
    'tiles[0].data',
    (scene, data) => (scene.tiles.add({ data }), () => scene.tiles.get(1)!.data),
  ],
  [
    'a cell',
    'terrain.data[0][2]',
    (scene, data) => (scene.terrain.set(1, 2, { data }), () => scene.terrain.get(1, 2).data),
  ],
];

test.each(HOLDERS)('data of %s is followed beside what is not JSON', (_, place, give) => {
  const scene = new Scene();
  const [orc, elf] = [new Set(['orc']), new Set(['elf'])];
  const dataNow = give(scene, { hp: 5, target: orc, range: Infinity });
  const journal = new Journal(scene);
  Object.assign(dataNow(), { hp: 4, target: elf });
  const patch = journal.commit();
  expect(() => JSON.stringify(patch)).toThrow(/^patch: .*\.data\.target: JSON cannot hold/);
  journal.undo();
  expect(dataNow()).toEqual({ hp: 5, target: orc, range: Infinity });
  expect(dataNow().target).toBe(orc);
  journal.redo();
  expect(dataNow().hp).toBe(4);
  expect(dataNow().target).toBe(elf);
  expect(() => serializeScene(scene)).toThrow(`${place}.target: a save cannot hold`);
});

test('a key that is undefined is no fault and no edit, and data that is transient is no fault', () => {
  const scene = new Scene({ data: { a: 1, b: undefined } });
  scene.add({ transient: true, data: loop });
  expect(new Journal(scene).commit()).toBeNull();
  expect(JSON.stringify(serializeScene(scene).data)).toBe('{"a":1}');
});
