import type { IsoView, Mover } from 'dimetric';
import { expect, test } from 'vitest';
import { Player, type Point } from './player.js';

declare const view: IsoView;
declare const mover: Mover;

test('dungeon: the torch goes along, and the fog lifts from a room and its goblin', async () => {
  const player = await Player.open('dungeon');
  const goblinShows = () =>
    player.page.evaluate(() => view.scene.at(14, 4).entities.map(({ shown }) => shown));
  await player.page.evaluate(() => view.rig.zoomTo(0.5));
  expect(await player.colorAt([15.5, 4.5, 0])).toBe('#000000');
  expect(await goblinShows()).toEqual([false]);

  // Of the file's lights, only the brazier of his own room burns.
  const burning = () =>
    player.page.evaluate(() =>
      [...view.scene.lights.values()].flatMap(({ id, visible, position }) =>
        visible && id !== 'torch' ? `${position[0]} ${position[1]}` : [],
      ),
    );
  expect(await burning()).toEqual(['9.5 8.5']);

  await player.click([15.5, 8.5, 0]);
  expect((await player.wait(3)).at(-1)).toEqual([15.5, 8.5, 0]);
  await player.hold(['ArrowUp', 'ArrowRight'], 1);
  expect(await goblinShows()).toEqual([true]);
  // The ambient light and the crystals are blue, so this much red is the torch's.
  const [red] = Buffer.from((await player.colorAt([15.5, 4.5, 0])).slice(1), 'hex');
  expect(red).toBeGreaterThan(60);

  const goTo = async (x: number, y: number) => {
    await player.page.evaluate((to) => void (mover.entity.position = to), [x, y, 0] as const);
    await player.wait(1);
  };
  const redAt = async (point: Point) => parseInt((await player.colorAt(point)).slice(1, 3), 16);
  await goTo(4.5, 5.5);
  expect(await burning()).toContain('4.5 3.5');
  // The floor straight behind the brazier.
  expect(await redAt([4.5, 2.5, 0])).toBeGreaterThan(60);

  // The top of the wall before him is dark blue, and his silhouette is #ffe066 at 0xa0.
  await goTo(10.5, 6.75);
  expect(await redAt([10.5, 6.75, 0.9])).toBeGreaterThanOrEqual(0xa0);
});
