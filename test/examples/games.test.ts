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

  const hidden = await player.page.evaluate(() =>
    Array.from({ length: 64 }, (_, i) => ({ x: i % 8, y: Math.floor(i / 8) })).filter(
      ({ x, y }) => {
        const z = view.scene.terrain.heightAt(x, y)!;
        const middle = view.camera.gridToViewport({ x: x + 0.6, y: y + 0.6, z });
        const { cell } = view.pick(middle, { only: 'terrain' })!;
        return cell.x !== x || cell.y !== y;
      },
    ),
  );
  expect(hidden).toEqual([]);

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

  await player.click([5.5, 2.5, 1.75]);
  await player.click([4.5, 3.5, 0]);
  expect((await player.wait(1, 'raider')).at(-1)).toEqual([4.5, 3.5, 0]);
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
