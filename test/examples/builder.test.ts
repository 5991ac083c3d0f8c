import type { IsoView } from 'dimetric';
import { expect, test } from 'vitest';
import { Player, type Point } from './player.js';

declare const view: IsoView;

const ROAD = '#c8b084';

test('builder: roads over hills, buildings, undo and a turn', async () => {
  const player = await Player.open('builder');
  const { page } = player;
  const status = () => page.getByRole('status').textContent();
  // Clicks are forced, because Playwright's own checks wait for animation frames.
  const press = (selector: string) => page.dispatchEvent(selector, 'click');
  const onGround = (x: number, y: number) =>
    page.evaluate(
      (at): Point => {
        const { height, slope } = view.scene.terrain.get(Math.floor(at[0]), Math.floor(at[1]));
        return [...at, height! + (slope ?? []).reduce((sum, rise) => sum + rise / 4, 0)];
      },
      [x, y] as const,
    );
  const town = () =>
    page.evaluate(() => {
      const cells = Array.from({ length: 18 * 18 }, (_, i) => [i % 18, Math.floor(i / 18)]);
      const [{ terrain, entities }, roads] = [view.scene, view.scene.getTileLayer('Roads')!];
      return {
        buildings: entities.filter(({ solid }) => solid).map((one) => [one.image, ...one.position]),
        roads: cells.filter(([x, y]) => roads.getTile(x, y)).map(String),
        land: cells
          .map(([x, y]) => `${terrain.heightAt(x, y)} ${String(terrain.get(x, y).slope)}`)
          .join(),
      };
    });
  const seenAt = ([x, y, z]: Point) =>
    page.evaluate(
      (point) => {
        view.render();
        return view.pick(view.camera.gridToViewport(point), { only: undefined })?.entity?.image;
      },
      { x, y, z },
    );
  const isLoaded = () => page.evaluate(() => (view.render(), view.scene.art.has('lighthouse')));
  await expect.poll(isLoaded, { timeout: 60_000 }).toBe(true);
  const start = await town();

  await press('[value=cottage]');
  await player.point(await onGround(7.5, 11));
  expect(await status()).toBe('It fits.');
  await player.click(await onGround(5.5, 2));
  // Its site is free, but to level it would move the ground under the first.
  await player.point(await onGround(2.5, 1));
  expect(await status()).toBe('Not here: a building stands too close.');
  await press('#undo');
  await player.click(await onGround(7.5, 11));
  // A finger gives no move before its tap.
  const [clientX, clientY] = await player.pixelOf(await onGround(3.5, 13));
  await page.evaluate(() => void (view.canvas.setPointerCapture = () => {}));
  for (const type of ['pointerdown', 'pointerup']) {
    await page.dispatchEvent('canvas', type, {
      clientX,
      clientY,
      pointerType: 'touch',
      isPrimary: true,
    });
  }
  expect(await status()).toBe('Not here: a road runs there.');
  await press('[value=lighthouse]');
  for (const [fault, x, y] of [
    ['a building stands there', 8, 11],
    ['a road runs there', 4, 13],
    ['it would be under water', 14, 15],
    ['it would be off the map', 17.8, 9],
  ] as const) {
    await player.click(await onGround(x, y));
    expect(await status()).toBe(`Not here: ${fault}.`);
  }
  // On a hillside, which is levelled for it.
  await player.click(await onGround(12, 2));
  const built = await town();
  expect(built.buildings.map((one) => one.slice(0, 3))).toEqual([
    ['thatched-cottage', 7.5, 11],
    ['lighthouse', 12, 2],
  ]);
  const [cottageZ, towerZ] = built.buildings.map((one) => one[3] as number);
  expect(await onGround(11.5, 2.5)).toEqual([11.5, 2.5, towerZ]);
  expect(built.land).not.toBe(start.land);

  await press('[value=road]');
  await player.click(await onGround(14.5, 15.5));
  expect([await status(), await town()]).toEqual(['Not here: it would be under water.', built]);
  await player.point(await onGround(4.5, 11.5));
  await page.mouse.down();
  await player.point(await onGround(11.5, 11.5));
  await page.mouse.up();
  // Eight cells in a line, and two more to get round the cottage.
  const paved = await town();
  expect(paved.roads).toHaveLength(start.roads.length + 10);
  // The old road has become a junction.
  await press('[value=look]');
  await page.evaluate(() => void (view.scene.shade = false));
  expect(await player.colorAt(await onGround(3.85, 11.5))).toBe(ROAD);
  await press('#turn');
  expect(await page.evaluate(() => view.world.ready().then(() => view.turn))).toBe(1);
  expect(await player.colorAt(await onGround(3.5, 7.5))).toBe(ROAD);
  for (let i = 0; i < 3; i++) await press('#turn');
  await page.evaluate(() => void (view.scene.shade = true));

  await page.keyboard.press('Control+z');
  expect(await town()).toEqual(built);
  await page.keyboard.press('Control+Shift+z');
  expect(await town()).toEqual(paved);

  await press('[value=raise]');
  await page.mouse.click(...(await player.pixelOf(await onGround(1.5, 16.5))), { button: 'right' });
  await player.click(await onGround(1.5, 16.5));
  expect(await town()).toEqual(paved);
  await press('[value=raise]');
  await player.click(await onGround(1.5, 16.5));
  expect((await onGround(1.5, 16.5))[2]).toBe(2);
  await player.click(await onGround(7.5, 12.5));
  expect(await status()).toBe('Not here: a building stands too close.');

  const whole = await town();
  const roof: Point = [7.5, 11, cottageZ + 4];
  await expect.poll(() => seenAt(roof), { timeout: 60_000 }).toBe('thatched-cottage');
  await press('[value=clear]');
  await player.click(roof);
  expect(await town()).toEqual({ ...whole, buildings: whole.buildings.slice(1) });
});
