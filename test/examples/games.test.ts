import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { IsoView, Mover } from 'dimetric';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { fencesOf } from '../support/docs.js';
import { openExample } from '../support/examples.js';
import { ROOT } from '../support/project.js';

declare const view: IsoView;
declare const mover: Mover;

type Point = readonly [x: number, y: number, z: number];

/** Plays with the real mouse and keys, but passes the time itself, so no result depends on speed. */
class Player {
  constructor(readonly page: Page) {}

  static async open(name: string): Promise<Player> {
    const player = new Player(await openExample(name));
    await player.takeOverClock();
    return player;
  }

  async takeOverClock(): Promise<void> {
    await this.page.waitForFunction(() => 'view' in window, null, { timeout: 30_000 });
    await this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const lastFrame = new Promise(requestAnimationFrame);
      window.requestAnimationFrame = () => 0;
      await lastFrame;
    });
  }

  /** Lets time pass, and gives an entity's position in each frame. */
  wait(seconds: number, id = 'hero'): Promise<Point[]> {
    return this.page.evaluate(
      ([frames, id]) =>
        Array.from({ length: frames }, () => {
          view.step(1 / 60);
          return view.scene.get(id)!.position;
        }),
      [Math.round(seconds * 60), id] as const,
    );
  }

  async hold(keys: string[], seconds: number): Promise<Point[]> {
    for (const key of keys) await this.page.keyboard.down(key);
    const track = await this.wait(seconds);
    for (const key of keys) await this.page.keyboard.up(key);
    return track;
  }

  pixelOf(point: Point): Promise<[number, number]> {
    return this.page.evaluate(([x, y, z]): [number, number] => {
      view.render();
      const inCanvas = view.camera.gridToViewport({ x, y, z });
      const { left, top } = view.canvas.getBoundingClientRect();
      return [left + inCanvas.x, top + inCanvas.y];
    }, point);
  }

  async point(point: Point): Promise<void> {
    await this.page.mouse.move(...(await this.pixelOf(point)), { steps: 2 });
  }

  async click(point: Point): Promise<void> {
    await this.page.mouse.click(...(await this.pixelOf(point)));
  }

  async colorAt(point: Point): Promise<string> {
    const [x, y] = (await this.pixelOf(point)).map(Math.floor);
    const { data } = await this.picture();
    return `#${data.subarray(4 * (y * 800 + x), 4 * (y * 800 + x) + 3).toString('hex')}`;
  }

  async picture(): Promise<PNG> {
    await this.page.evaluate(() => view.render());
    return PNG.sync.read(await this.page.screenshot());
  }
}

test('tactics: choose a unit, see its range and its path, and move it', async () => {
  const player = await Player.open('tactics');
  const [level0, level1] = ['#5c9e52', '#79ad58'];
  expect(await player.colorAt([1.3, 4.7, 1])).toBe(level1);

  await player.click([3.5, 5.5, 1.75]);
  // The knight moves 4: three steps and a climb reach (1, 4), but not (0, 4) or (7, 7).
  expect(await player.colorAt([1.3, 4.7, 1])).not.toBe(level1);
  expect(await player.colorAt([0.5, 4.5, 2])).toBe('#a5b663');
  expect(await player.colorAt([7.5, 7.5, 0])).toBe(level0);

  await player.point([1.5, 4.5, 1]);
  expect(await player.colorAt([1.5, 4.5, 1])).toBe('#ffffff');
  await player.click([1.5, 4.5, 1]);
  const track = await player.wait(2, 'knight');
  expect(track.at(-1)).toEqual([1.5, 4.5, 1]);
  expect(new Set(track.map(String)).size).toBeGreaterThan(40);

  // Out of range, a click only lets go of the unit.
  await player.click([1.5, 4.5, 2.75]);
  await player.click([7.5, 7.5, 0]);
  expect((await player.wait(1, 'knight')).at(-1)).toEqual([1.5, 4.5, 1]);
  expect(await player.colorAt([3.5, 4.5, 0])).toBe(level0);
});

