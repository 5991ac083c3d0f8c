import type { IsoView } from 'dimetric';
import { expect, test } from 'vitest';
import { Player } from './player.js';

declare const view: IsoView;

test('dungeon: the torch goes along, and the fog lifts from a room and its goblin', async () => {
  const player = await Player.open('dungeon');
  const goblinShows = () =>
    player.page.evaluate(() => view.scene.at(14, 4).entities.map(({ shown }) => shown));
  await player.page.evaluate(() => view.rig.zoomTo(0.5));
  expect(await player.colorAt([15.5, 4.5, 0])).toBe('#000000');
  expect(await goblinShows()).toEqual([false]);

  await player.click([15.5, 8.5, 0]);
  expect((await player.wait(3)).at(-1)).toEqual([15.5, 8.5, 0]);
  await player.hold(['ArrowUp', 'ArrowRight'], 1);
  expect(await goblinShows()).toEqual([true]);
  // The ambient light and the crystals are blue, so this much red is the torch's.
  const [red] = Buffer.from((await player.colorAt([15.5, 4.5, 0])).slice(1), 'hex');
  expect(red).toBeGreaterThan(60);
});
