import {
  FogOfWar,
  Journal,
  parseScene,
  pick,
  renderReference,
  Scene,
  serializeScene,
} from 'dimetric/core';
import { expect, test, vi } from 'vitest';
import { seeded } from '../random-world.js';
import { board, flat } from '../scenes.js';

const MARKS = { unseen: '?', seen: '.', visible: 'o' };

function chart(fog: FogOfWar, width: number, y = 0): string {
  return Array.from({ length: width }, (_, x) => MARKS[fog.at([x + 0.5, y + 0.5])]).join('');
}

test('cells go from unseen to visible to seen, and a wall is seen but not seen past', () => {
  const scene = board(['000000009000']);
  const fog = new FogOfWar(scene);
  expect(chart(fog, 12)).toBe('????????????');
  fog.look([[1.5, 0.5, 1]], { radius: 2 });
  expect(chart(fog, 12)).toBe('oooo????????');
  fog.look([[6.5, 0.5, 1]], { radius: 4 });
  expect(chart(fog, 12)).toBe('..ooooooo???');
  fog.look(
    [
      [0.5, 0.5, 1],
      [11.5, 0.5, 1],
    ],
    { radius: 1 },
  );
  expect(chart(fog, 12)).toBe('oo.......?oo');
  expect([0, 2, 9].map((x) => scene.fog!.get(x, 0))).toEqual(['#00000000', '#000000a0', '#000000']);
});

test('a building is revealed whole, and the ground behind it is not', () => {
  const scene = board(flat(8, 3), { position: [3.5, 1.5], size: [3, 3, 4], solid: true });
  const fog = new FogOfWar(scene);
  fog.look([[0.5, 1.5, 1]]);
  expect(chart(fog, 8, 1)).toBe('ooooo???');
});

test('the picture follows, and what stands out of sight is hidden', () => {
  const scene = board(flat(9, 1), { id: 'rat', position: [4.5, 0.5], size: [0.2, 0.2, 0.5] });
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 8, maxY: 0 }, { color: '#ffffff' });
  const fog = new FogOfWar(scene, { seen: '#00000080', smooth: false, hides: true });
  const ratIsSeen = () => pick(scene, scene.projection.toScreen([4.5, 0.5, 0.25]))?.entity?.id;
  fog.look([[3.5, 0.5, 1]], { radius: 1 });
  expect(ratIsSeen()).toBe('rat');
  fog.look([[0.5, 0.5, 1]], { radius: 1 });
  expect(ratIsSeen()).toBeUndefined();
  const redAt = (x: number) => {
    const view = { ...scene.projection.toScreen([x + 0.5, 0.5]), width: 1, height: 1 };
    return renderReference(scene, { view }).data[0];
  };
  expect([0, 4, 7].map(redAt)).toEqual([255, 255 - 0x80, 0]);
});

test('what was explored can be saved and restored, on a staggered map too', () => {
  const scene = new Scene({ projection: { stagger: { axis: 'y', index: 'odd' } } });
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 9, maxY: 9 }, { height: 0 });
  const fog = new FogOfWar(scene);
  const here = scene.projection.cellToPosition({ x: 4, y: 4, z: 1 });
  const there = scene.projection.cellToPosition({ x: 1, y: 1, z: 1 });
  fog.look([here], { radius: 0 });
  const saved = JSON.parse(JSON.stringify(fog.explored));
  expect(saved).toEqual([[4, 4]]);
  fog.look([there], { radius: 0 });
  expect(
    () =>
      (fog.explored = [
        [0, 0],
        [NaN, 0],
      ]),
  ).toThrow('explored[1][0]: expected');
  expect(fog.at(there)).toBe('visible');
  fog.explored = saved;
  expect([fog.at(here), fog.at(there), scene.fog!.get(1, 1)]).toEqual([
    'seen',
    'unseen',
    '#000000',
  ]);
});

function corridor(): { scene: Scene; fog: FogOfWar } {
  const scene = board(flat(12, 1), { id: 'rat', position: [9.5, 0.5], size: [0.2, 0.2, 0.5] });
  return { scene, fog: new FogOfWar(scene, { hides: true, smooth: false }) };
}

const lookFrom = (fog: FogOfWar, x: number) => fog.look([[x + 0.5, 0.5, 1]], { radius: 1 });

