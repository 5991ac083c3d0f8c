// From nothing to a level in a page, by the buttons and the mouse alone.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findRooms, groundHeight, Pathfinder } from 'dimetric/core';
import { decodeImage, loadScene, render } from 'dimetric/testing';
import { expect, test } from 'vitest';
// oxlint-disable-next-line import/default -- It is the module's bundle; see vite.config.ts.
import element from '../../src/bindings/element/index.js?script';
import { tempFolder } from '../support/folders.js';
import { openPage, serveFolders } from '../support/pages.js';
import { ROOT } from '../support/project.js';
import { openEditor, soon, startEditing } from './command.js';
import { GROUND, type User } from './user.js';

const DUNGEON = join(ROOT, '../shared/art/dungeon');

/** `front` is how far the face of a wall lies from its edge. */
async function build(user: User, storey: number, front: number) {
  const onFront = (x: number) => [x, 12 + front, GROUND + 1] as const;
  await user.tool('Land', 'Raise');
  await user.drag([5, 5], [7, 7]);
  await user.click([6, 6, GROUND + 1]);
  await user.tool('Land', 'Water');
  await user.page.keyboard.type('[[');
  await user.drag([0.5, 17], [23.5, 17]);
  await user.tool('Build', 'Bridge');
  await user.drag([16.5, 20.5], [16.5, 13.5]);
  await user.tool('Build', 'Room');
  await user.drag([14.5, 7.5], [18.5, 11.5]);
  await user.tool('Build', 'Door');
  await user.click(onFront(16.5));
  await user.tool('Build', 'Window');
  await user.click(onFront(18.5));
  await user.tool('Build', 'Storey');
  await user.click(onFront(15.5));
  await user.tool('Build', 'Stairs');
  await user.click([14.5, 11.5]);
  await user.tool('Build', 'Roof');
  await user.click(onFront(15.5));
  await user.tool('Light', 'Lamp');
  await user.press('Storey 1');
  await user.click([16.5, 9.5]);
  await user.press('Storey 2');
  await user.click([16.5, 9.5, GROUND + storey]);
  await user.press('All storeys', 'Night');
}

/** Over the bridge, through the door and up the stairs. */
async function walkUpstairs(user: User, storey: number) {
  const upstairs = [17.5, 8.5, GROUND + storey] as const;
  await user.tool('Check', 'Walk');
  await user.click([16.5, 21.5], upstairs);
  const feet = await user.page.evaluate(() => {
    // Twenty seconds, without waiting for their frames to be drawn.
    for (let frame = 0; frame < 1200; frame++) editor.view.step(1 / 60);
    return editor.scene.cutaway.follow.position;
  });
  expect(feet.map((at: number) => Number(at.toFixed(2)))).toEqual(upstairs);
}

async function checkSaved(user: User, cwd: string, storey: number) {
  await user.page.keyboard.press('Control+s');
  await expect.poll(() => user.status(), soon).toBe('Saved');
  const scene = await loadScene(join(cwd, 'level.json'));
  expect([scene.warnings, scene.cutaway, scene.time]).toEqual([[], null, 0]);
  expect(groundHeight(scene, [6, 6])).toBe(GROUND + 2);
  expect([...scene.lights.values()].map(({ z }) => Math.floor((z - GROUND) / storey))).toEqual([
    0, 1,
  ]);
  const levels = findRooms(scene).flatMap(({ cells }) => cells.map(({ z }) => z));
  expect(levels).toEqual(expect.arrayContaining([GROUND, GROUND + storey]));
  // The river can be crossed by the bridge, and nowhere else.
  const { cells } = new Pathfinder(scene).findPath([2, 22], [2, 12])!;
  expect(cells.filter(({ y }) => y === 17)).toEqual([{ x: 16, y: 17, z: GROUND }]);
  expect(
    scene.entities.filter(({ structure, open }) => structure === 'door' && !open),
  ).toHaveLength(1);
}

test('a hill, a bridge and a lit house of two storeys are built, walked, saved and shown', async () => {
  const cwd = tempFolder();
  const user = await openEditor((await startEditing(cwd)).address);
  expect([await user.status(), existsSync(join(cwd, 'level.json'))]).toEqual([
    'Not saved yet',
    false,
  ]);
  await build(user, 3, 1 / 16);
  await walkUpstairs(user, 3);
  await checkSaved(user, cwd, 3);

  writeFileSync(join(cwd, 'iso-view.js'), element);
  const html = '<script src="iso-view.js"></script><iso-view src="level.json"></iso-view>';
  writeFileSync(join(cwd, 'index.html'), html);
  const page = await openPage(await serveFolders(cwd));
  await page.waitForFunction(() => document.querySelector('iso-view').scene?.lights.size === 2);
  const shown = await page.evaluate(async () => {
    const blob = await document.querySelector('iso-view').view.toBlob({ fit: true, scale: 0.25 });
    return [...new Uint8Array(await blob.arrayBuffer())];
  });
  const { data } = await decodeImage(Uint8Array.from(shown));
  const expected = await render(join(cwd, 'level.json'), { zoom: 0.25, mode: 'reference' });
  const meanOf = (bytes: ArrayLike<number>) =>
    Array.from(bytes).reduce((a, b) => a + b) / bytes.length;
  expect(Math.abs(meanOf(data) - meanOf(expected.data))).toBeLessThan(0.5);
});

test.skipIf(!existsSync(DUNGEON))('the same with a downloaded pack of bare pictures', async () => {
  const cwd = tempFolder();
  const user = await openEditor((await startEditing(cwd)).address);
  await user.give(DUNGEON, 'Add a folder');
  await user.press('Fit it to this level');
  await user.page.getByText('The art is in the palette').waitFor();
  await user.waitUntilReady();
  await build(user, 2, 1 / 8);
  await walkUpstairs(user, 2);
  await checkSaved(user, cwd, 2);
  const { entities } = await loadScene(join(cwd, 'level.json'));
  expect(entities.filter(({ image }) => image && !image.startsWith('dungeon/'))).toEqual([]);
});
