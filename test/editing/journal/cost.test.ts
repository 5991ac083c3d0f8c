// Costs are counted in reads and in bytes. The benchmark has the times.
import { applyPatch, Journal, pick, readScene, Scene, serializeScene, setFog } from 'dimetric/core';
import { expect, test } from 'vitest';

test('a commit and an undo leave the other entities alone, and their order too', () => {
  const build = () => {
    const scene = new Scene();
    for (let i = 0; i < 50; i++) scene.add({ id: `e${i}`, position: [i, 0] });
    return scene;
  };
  const [scene, copy] = [build(), build()];
  const journal = new Journal(scene);
  let reads = 0;
  for (const entity of [scene.get('e30')!, copy.get('e30')!]) {
    const { settings } = entity;
    Object.defineProperty(entity, 'settings', { get: () => (reads++, settings) });
  }
  const { revision } = copy.get('e30')!;
  scene.get('e3')!.moveTo(3, 9);
  for (const id of ['e0', 'e7', 'e8']) scene.remove(id);
  applyPatch(copy, journal.commit());
  applyPatch(copy, journal.undo());
  expect([reads, copy.get('e30')!.revision]).toEqual([0, revision]);
  for (const one of [scene, copy]) expect(serializeScene(one)).toEqual(serializeScene(build()));
});

test('entities make way for a patch that puts more between them than were ever there', () => {
  const scene = new Scene();
  for (const id of 'adf') scene.add({ id });
  const add = ['e', 'b', 'c', 'g'].map((id) => ({ id }));
  applyPatch(scene, { version: 2, add, before: { e: 'f', b: 'd', c: 'd' } });
  scene.add({ id: 'h' });
  expect(scene.entities.map(({ id }) => id).join('')).toBe('abcdefgh');
  expect(scene.at(0, 0).entities).toEqual(scene.entities);
});

test.each([
  ['the entity', (scene) => scene.get('chest').data],
  ['a hit', (scene) => pick(scene, [0, 0])!.data],
])('data from a file is followed once %s has handed it out', async (_, read) => {
  const file = { version: 1, entities: [{ id: 'chest', data: { gold: [5] } }] };
  const bytes = Buffer.from(JSON.stringify(file));
  const scene = await readScene('a.json', { read: async () => bytes } as any);
  const journal = new Journal(scene);
  (serializeScene(scene) as any).entities[0].data.gold.push('only in the save');
  const { gold } = read(scene);
  expect(journal.commit()).toBe(null);
  gold.push(6);
  expect(journal.commit()).toMatchObject({
    change: {
      chest: [
        [
          ['data', 'gold'],
          [5, 6],
        ],
      ],
    },
  });
  journal.undo();
  expect(scene.get('chest')!.data).toEqual({ gold: [5] });
});

test('a cell of fog, however far from the rest, is one run of a patch, and is saved', async () => {
  const scene = new Scene();
  const fog = setFog(scene);
  fog.fill({ minX: 0, minY: 0, maxX: 63, maxY: 63 }, 'black');
  const journal = new Journal(scene);
  fog.set(-200_000, 9, 'red');
  expect(journal.commit()).toEqual({ version: 2, fog: [[-200_000, 9, 1, '#ff0000']] });
  const bytes = Buffer.from(JSON.stringify(serializeScene(scene)));
  const opened = (await readScene('a.json', { read: async () => bytes } as any)).fog!;
  expect([opened.get(-200_000, 9), opened.get(63, 63)]).toEqual(['#ff0000', '#000000']);
  expect(journal.undo()).toEqual({ version: 2, fog: [[-200_000, 9, 1, null]] });
});
