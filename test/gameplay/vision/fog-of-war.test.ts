import { FogOfWar, pick, renderReference, Scene } from 'dimetric/core';
import { expect, test } from 'vitest';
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
