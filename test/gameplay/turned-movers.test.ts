import { Motion, type MoverOptions } from 'dimetric/core';
import { expect, test } from 'vitest';
import { board, flat, run } from './scenes.js';

function walker(options: MoverOptions, size: [number, number] = [0.5, 0.5]) {
  const scene = board(flat(21), { position: [10.5, 10.5], size });
  const motion = new Motion(scene);
  const [hero] = scene.entities;
  for (const name of ['knight', 'elf-sw', 'elf-se']) {
    scene.art.setViews(
      name,
      [0, 1, 2, 3].map((turn) => `${name}/${turn}`),
    );
  }
  return { hero, motion, mover: motion.addMover(hero, options) };
}

test.each([0, 1, 2, 3] as const)(
  'at turn %i, right is right and up is up on the screen',
  (turn) => {
    const images = { idle: 'hero-{facing}' };
    const { hero, motion, mover } = walker({ view: { turn }, images, speedOn: 'screen', speed: 2 });
    const onScreen = () => {
      let [x, y] = [hero.x - 10.5, hero.y - 10.5];
      for (let i = 0; i < turn; i++) [x, y] = [-y, x];
      return [32 * (x - y), 16 * (x + y)];
    };
    const pixels = 2 * Math.hypot(32, 16);
    mover.steer(1, 0);
    run(motion, 1);
    expect([onScreen(), hero.image]).toEqual([
      [expect.closeTo(pixels), expect.closeTo(0)],
      'hero-e',
    ]);
    mover.steer(0, -1);
    run(motion, 1);
    expect([onScreen(), mover.facing]).toEqual([
      [expect.closeTo(pixels), expect.closeTo(-pixels)],
      'n',
    ]);
  },
);

test('as the view turns, a figure keeps its heading in the world', () => {
  const view = { turn: 0 as 0 | 1 };
  const { hero, motion, mover } = walker({ view, images: { idle: 'hero-{facing}' } });
  view.turn = 1;
  motion.update(0);
  // Grid +x is drawn where +y was.
  expect([mover.facing, hero.image]).toEqual(['sw', 'hero-sw']);
  mover.facing = 'se';
  view.turn = 0;
  expect(mover.facing).toBe('ne');
});

test('sets of views are left to turn by themselves', () => {
  const elf = walker({ view: { turn: 1 }, images: { idle: 'elf-{facing}' } });
  expect([elf.mover.facing, elf.hero.image, elf.hero.direction]).toEqual(['sw', 'elf-se', 0]);

  const directions = (size?: [number, number]) => {
    const { hero, motion, mover } = walker({ images: { idle: 'knight' } }, size);
    // +x, between +x and +y, +y, -x and -y.
    return [
      [1, 1],
      [0, 1],
      [-1, 1],
      [-1, -1],
      [1, -1],
    ].map(([x, y]) => {
      mover.steer(x, y);
      run(motion, 0.1);
      return hero.direction;
    });
  };
  expect(directions()).toEqual([3, 3, 0, 1, 2]);
  expect(directions([2, 0.5])).toEqual([0, 0, 0, 0, 0]);
});