test('the tactics guide shows the files of the example', () => {
  const read = (name: string) => readFileSync(join(ROOT, 'docs/examples/tactics', name), 'utf8');
  const fences = fencesOf('docs/tactics.md');
  const codeOf = (language: string) =>
    fences.filter((fence) => fence.language === language).map(({ code }) => code);
  expect(codeOf('ts')).toEqual(['board.ts', 'units.ts', 'rules.ts', 'play.ts'].map(read));
  const linesOf = (text: string) => text.split('\n').map((line) => line.trim());
  expect(linesOf(read('index.html'))).toEqual(
    expect.arrayContaining(codeOf('html').flatMap(linesOf)),
  );
});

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

test('builder: drag a road, place buildings, raise ground, save and reopen', async () => {
  const player = await Player.open('builder');
  const { page } = player;
  const status = () => page.getByRole('status').textContent();
  // Clicks are forced, because Playwright's own checks wait for animation frames.
  const press = (selector: string) => page.dispatchEvent(selector, 'click');
  const artLoaded = () =>
    expect
      .poll(
        () =>
          page.evaluate(
            () => (view.render(), view.scene.art.has('lighthouse') && view.scene.art.has('grass')),
          ),
        { timeout: 60_000 },
      )
      .toBe(true);
  const town = () =>
    page.evaluate(() => ({
      buildings: view.scene.entities.map(({ id, image, position }) => [
        id === 'ghost',
        image,
        ...position,
      ]),
      roads: Array.from({ length: 196 }, (_, i) => [i % 14, Math.floor(i / 14)]).filter(
        ([x, y]) => view.scene.terrain.get(x, y).data === 'road',
      ),
      hill: view.scene.terrain.heightAt(3, 11),
    }));
  await artLoaded();

  await press('[value=cottage]');
  await player.point([6.5, 6, 1]);
  expect(await status()).toBe('It fits.');
  expect((await town()).buildings).toEqual([[true, 'thatched-cottage', 6.5, 6, 1]]);
  await player.click([6.5, 6, 1]);

  await press('[value=road]');
  await player.point([2.5, 6.5, 1]);
  await page.mouse.down();
  await player.point([10.5, 6.5, 1]);
  await page.mouse.up();
  // Nine cells in a line, and two more to get round the cottage.
  const { roads } = await town();
  expect(roads).toHaveLength(11);
  expect(roads).toEqual(
    expect.arrayContaining([
      [2, 6],
      [6, 7],
      [10, 6],
    ]),
  );

  await press('[value=raise]');
  await player.click([3.5, 11.5, 1]);
  await player.click([3.5, 11.5, 2]);

  await press('[value=lighthouse]');
  const refusals = {
    occupied: [7, 5, 1],
    uneven: [4.2, 12.2, 1],
    'off-map': [13.8, 3, 1],
  } as const;
  for (const [reason, point] of Object.entries(refusals)) {
    await player.click(point);
    expect(await status()).toBe(`It does not fit: ${reason}.`);
  }
  await player.click([11, 2, 1]);
  await press('#save');
  const saved = await town();
  expect(saved.hill).toBe(3);
  expect(saved.buildings).toEqual([
    [false, 'thatched-cottage', 6.5, 6, 1],
    [false, 'lighthouse', 11, 2, 1],
  ]);

  await page.reload();
  await player.takeOverClock();
  expect((await town()).buildings).toEqual([]);
  await press('#open');
  await artLoaded();
  expect(await town()).toEqual(saved);
  const seen = () =>
    page.evaluate(
      () => view.pick(view.camera.gridToViewport({ x: 11, y: 2, z: 5 }))?.entity?.image,
    );
  await expect.poll(seen, { timeout: 60_000 }).toBe('lighthouse');
});
