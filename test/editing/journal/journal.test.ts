import { applyPatch, FieldError, InputError, Journal, parseScene } from 'dimetric/core';
import { Scene, serializeScene } from 'dimetric/core';
import { expect, test } from 'vitest';
import { FILE_CHECKS } from '../../../src/formats/scene-file/layout.js';
import everyKey from '../../formats/scene-file/every-key.json';
import { seededRandom } from '../../geometry/order/ray-test.js';
import { editsOf } from './edits.js';

const sent = (value) => JSON.parse(JSON.stringify(value));
const saved = (scene) => sent(serializeScene(scene));

function editAtRandom(scene: Scene, random: () => number): void {
  const edits = Object.values(editsOf(scene, random));
  for (let count = 1 + random() ** 2 * 12; count >= 1; count--) {
    try {
      edits[Math.floor(random() * edits.length)]();
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
    }
  }
}

const SEEDS = Number(process.env.JOURNAL_SEEDS ?? 12);

test('patches keep a copy equal, and undo and redo pass through the same saves', () => {
  const keys = new Set<string>();
  for (let seed = 1; seed <= SEEDS; seed++) {
    const random = seededRandom(seed);
    const scene = seed % 2 ? new Scene() : parseScene(sent(everyKey));
    const copy = parseScene(saved(scene));
    const journal = new Journal(scene);
    const saves = [saved(scene)];
    let at = 0;
    for (let step = 0; step < 70; step++) {
      const choice = random();
      let patch;
      if (choice < 0.2) {
        patch = journal.undo();
        expect(patch === null).toBe(at === 0);
        if (patch) at--;
      } else if (choice < 0.3) {
        patch = journal.redo();
        expect(patch === null).toBe(at === saves.length - 1);
        if (patch) at++;
      } else {
        editAtRandom(scene, random);
        patch = journal.commit();
        if (patch) saves.splice(++at, Infinity, saved(scene));
      }
      const where = `seed ${seed}, step ${step}: ${JSON.stringify(patch)}`;
      expect(() => applyPatch(copy, sent(patch)), where).not.toThrow();
      expect(saved(scene), where).toEqual(saves[at]);
      expect(saved(copy), where).toEqual(saves[at]);
      expect(journal.commit(), where).toBeNull();
      for (const key of Object.keys(saves[at])) keys.add(key);
    }
    expect(saved(parseScene(saves[at]))).toEqual(saves[at]);
    while (journal.undo()) expect(saved(scene), `seed ${seed}`).toEqual(saves[--at]);
    expect(at).toBe(0);
  }
  // A new key of the file needs an edit in edits.ts.
  expect(Object.keys(FILE_CHECKS).filter((key) => !keys.has(key))).toEqual(['savedFrom']);
});

test('with any one value replaced, a patch applies, or is refused by name and changes nothing', () => {
  const random = seededRandom(7);
  const odd = [null, -1, 0.5, 99, 1e300, '', 'x', 'hero', true, [], [[]], {}, [null]];
  const paths = (value, path: string[] = []): string[][] =>
    Object.entries(typeof value === 'object' && value ? value : {}).flatMap(([key, child]) => [
      [...path, key],
      ...paths(child, [...path, key]),
    ]);
  const any = (list) => list[Math.floor(random() * list.length)];
  const scene = parseScene(sent(everyKey));
  const journal = new Journal(scene);
  let refusals = 0;
  for (let round = 0; round < 3 * SEEDS; round++) {
    const before = saved(scene);
    for (let i = 0; i < 4; i++) editAtRandom(scene, random);
    const patch = journal.commit();
    let copy = parseScene(sent(before));
    for (let attempt = 0; patch && attempt < 10; attempt++) {
      const bad = sent(patch);
      const path = any(paths(bad));
      path.slice(0, -1).reduce((node, key) => node[key], bad)[path.at(-1)] = any(odd);
      const things = [...copy.entities, ...copy.layers];
      try {
        applyPatch(copy, bad);
      } catch (error) {
        const where = `${String(error)} in ${JSON.stringify(bad)}`;
        expect(error instanceof InputError && error.place, where).toBeTruthy();
        expect(saved(copy), where).toEqual(before);
        expect([...copy.entities, ...copy.layers].every((one, i) => one === things[i])).toBe(true);
        refusals++;
        continue;
      }
      expect(saved(parseScene(saved(copy)))).toEqual(saved(copy));
      copy = parseScene(sent(before));
    }
  }
  expect(refusals).toBeGreaterThan(12 * SEEDS);
});

