import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { IsoView } from 'dimetric';
import { expect, test } from 'vitest';
import { fencesOf } from '../support/docs.js';
import { ROOT } from '../support/project.js';
import { Player } from './player.js';

declare const view: IsoView;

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
