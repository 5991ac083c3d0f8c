// The bulk ways give what the single ones do.
import {
  Journal,
  Pathfinder,
  renderReference,
  Scene,
  serializeScene,
  SceneEvents,
} from 'dimetric/core';
import { expect, test } from 'vitest';
import { seeded } from '../gameplay/random-world.js';

const [x, y, z] = [
  [1.5, 2.5, 3.5],
  [0.5, 0.5, 0.5],
  [0, 0, 2],
];
const RANGE = { minX: -1, minY: 0, maxX: 4, maxY: 1 };

test('`addMany` adds ordinary entities, which block paths, are found, saved and undone', () => {
  const options = { size: [1, 1, 2], color: 'teal', tint: '#ff8080', solid: true } as const;
  const [bulk, single] = [new Scene(), new Scene()];
  for (const scene of [bulk, single]) scene.terrain.fill(RANGE, { height: 0 });
  const journal = new Journal(bulk);
  const added = bulk.addMany(options, Float32Array.from(x), y, z);
  for (let i = 0; i < 3; i++) single.add({ ...options, position: [x[i], y[i], z[i]] });
  added[1].opacity = single.entities[1].opacity = 0.5;

  expect(added).toEqual(bulk.entities);
  expect(serializeScene(bulk)).toEqual(serializeScene(single));
  expect(renderReference(bulk)).toEqual(renderReference(single));
  expect(bulk.at(2, 0).entities).toEqual([added[1]]);
  expect(new Pathfinder(bulk).findPath([0.5, 0.5], [2.5, 0.5, 0])).toBeNull();
  journal.commit();
  journal.undo();
  expect(bulk.entities).toEqual([]);
});

test('`addMany` gives each entity its item of a list of options', () => {
  const [ant, bee] = [{ image: 'ant.png' }, { image: 'bee.png', opacity: 0.5 }];
  const added = new Scene().addMany([ant, bee, ant], [1, 2, 3], [4, 5, 6]);
  expect(added.map(({ image, opacity, position }) => [image, opacity, position])).toEqual([
    ['ant.png', 1, [1, 4, 0]],
    ['bee.png', 0.5, [2, 5, 0]],
    ['ant.png', 1, [3, 6, 0]],
  ]);
});

test('`addMany` adds none if anything is bad', () => {
  const scene = new Scene();
  expect(() => scene.addMany({}, x, [0, NaN, 0])).toThrow('entities[1].position');
  expect(() => scene.addMany({}, x, [0])).toThrow('y.length');
  expect(() => scene.addMany({ opacity: 7 }, x, y)).toThrow('opacity');
  expect(() => scene.addMany({ id: 'ant' } as object, x, y)).toThrow('id: many entities');
  expect(() => scene.addMany([{}, {}, { opacity: 7 }], x, y)).toThrow('opacity');
  expect(() => scene.addMany([{}], x, y)).toThrow('options.length');
  expect([scene.entities, scene.addMany({}, [], [])]).toEqual([[], []]);
});

test('`setCells` goes row by row, and changes nothing if an item is bad', () => {
  const [bulk, single] = [new Scene(), new Scene()];
  const height = Uint8Array.from({ length: 12 }, (_, i) => i % 5);
  const tile = Array.from(height, (level) => (level > 2 ? 'snow.png' : null));
  const ramp = Array.from(height, (level) => (level === 1 ? '+x' : null));
  bulk.terrain.setCells(RANGE, { height, tile, ramp });
  for (let i = 0; i < 12; i++) {
    const cell = { height: height[i], tile: tile[i], ramp: ramp[i] };
    single.terrain.set((i % 6) - 1, Math.floor(i / 6), cell);
  }
  const saved = serializeScene(single);
  expect(serializeScene(bulk)).toEqual(saved);

  const set = (arrays: object) => () => bulk.terrain.setCells(RANGE, arrays);
  const ones = new Array(12).fill(1);
  expect(set({ height: ones, cost: ones.with(7, 'mud') })).toThrow('cost[7]: ');
  expect(set({ height: ones, tile: ones.with(3, 99) })).toThrow('tile[3]: ');
  expect(set({ height: [1] })).toThrow('height.length');
  expect(set({ heights: ones })).toThrow('heights');
  expect(serializeScene(bulk)).toEqual(saved);
});

test('the four quick setters check as `set` does, and leave entities that were alike alone', () => {
  const scene = new Scene();
  const [one, other] = scene.addMany({ image: 'ant.png' }, [0, 1], [0, 0]);
  const bad = { opacity: 9, tint: 'mauvish', flash: {}, image: '' };
  for (const [key, value] of Object.entries(bad))
    expect(() => (one[key] = value)).toThrow(`${key}: `);
  Object.assign(one, { opacity: 0.25, tint: 0x00ff00, flash: 'red', image: 'queen.png' });
  const read = ({ opacity, tint, flash, image }) => [opacity, tint, flash, image];
  expect(read(one)).toEqual([0.25, '#00ff00', 'red', 'queen.png']);
  expect(read(other)).toEqual([1, null, null, 'ant.png']);
  for (const key of Object.keys(bad)) one[key] = undefined;
  expect(read(one)).toEqual([1, null, null, null]);
});

test.each([undefined, { axis: 'y', index: 'odd' }] as const)(
  'blocks that cross chunks leave each cell its last values, and are told of (stagger %j)',
  (stagger) => {
    const scene = new Scene({ projection: { stagger } });
    const random = seeded(1);
    const model = new Map<string, object>();
    let told: string[] = [];
    new SceneEvents(scene).on('change', ({ cells }) => {
      told = cells.map(({ x, y }) => `${x},${y}`);
    });
    for (let round = 1; round <= 12; round++) {
      const [minX, minY] = [random.below(50) - 45, random.below(6) - 3];
      const range = { minX, minY, maxX: minX + random.below(70), maxY: minY + random.below(3) };
      const given: [string, { height: number | null; blocked: boolean }][] = [];
      let cell = { height: 1 as number | null, blocked: false };
      for (let y = minY; y <= range.maxY; y++) {
        for (let x = minX; x <= range.maxX; x++) {
          if (round % 3 > 0 && random.chance(0.1)) {
            cell = { height: random.of([null, 0, 2]), blocked: random.chance(0.5) };
          }
          given.push([`${x},${y}`, cell]);
        }
      }
      const height = given.map(([, one]) => one.height);
      const blocked = given.map(([, one]) => one.blocked);
      if (round % 3 === 0) scene.terrain.fill(range, cell);
      else scene.terrain.setCells(range, { height, blocked });
      for (const [key, one] of given) model.set(key, one);
      scene.time = round;
      expect(told).toEqual(given.map(([key]) => key));
    }
    for (let y = -4; y < 6; y++) {
      for (let x = -46; x < 76; x++) {
        const expected = model.get(`${x},${y}`) ?? { height: null, blocked: false };
        expect(scene.terrain.get(x, y)).toMatchObject(expected);
      }
    }
  },
);