test('a small edit to a large level is a small patch', () => {
  const scene = new Scene();
  const all = { minX: 0, minY: 0, maxX: 255, maxY: 255 };
  scene.terrain.fill(all, { height: 0, color: 'green' });
  const roads = scene.addTileLayer();
  roads.fill(all, 'road.png');
  const folk = Array.from({ length: 2000 }, (_, i) =>
    scene.add({ data: { hp: 9, name: `n${i}` } }),
  );
  const journal = new Journal(scene);
  scene.terrain.set(4, 4, { height: 2 });
  roads.setTile(9, 9, null);
  (folk[5].data as { hp: number }).hp--;
  scene.remove(folk[700]);
  scene.add({ transient: true });
  expect(journal.commit()).toEqual({
    version: 2,
    base: { layers: { 'tiles:': [[0]] } },
    was: { 'entity-701': [0, 0, 0], 'entity-6': [0, 0, 0] },
    terrain: [[4, 4, { height: 2, color: '#008000' }]],
    layers: { 0: { tiles: [[9, 9, 0]] } },
    remove: ['entity-701'],
    change: { 'entity-6': [[['data', 'hp'], 8]] },
  });
  expect(journal.undo()).toEqual({
    version: 2,
    base: { layers: { 'tiles:': [[0]] }, tiles: { 'road.png': [1] }, tileCount: 1 },
    was: { 'entity-6': [0, 0, 0] },
    terrain: [[4, 4, { height: 0, color: '#008000' }]],
    layers: { 0: { tiles: [[9, 9, 1]] } },
    add: [{ id: 'entity-701', position: [0, 0, 0], data: { hp: 9, name: 'n700' } }],
    before: { 'entity-701': 'entity-702' },
    change: { 'entity-6': [[['data', 'hp'], 9]] },
  });
  expect(scene.entities[700]).toBe(folk[700]);
  expect(folk[700].shown).toBe(true);
});

test('what is transient is in no save or patch, and goes along with what it belongs to', () => {
  const scene = new Scene();
  const hero = scene.add({ id: 'hero' });
  const journal = new Journal(scene);
  const bar = scene.add({ parent: hero, position: [0, 0, 2], transient: true });
  scene.add({ parent: bar });
  scene.add({ objectLayer: scene.addObjectLayer({ transient: true }) });
  scene.fade = { entity: bar };
  expect(journal.commit()).toBeNull();
  expect(Object.keys(saved(scene))).toEqual(['version', 'projection', 'entities']);
  expect(saved(scene).entities).toHaveLength(1);
  hero.moveTo(3, 4);
  journal.undo();
  expect([...hero.position, ...bar.position]).toEqual([0, 0, 0, 0, 0, 2]);
  expect([scene.layers.length, scene.fade?.entity]).toEqual([1, bar]);
});

test('time that passes is no edit, but travels with the next patch', () => {
  const scene = new Scene();
  const copy = new Scene();
  const journal = new Journal(scene, { history: 1 });
  scene.clock.moveTo(5);
  expect(journal.commit()).toBeNull();
  for (const id of ['a', 'b']) applyPatch(copy, scene.add({ id }) && journal.commit());
  expect(copy.time).toBe(5);
  scene.time += 2;
  applyPatch(copy, journal.undo());
  expect([scene.time, copy.time, scene.entities.length, journal.undo()]).toEqual([7, 7, 1, null]);
});

test.each([
  ['a text', 'patch: expected an object'],
  [{ version: 3 }, 'patch: version: '],
  [{ version: 1, entities: [] }, 'patch: entities: no such option'],
  [{ version: 1, terrain: [[0, 0, { height: 5000 }]] }, 'patch: terrain[0].height: '],
  [{ version: 1, change: { nobody: [] } }, 'patch: change["nobody"]: the scene has no entity'],
  [{ version: 1, change: { hall: [[['parent'], 'hero']] } }, 'would contain itself'],
  [{ version: 1, change: { hall: Array(2).fill([['parts'], 0, 0, []]) } }, 'spliced only once'],
  [{ version: 2, layers: { 0: { tiles: [] } } }, 'patch: layers.0: there is no layer 0'],
  [{ version: 2, terrain: [[0, 0, { tile: 1 }]] }, 'patch: base.tiles: it does not say'],
  [{ version: 2, scene: [[['data'], [NaN]]] }, 'patch: scene.data[0]: JSON cannot hold NaN'],
  [{ version: 1, tileCount: 1 }, 'patch: tileCount: tile 2 is still in use'],
  [{ version: 1, scene: [[['__proto__', 'x'], 1]] }, 'the scene has no __proto__'],
  [{ version: 1, scene: [[['data'], JSON.parse('['.repeat(300) + ']'.repeat(300))]] }, 'nested'],
])('a bad patch is refused (%#)', (patch, message) => {
  const scene = parseScene(sent(everyKey));
  expect(() => applyPatch(scene, patch)).toThrow(message);
  expect(saved(scene)).toEqual(everyKey);
});
