import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encodePng } from '../../src/tools/testing/png.js';
import { ENTRY_ALIASES } from '../../vite.config.js';
import {
  CORNER,
  CRATE,
  DOORWAY,
  drawPack,
  SLAB,
  studioOf,
  WALL,
  WINDOW,
} from '../formats/found-art/draw-pack.js';
import { dimetric } from '../support/cli.js';
import { fencesOf } from '../support/docs.js';
import { tempFolder } from '../support/folders.js';
import { bundlePage, openPage, pixelsOf, serveFolders } from '../support/pages.js';

const THINGS = {
  stone: SLAB,
  stoneWall: WALL,
  stoneWallCorner: CORNER,
  stoneWallGate: DOORWAY,
  stoneWallWindow: WINDOW,
  stoneColumn: CRATE,
};

test('two commands and under 20 lines give a lit room that turns, in which a figure walks', async () => {
  const [commands, html] = fencesOf('docs/your-own-art.md').map(({ code }) =>
    code.trim().split('\n'),
  );
  expect([commands.length, commands[1], html.length < 20]).toEqual([2, 'npx vite', true]);
  const pictures = Object.entries(drawPack(studioOf(64, 36, 6), THINGS, ['_N', '_E', '_S', '_W']));
  const cwd = tempFolder(
    Object.fromEntries(
      pictures.map(([name, pixels]) => [`dungeon/${name}.png`, encodePng(pixels)]),
    ),
  );
  expect((await dimetric(commands[0].split(' ').slice(2), { cwd })).status).toBe(0);
  const exposed = 'Object.assign(window, { view, hero });</script>';
  writeFileSync(join(cwd, 'index.html'), html.join('\n').replace('</script>', exposed));
  const built = await bundlePage(cwd, 'index.html', { resolve: { alias: ENTRY_ALIASES } });
  const page = await openPage(`${await serveFolders(built)}/index.html`, {
    viewport: { width: 320, height: 240 },
  });
  await page.waitForFunction('window.hero');

  const { x, y } = await page.evaluate('view.camera.gridToViewport([1.5, 3.5, 0])');
  await page.locator('canvas').click({ position: { x, y } });
  await page.waitForFunction('hero.x === 1.5 && hero.y === 3.5');
  const before = await pixelsOf(page);
  expect(new Set(before).size).toBeGreaterThan(200);
  await page.keyboard.press('e');
  expect(await page.evaluate('[view.turn, view.scene.warnings]')).toEqual([1, []]);
  await expect
    .poll(async () => (await pixelsOf(page)).some((pixel, i) => pixel !== before[i]))
    .toBe(true);
});
