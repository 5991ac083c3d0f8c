import type { IsoView, Mover } from 'dimetric';
import { Pathfinder } from 'dimetric/core';
import { expect, test } from 'vitest';
import type { Fighter } from '../../docs/examples/action/fighter.js';
import type { Goblins } from '../../docs/examples/action/goblins.js';
import { village } from '../gameplay/scenes.js';
import { Player, type Point } from './player.js';

declare const view: IsoView;
declare const mover: Mover;
declare const hero: Fighter;
declare const goblins: Goblins;

const HOME = [15.5, 19.5, 1] as const;

test('keys, a jump, under and over the bridge, the lift and the inn', async () => {
  const player = await Player.open('action');
  const { page } = player;
  await page.evaluate(() => view.rig.zoomTo(0.75));
  await page.evaluate(() => view.rig.follow(view.scene.get('hero')!));
  const walkTo = async ([x, y, z]: Point) => {
    await player.wait(0.1);
    await player.click([x, y, z]);
    const track = await player.wait(10);
    // It ends on the point that was clicked, to the nearest pixel.
    expect(track.at(-1)).toEqual([x, y, z].map((value) => expect.closeTo(value, 0.7)));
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
  await player.wait(1);
  expect(await seenAt([23.5, 15.5, 1.5])).not.toMatch(/inn-lower/);
  await walkTo([21.5, 13.5, 3.5]);
  await walkTo([20.5, 13.5, 4]);
  await walkTo([20.5, 15.5, 4]);
  expect(await seenAt(bedroom)).toBe('inn-upper-floor');
});

test('the hero always has a way home, and the camera comes back to him', async () => {
  const player = await Player.open('action');
  const { page } = player;
  const scene = village();
  const paths = new Pathfinder(scene);
  const hasWayHome = (point: Point) => paths.findPath(point, HOME) !== null;

  await page.evaluate(() => view.rig.zoomTo(0.6));
  await player.click([22.5, 9.5, 3]);
  expect(hasWayHome((await player.wait(10)).at(-1)!)).toBe(true);
  // No click leads anywhere else, since any path may be walked back.
  expect(paths.range(HOME, Infinity).filter(({ x, y, z }) => !hasWayHome([x, y, z]))).toEqual([]);

  // A jump may, so he is dropped on every floor that has no way home.
  const { minX, minY, maxX, maxY } = scene.terrain.bounds()!;
  const traps: Point[] = [];
  for (let y = minY; y <= maxY; y++) {
    for (let x = minX; x <= maxX; x++) {
      const { terrain, entities } = scene.at(x, y);
      if (terrain.height === null || terrain.blocked || entities.some(({ solid }) => solid))
        continue;
      if (!hasWayHome([x, y, terrain.height])) traps.push([x + 0.5, y + 0.5, terrain.height]);
    }
  }
  expect(traps).toContainEqual([22.5, 9.5, 3]);
  for (const [x, y, z] of traps) {
    await page.evaluate((above) => void (mover.entity.position = above), [x, y, z + 1] as const);
    expect(hasWayHome((await player.wait(0.5)).at(-1)!), `from ${x}, ${y}`).toBe(true);
  }

  const isFollowed = () => page.evaluate(() => view.rig.following === mover.entity);
  await page.mouse.wheel(40, 5);
  await expect.poll(isFollowed).toBe(false);
  await player.hold(['KeyA'], 0.1);
  expect(await isFollowed()).toBe(true);
});

test('a blow lands on its frame, goblins come in a crowd, and the game is won or lost', async () => {
  const player = await Player.open('action');
  const { page } = player;
  const status = () => page.getByRole('status').textContent();
  await player.wait(0.1);
  await expect.poll(() => page.evaluate(() => view.scene.art.has('hero-attack-s'))).toBe(true);
  expect(await status()).toBe('Lamps lit: 0 of 6. Goblins: 0.');

  await page.evaluate(() => void (mover.entity.position = [15.5, 22.5, 1]));
  // The fourth frame begins after three of 0.05 s.
  await player.hold(['KeyF'], 8 / 60);
  expect(await status()).toMatch('0 of 6');
  await player.wait(2 / 60);
  expect(await status()).toBe('Lamps lit: 1 of 6. Goblins: 4.');

  const closest = await page.evaluate(() => {
    let least = Infinity;
    for (let frame = 0; frame < 60 * 30 && hero.health > 0; frame++) {
      view.step(1 / 60);
      for (const [i, a] of goblins.entities.entries()) {
        for (const b of goblins.entities.slice(i + 1)) {
          least = Math.min(least, Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)));
        }
      }
    }
    return least;
  });
  expect([await status(), closest > 0.5 - 1e-6]).toEqual(['The goblins win.', true]);

  await page.locator('button').focus();
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Space')]);
  await player.takeOverClock();
  await expect.poll(() => page.evaluate(() => view.scene.art.has('hero-attack-s'))).toBe(true);
  // He goes to each lamp in turn, stands his ground there, and strikes whatever comes.
  await page.evaluate(() => {
    for (const lamp of view.scene.entities.filter(({ image }) => image === 'lamp')) {
      mover.entity.position = [lamp.x, lamp.y + 0.8, lamp.z];
      for (let frame = 0; frame < 30 || (goblins.count > 0 && frame < 60 * 60); frame++) {
        for (const type of ['keydown', 'keyup'])
          dispatchEvent(new KeyboardEvent(type, { code: 'KeyF' }));
        view.step(1 / 60);
      }
    }
  });
  expect(await status()).toBe('Dawn breaks. The village is safe.');
});

test('the hero wears what he picks up, and goblins differ in colour', async () => {
  const player = await Player.open('action');
  const { page } = player;
  await player.wait(0.1);
  await expect.poll(() => page.evaluate(() => view.scene.art.has('armor-attack-s'))).toBe(true);
  await page.evaluate(() => view.world.ready());
  const headAt = () => player.colorAt([HOME[0] + 0.06, HOME[1] - 0.06, HOME[2] + 1.75]);
  const goHome = async () => {
    await page.evaluate((home) => void (mover.entity.position = home), HOME);
    await page.evaluate(() => void (mover.facing = 'n'));
    await player.wait(1);
  };
  await goHome();
  const hair = await headAt();

  for (const id of ['sword', 'armor']) {
    await player.click(await page.evaluate((one) => view.scene.get(one)!.position, id));
    await player.wait(3);
  }
  expect(await page.evaluate(() => mover.entity.wear)).toEqual({ body: 'armor', weapon: 'sword' });
  await goHome();
  // From amber to steel.
  const warmth = (color: string) => parseInt(color.slice(1, 3), 16) - parseInt(color.slice(5), 16);
  expect([warmth(hair) > 50, warmth(await headAt()) < 0]).toEqual([true, true]);

  await page.evaluate(() => goblins.summon(5));
  await player.wait(5.5);
  const skins = await page.evaluate(() => goblins.entities.map(({ recolor }) => recolor!.skin));
  expect(new Set(skins).size).toBe(5);
});
