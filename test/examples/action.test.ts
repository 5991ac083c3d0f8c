import type { IsoView, Mover } from 'dimetric';
import { expect, test } from 'vitest';
import { Player, type Point } from './player.js';

declare const view: IsoView;
declare const mover: Mover;

test('action: keys, a jump, under and over the bridge, the lift and the inn', async () => {
  const player = await Player.open('action');
  const { page } = player;
  await page.evaluate(() => view.rig.zoomTo(0.75));
  await page.evaluate(() => view.rig.follow(view.scene.get('hero')!));
  const walkTo = async ([x, y, z]: Point) => {
    await player.wait(0.1);
    await player.click([x, y, z]);
    const track = await player.wait(10);
    expect(track.at(-1)).toEqual([x, y, z]);
    return track;
  };
  const levelsOnBridge = (track: Point[]) =>
    new Set(track.filter(([x, y]) => x > 14 && x < 21 && y > 7 && y < 8).map(([, , z]) => z));

  const [x, y] = (await player.hold(['KeyW', 'KeyD'], 1)).at(-1)!;
  expect([x, y]).toEqual([15.5, expect.closeTo(16, 6)]);
  expect(await page.evaluate(() => mover.entity.image)).toBe('hero-walk-ne');
  const jump = (await player.hold(['Space'], 1)).map(([, , z]) => z);
  expect([Math.max(...jump), jump.at(-1)]).toEqual([expect.closeTo(2.25, 2), 1]);

  expect(levelsOnBridge(await player.hold(['ArrowUp', 'ArrowRight'], 3))).toEqual(new Set([1]));
  // Back under it, up the stairs, and over it.
  expect([...levelsOnBridge(await walkTo([22.5, 7.5, 5]))]).toEqual([1, 5]);

  await walkTo([15.5, 10.5, 1]);
  await page.evaluate(() => {
    const lift = view.scene.get('lift')!;
    while (lift.z === 1) view.step(1 / 60);
    while (lift.z !== 1) view.step(1 / 60);
  });
  const ride = await player.hold(['ArrowUp', 'ArrowLeft'], 4.5);
  // It rises 2 levels a second, and the hero steps off half a level from the top.
  // That is 97.5 frames.
  expect(ride.filter(([, , z]) => z > 1.25 && z < 5).length).toBeOneOf([97, 98]);
  expect(ride.at(-1)).toEqual([expect.toSatisfy((x: number) => x < 13.5), 10.5, 5]);

  const seenAt = (point: Point) =>
    page.evaluate(
      ([x, y, z]) => view.pick(view.camera.gridToViewport({ x, y, z }))?.entity?.id,
      point,
    );
  const [parlour, bedroom] = [
    [21.5, 14.5, 1],
    [21.5, 14.5, 4],
  ] as const;
  // The inn is out of view from up here.
  await walkTo([15.5, 14.5, 1]);
  await walkTo([22.5, 17.5, 1]);
  expect(await seenAt(bedroom)).toBe('inn-roof');
  await player.hold(['ArrowUp', 'ArrowRight'], 0.6);
  expect(await seenAt(parlour)).toMatch(/^(inn-floor|hero)$/);
  await walkTo([21.5, 13.5, 3.5]);
  await walkTo([20.5, 13.5, 4]);
  await walkTo([20.5, 15.5, 4]);
  expect(await seenAt(bedroom)).toBe('inn-upper-floor');
});
