import { EntityBatch, renderReference, Scene, serializeScene } from 'dimetric/core';
import { expect, test } from 'vitest';
import { EntityList } from '../../../src/scene/entities/entity-list.js';
import { image } from '../../reference/compare/scenes.js';
import { seededRandom } from '../../geometry/order/ray-test.js';

const ids = (entities) => entities.map(({ id }) => id);
const NAMES = ['red', 'blue', 'tall'];

function crowd(count: number) {
  const scene = new Scene();
  scene.art.setImage(
    'red',
    image(8, 8, () => [255, 0, 0, 255]),
  );
  scene.art.setImage(
    'blue',
    image(8, 8, () => [0, 0, 255, 255]),
  );
  scene.art.setImage(
    'tall',
    image(8, 300, () => [0, 255, 0, 255]),
  );
  const entities = Array.from({ length: count }, (_, i) =>
    scene.add({ image: i % 4 ? 'red' : null, size: [0.5, 0.5, 1], solid: i % 7 === 0 }),
  );
  scene.add({ id: 'hat', parent: entities[1], position: [0, 0, 1] });
  return { scene, entities };
}

test('a batch leaves a scene as single calls do, in queries, pictures and saves', () => {
  const random = seededRandom(5);
  const [bulk, single] = [crowd(400), crowd(400)];
  const batch = new EntityBatch(bulk.entities);
  const numbers = (length, most) => Float64Array.from({ length }, () => random() * most);
  let found = 0;
  for (let step = 0; step < 24; step++) {
    const count = step % 3 ? 400 : 150;
    const [x, y] = [numbers(count, 60), numbers(count, 60)];
    const z = step % 2 ? numbers(count, 9) : undefined;
    const colors = Uint32Array.from(numbers(count, 2 ** 32));
    const choices = Uint8Array.from(numbers(count / 2, 3));
    batch.move(x, y, z);
    batch.recolor(colors);
    batch.reframe(NAMES, choices);
    single.entities.slice(0, count).forEach((entity, i) => {
      entity.moveTo(x[i], y[i], z?.[i]);
      const hex = `#${colors[i].toString(16).padStart(8, '0')}`.replace(/ff$/, '');
      entity.set(entity.image ? { tint: hex } : { color: hex });
      if (i < choices.length) entity.image = NAMES[choices[i]];
    });
    for (const { scene, entities } of [bulk, single]) {
      // The newcomer takes the slot of one that the batch still lists.
      scene.remove(entities[10 + step]);
      scene.add({ position: [step, 3, 0] });
      entities[100 + step].solid = step % 2 === 0;
    }
    // Enough queries for the index to give up scanning and file the batch.
    for (let query = 0; query < step % 8; query++) {
      const [x0, y0] = numbers(2, 55);
      const area = { x0, y0, x1: x0 + 5, y1: y0 + 5 };
      const expected = ids(single.scene.entitiesIn(area));
      expect(ids(bulk.scene.entitiesIn(area))).toEqual(expected);
      found += expected.length;
    }
  }
  expect(found).toBeGreaterThan(100);
  expect(serializeScene(bulk.scene)).toEqual(serializeScene(single.scene));
  const view = { x: -150, y: 700, width: 300, height: 100 };
  const [a, b] = [bulk, single].map(({ scene }) => renderReference(scene, { view }).data);
  expect(a.some(Boolean)).toBe(true);
  expect(Buffer.compare(a, b)).toBe(0);
});

test('a bad item is named, and nothing changes', () => {
  const { scene, entities } = crowd(3);
  const before = serializeScene(scene);
  const batch = new EntityBatch(entities);
  expect(() => batch.move([1, 2, NaN], [1, 2, 3])).toThrow('entities[2].position[0]: ');
  expect(() => batch.move([1, 2, 3], [1, 2])).toThrow('y.length: ');
  expect(() => batch.move([1, 2], [1, 2], [0, 1024])).toThrow('its child "hat"');
  expect(() => batch.recolor([1, 2, 3, 4])).toThrow('colors.length: ');
  expect(() => batch.recolor([1, -2])).toThrow('colors[1]: ');
  expect(() => batch.reframe(NAMES, [1, 3])).toThrow('choices[1]: ');
  expect(() => new EntityBatch([entities[0], new Scene().add()])).toThrow('another scene');
  expect(serializeScene(scene)).toEqual(before);
});

test.each([0, 1, 2, 3])('a search in turn %i misses no box that shows there', (turn) => {
  const random = seededRandom(turn + 1);
  const scene = new Scene({ projection: { tileWidth: 64, tileHeight: 40, unitZ: 16 } });
  const entities = Array.from({ length: 3000 }, () =>
    scene.add({
      position: [random() * 200 - 100, random() * 200 - 100, random() * 20 - 5],
      parts: [{ offset: [random() * 3, 0, 0], size: [random() * 2, 0.5, 1] }],
    }),
  );
  let shown = 0;
  for (let query = 0; query < 20; query++) {
    const [left, top] = [random() * 4000 - 2000, random() * 2000 - 1000];
    const area = { left, top, right: left + 400, bottom: top + 300 };
    const { items, count } = scene.index.search(area, new EntityList(), turn);
    const found = new Set(items.slice(0, count));
    const expected = entities.filter((entity) => {
      const box = entity.getBox();
      let [x, y] = [box.x1, box.y0];
      for (let i = 0; i < turn; i++) [x, y] = [-y, x];
      const [sx, sy] = [(x - y) * 32, (x + y) * 20 - box.z1 * 16];
      return sx > left && sx < area.right && sy > top && sy < area.bottom;
    });
    expect(ids(expected.filter((entity) => !found.has(entity)))).toEqual([]);
    expect(count).toBeLessThan(40);
    shown += expected.length;
  }
  expect(shown).toBeGreaterThan(20);
});

test('a direction turns the box, the parts and the ramp about the feet', () => {
  const scene = new Scene();
  const wall = scene.add({ position: [5, 5, 0], size: [4, 2, 1], ramp: '+x', direction: 1 });
  expect(wall.getBox()).toEqual({ x0: 4, x1: 6, y0: 3, y1: 7, z0: 0, z1: 1 });
  expect([wall.size, wall.shape.ramp]).toEqual([[4, 2, 1], '+y']);
  const sign = scene.add({ parts: [{ offset: [3, 1, 0], size: [2, 1, 1] }], direction: 1 });
  expect(sign.getBox()).toEqual({ x0: -1.5, x1: -0.5, y0: 2, y1: 4, z0: 0, z1: 1 });
});

test('what was once far above or below costs nothing once it has gone', () => {
  const scene = new Scene();
  scene.add({ size: [1, 1, 3] });
  scene.terrain.set(0, 0, { height: 1 });
  const levels = () => [scene.index.minZ, scene.index.maxZ, scene.terrain.maxHeight];
  const mole = scene.add({ position: [0, 0, -1024] });
  const bird = scene.add({ position: [0, 0, 1000] });
  scene.terrain.set(1, 1, { height: 900 });
  expect(levels()).toEqual([-1024, 1001, 900]);
  expect(scene.at(0, 0).entities).toHaveLength(3);
  scene.remove(mole);
  while (bird.z > 0) bird.z--;
  scene.terrain.remove(1, 1);
  expect(levels()).toEqual([0, 3, 1]);
});