/** Both what `at` says and what the fog shows must be as expected. */
function expectChart(scene: Scene, fog: FogOfWar, expected: string): void {
  const marks = { '#000000': '?', '#000000a0': '.', '#00000000': 'o' };
  const shown = Array.from({ length: 12 }, (_, x) => marks[scene.fog!.get(x, 0)]).join('');
  expect([chart(fog, 12), shown]).toEqual([expected, expected]);
  expect(scene.get('rat')!.shown).toBe(expected[9] === 'o');
}

test('it follows undo and redo, and looks on from there', () => {
  const { scene, fog } = corridor();
  lookFrom(fog, 1);
  const journal = new Journal(scene);
  lookFrom(fog, 8);
  journal.undo();
  expectChart(scene, fog, 'ooo?????????');
  expect(fog.explored).toHaveLength(3);
  journal.redo();
  expectChart(scene, fog, '...????ooo??');
  journal.undo();
  lookFrom(fog, 9);
  expectChart(scene, fog, '...?????ooo?');
});

test('a new one carries on from a reopened save', () => {
  const first = corridor();
  for (const x of [1, 8]) lookFrom(first.fog, x);
  const scene = parseScene(JSON.parse(JSON.stringify(serializeScene(first.scene))));
  const fog = new FogOfWar(scene);
  expectChart(scene, fog, '...????ooo??');
  lookFrom(fog, 4);
  expectChart(scene, fog, '...ooo?...??');
  expect(scene.fog!.smooth).toBe(false);
});

test('a look brings back a fog that undo took away', () => {
  const scene = board(flat(12, 1), { id: 'rat', position: [9.5, 0.5] });
  const journal = new Journal(scene);
  const fog = new FogOfWar(scene, { hides: true });
  journal.undo();
  expect([scene.fog, chart(fog, 3)]).toEqual([null, 'ooo']);
  lookFrom(fog, 1);
  expectChart(scene, fog, 'ooo?????????');
});

test('with no fog over what was seen, it still knows what is in sight', () => {
  const fog = new FogOfWar(board(flat(8, 1)), { seen: 'transparent' });
  for (const x of [1, 5]) lookFrom(fog, x);
  expect(chart(fog, 8)).toBe('...?ooo?');
});

test('only the eyes that have moved, or near which something has, look again', () => {
  const scene = board(flat(200, 10));
  const eyes = Array.from({ length: 20 }, (_, i) => scene.add({ position: [10 * i + 5, 5] }));
  const fog = new FogOfWar(scene);
  const looks = vi.spyOn(scene as any, 'findInBox');
  const after = (change: () => unknown, options = {}) => {
    change();
    looks.mockClear();
    fog.look(eyes, { radius: 3, ...options });
    return looks.mock.calls.length;
  };
  expect(after(() => {})).toBe(20);
  expect(after(() => {})).toBe(0);
  expect(after(() => eyes[7].moveTo(76, 5))).toBe(1);
  expect(after(() => scene.terrain.set(26, 5, { height: 9 }))).toBe(1);
  expect(after(() => eyes.reverse().pop())).toBe(0);
  expect(after(() => {}, { filter: () => true })).toBe(19);
  expect(after(() => {})).toBe(19);
});

test('what is visible after any changes is what a first look sees', () => {
  const random = seeded(1);
  const scene = board(flat(24));
  const somewhere = () => [24 * random.next(), 24 * random.next()] as const;
  const eyes = Array.from({ length: 4 }, () => scene.add({ position: somewhere(), solid: true }));
  const house = scene.add({ position: somewhere(), size: [3, 4, 3], solid: true });
  const fog = new FogOfWar(scene);
  const visible = (each: FogOfWar) =>
    Array.from({ length: 24 }, (_, y) => chart(each, 24, y).replaceAll('.', '?'));
  for (let round = 0; round < 60; round++) {
    const [x, y] = somewhere();
    random.of([
      () => random.of(eyes).moveTo(x, y),
      () => house.moveTo(x, y),
      () => scene.terrain.set(x | 0, y | 0, { height: random.of([0, 4]) }),
      () => scene.fog!.set(x | 0, y | 0, random.of([null, 'transparent'])),
    ])();
    const count = random.of([3, 4, 4]);
    const radius = random.of([5, 5, 5, 3]);
    fog.look(eyes.slice(0, count), { radius });
    const copy = parseScene(JSON.parse(JSON.stringify(serializeScene(scene))));
    const fresh = new FogOfWar(copy);
    fresh.explored = [];
    fresh.look(copy.entities.slice(0, count), { radius });
    expect(visible(fog), `round ${round}`).toEqual(visible(fresh));
  }
});
