import type { ChunkStream, IsoView, Mover, Pathfinder } from 'dimetric';
import { expect, test } from 'vitest';
import { Player, type Point } from './player.js';

declare const view: IsoView;
declare const mover: Mover;
declare const stream: ChunkStream;
declare const paths: Pathfinder;

test('endless: the land comes as he walks, and a felled tree is remembered far away', async () => {
  const player = await Player.open('endless');
  const { page } = player;
  const goTo = (to: Point) =>
    page.evaluate(async (position) => {
      mover.entity.position = position;
      for (let i = 0; i < 10; i++) view.step(0.25);
      await stream.ready();
    }, to);
  const has = (id: string) => page.evaluate((name) => Boolean(view.scene.get(name)), id);

  // Along the road, past all that was loaded at first.
  const [x, y] = (await player.hold(['ArrowDown', 'ArrowRight'], 0.2)).at(-1)!;
  expect(x).toBeGreaterThan(y + 0.5);
  await goTo([0.5, 0.5, 12]);
  expect(await page.evaluate(() => stream.has([100, 0]))).toBe(false);
  for (let goal = 20; goal <= 100; goal += 20) {
    await page.evaluate((to) => void mover.follow(paths.findPath(mover.entity, [to, 0])!), goal);
    await player.wait(4);
  }
  expect((await player.wait(0.1)).at(-1)!.slice(0, 2)).toEqual([100.5, 0.5]);

  const tree = await page.evaluate(() => {
    const away = ({ x, y }) => Math.hypot(x - 100, y);
    const trees = view.scene.entities.filter(({ data }) => data === 'tree');
    return trees.sort((a, b) => away(a) - away(b))[0].position;
  });
  await goTo([tree[0] + 2, tree[1] - 2, 12]);
  const crown: Point = [tree[0], tree[1], tree[2] + 3];
  const id = await page.evaluate((at) => view.pick(at)!.entity!.id, await player.pixelOf(crown));
  await player.click(crown);
  expect(await has(id)).toBe(false);

  await goTo([-100_000.5, 70_000.5, 12]);
  expect(await page.evaluate(() => stream.has([100, 0]))).toBe(false);
  expect(await player.colorAt([-100_000, 70_000, 0])).not.toBe('#141a2b');
  await goTo([100.5, 0.5, 12]);
  expect(await has(id)).toBe(false);
  await goTo([5000.5, 0.5, 12]);
  await page.keyboard.press('KeyZ');
  await goTo([100.5, 0.5, 12]);
  expect(await has(id)).toBe(true);
});
