import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { IsoView } from 'dimetric';
import { expect, test } from 'vitest';
import { ROOT } from '../support/project.js';
import { Player, type Point } from './player.js';

declare const view: IsoView;

test('house: the program has under 80 lines', () => {
  const program = readFileSync(join(ROOT, 'docs/examples/house/main.ts'), 'utf8');
  expect(program.trimEnd().split('\n').length).toBeLessThan(80);
});

test('house: clicks lead through the doors and up the stairs, and the house gives way', async () => {
  const player = await Player.open('house');
  const { page } = player;
  const walkTo = async (point: Point) => {
    await player.click(point);
    return page.evaluate(() => {
      for (let i = 0; i < 4; i++) view.step(1);
      return view.scene.get('hero')!.position;
    });
  };
  const shownAt = (point: Point) =>
    page.evaluate(([x, y, z]) => {
      const pixel = view.camera.gridToViewport({ x, y, z });
      return view.pick(pixel, { only: 'entities' })?.entity?.image;
    }, point);
  const openDoors = () =>
    page.evaluate(() => view.scene.entities.filter(({ open }) => open).length);

  expect(await shownAt([5.5, 3.5, 3])).toBe('roof');
  // The floor that a click on the front door meets is the one just inside.
  expect(await walkTo([4.5, 4.5, 0])).toEqual([4.5, 4.5, 0]);
  expect([await openDoors(), await shownAt([5.2, 3, 0])]).toEqual([1, 'rug']);
  expect(await walkTo([3.5, 0.5, 2.5])).toEqual([3.5, 0.5, 2.5]);
  expect(await walkTo([1.5, 3.5, 3])).toEqual([1.5, 3.5, 3]);
  expect(await openDoors()).toBe(2);

  // A wall that is behind him at one turn is before him at the opposite.
  const onWall: Point = [0, 2.5, 4.9];
  expect(await shownAt(onWall)).toBe('timberWall');
  await page.keyboard.press('e');
  await page.keyboard.press('e');
  expect(await page.evaluate(() => view.turn)).toBe(2);
  expect(await shownAt(onWall)).not.toBe('timberWall');
  expect(await page.evaluate(() => view.scene.warnings)).toEqual([]);
});
