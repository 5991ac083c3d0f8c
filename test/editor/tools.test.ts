import { join } from 'node:path';
import { loadScene } from 'dimetric/testing';
import { expect, test } from 'vitest';
import schema from '../../docs/scene.schema.json';
import { tempFolder } from '../support/folders.js';
import { ROOT } from '../support/project.js';
import { openEditor, plainLevel, readLevel, soon, startEditing } from './command.js';
import type { User } from './user.js';

async function openWithKit(others: object = {}, options = {}) {
  const cwd = tempFolder({ 'level.json': plainLevel(others) });
  const user = await openEditor((await startEditing(cwd)).address, options);
  await user.page.evaluate(() => editor.files.addKit());
  return { user, cwd };
}

const textOf = (user: User): Promise<string> => user.page.evaluate(() => editor.level.text());
const levelOf = async (user: User) => JSON.parse(await textOf(user));

test('each stroke of each tool is one step, which undo takes back and a reload keeps', async () => {
  const { user } = await openWithKit();
  const { failures, text } = await user.page.evaluate(() => {
    // prettier-ignore
    const strokes = [
      ['paint', 'fill', [1.5, 1.5, 2]], ['paint', 'erase', [1.5, 1.5, 2], [1.5, 9.5, 2]],
      ['paint', 'brush', [1.5, 1.5, 2], [1.5, 3.5, 2]], ['paint', 'line', [1.5, 5.5, 2], [1.5, 6.5, 2]],
      ['paint', 'rectangle', [1.5, 8.5, 2], [2.5, 9.5, 2]],
      ['land', 'raise', [2, 2, 2], [2, 3, 2]], ['land', 'raise', [2, 2, 3]], ['land', 'smooth', [2, 2, 4]],
      ['land', 'level', [4.5, 8.5, 2], [2, 5, 2]], ['land', 'lower', [10.5, 1.5, 2]],
      ['land', 'water', [2, 10, 2], [3, 10, 2]], ['build', 'bridge', [2.5, 7.5, 2], [2.5, 11.5, 2]],
      ['land', 'add', [13, 10, 2]], ['land', 'erase', [13, 10, 2]],
      ['build', 'room', [7.5, 5.5, 2], [10.5, 9.5, 2]], ['build', 'door', [8.5, 10.06, 3]],
      ['build', 'window', [9.5, 10.06, 3]], ['build', 'stairs', [7.5, 9.5, 2]],
      ['build', 'storey', [10.5, 10.06, 3]], ['build', 'roof', [10.5, 10.06, 3]], ['build', 'roof', [10.5, 10.06, 3]],
      ['build', 'wall', [6, 11, 2], [9, 11, 2]], ['build', 'floor', [10.5, 11.5, 2], [11.5, 11.5, 2]],
      ['place', 'place', [0.5, 7.5, 2]], ['select', 'select', [0.5, 7.5, 4], [0.5, 5.5, 4]],
      ['light', 'lamp', [5.5, 11.5, 2]], ['light', 'sun', [3, 3, 0], [4, 8, 0]],
      ['marks', 'line', [0, 9, 2], [1, 7, 2]], ['marks', 'zone', [4.5, 10.5, 2], [5.5, 11.5, 2]],
      ['marks', 'text', [5.5, 9.5, 2]],
    ];
    const failures = [];
    editor.set({ landSize: 2 });
    for (const [tool, mode, ...points] of strokes) {
      editor.use(tool, mode);
      const before = editor.level.text();
      editor.stroke(...points);
      const after = editor.level.text();
      editor.undo();
      const isUndone = editor.level.text() === before;
      editor.redo();
      if (after === before) failures.push([mode, 'did nothing', editor.messages.notice]);
      if (!isUndone || editor.level.text() !== after) failures.push([mode, 'is not one step']);
    }
    return { failures, text: editor.level.text() };
  });
  expect(failures).toEqual([]);
  await user.page.waitForFunction(() => !editor.level.draft.isBehind);
  await user.page.reload();
  expect(await textOf(await user.waitUntilReady())).toBe(text);
});

test('things stack, ride the land, are refused with a reason, and are moved, turned and copied', async () => {
  const { user } = await openWithKit();
  const { page } = user;
  const placed = async () => (await levelOf(user)).entities?.map(({ position }) => position) ?? [];
  await page.getByLabel('Search the art').fill('crat');
  expect(await page.locator('.shelf button').count()).toBe(1);
  await user.press('crate');
  await user.hover([3.4, 3.7]);
  const ghost = await page.evaluate(() => editor.scene.entities.map(({ position }) => position));
  await user.click([3.4, 3.7], [3.5, 3.5, 3]);
  expect([ghost, await placed()]).toEqual([
    [[3.5, 3.5, 2]],
    [
      [3.5, 3.5, 2],
      [3.5, 3.5, 3],
    ],
  ]);
  await user.click([3.9, 3.9]);
  expect(await user.notices()).toBe('The crate is in the way. Hold Alt to place it anyway.');
  await page.keyboard.press('Control+z');

  await page.keyboard.press('l');
  await user.hover([3, 4]);
  await page.mouse.down();
  expect(await placed()).toEqual([[3.5, 3.5, 3]]);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(await placed()).toEqual([[3.5, 3.5, 2]]);

  await page.keyboard.press('v');
  await user.drag([3.5, 3.5, 3], [4.5, 4.5, 3], [6.5, 3.5, 3]);
  for (const key of ['r', 'PageUp', 'ArrowDown', 'Control+c']) await page.keyboard.press(key);
  await user.hover([8.5, 8.5]);
  await page.keyboard.press('Control+v');
  await page.keyboard.press('Control+d');
  const turned = { image: 'kit/crate', direction: 1 };
  expect((await levelOf(user)).entities).toMatchObject([
    { ...turned, position: [6.5, 4.5, 3] },
    { ...turned, position: [8.5, 8.5, 3] },
    { ...turned, position: [9.5, 8.5, 3] },
  ]);
  await page.keyboard.press('Escape');
  await user.drag([6, 8.5, 3], [12, 9.5, 2]);
  await page.keyboard.press('Delete');
  expect(await placed()).toEqual([[6.5, 4.5, 3]]);
});

test('a building is taken whole, holds the land, and four turns bring it back', async () => {
  const { user } = await openWithKit();
  await user.tool('Build', 'Room');
  await user.drag([3.5, 3.5], [6.5, 5.5]);
  await user.tool('Check', 'Reach');
  await user.click([9.5, 9.5]);
  expect(await user.notices()).toBe('12 cells cannot be reached.');
  await user.tool('Build', 'Door');
  await user.click([4.5, 6.06, 3]);
  await user.tool('Build', 'Roof');
  await user.click([5.5, 6.06, 3]);
  await user.tool('Check', 'Reach');
  await user.click([9.5, 9.5]);
  expect(await user.notices()).toBe('Every floor can be reached.');
  const built = await textOf(user);
  await user.tool('Land', 'Raise');
  await user.click([5, 7]);
  expect([await user.notices(), await textOf(user)]).toEqual([
    expect.stringContaining('A building'),
    built,
  ]);

  await user.tool('Select');
  await user.page.mouse.dblclick(...(await user.place([5.5, 6.06, 3])));
  await user.page.keyboard.press('r');
  const floors = (await levelOf(user)).entities.filter(({ structure }) => structure === 'floor');
  const spans = [0, 1].map((axis) => new Set(floors.map(({ position }) => position[axis])));
  expect(spans.map(({ size }) => size)).toEqual([3, 4]);
  expect(spans.flatMap((span) => [...span]).every((at) => at % 1 === 0.5)).toBe(true);
  await user.page.keyboard.type('rrr');
  expect(await textOf(user)).toBe(built);

  const storeys = () => user.page.evaluate(() => editor.storeys);
  expect(await storeys()).toEqual([2]);
  await user.page.keyboard.press('PageUp');
  expect(await storeys()).toEqual([3]);
  await user.press('Undo');
  expect(await storeys()).toEqual([2]);
});

test("the inspector has each of the schema's fields, and says what is wrong with a value", async () => {
  const cwd = tempFolder({
    'level.json': plainLevel({ entities: [{ id: 'box', position: [5.5, 5.5, 2] }] }),
  });
  const user = await openEditor((await startEditing(cwd)).address);
  const { page } = user;
  await user.click([5.5, 5.5, 3]);
  await user.press('All fields');
  const shown = await page
    .locator('.field > span')
    .evaluateAll((all) => all.map(({ title }) => title));
  const notFields = [
    'parent',
    'objectLayer',
    'pinned',
    'transient',
    'imageSince',
    'imageFrom',
    'afterAnimation',
  ];
  const keys = Object.keys(schema.properties.entities.items.properties);
  expect(shown.toSorted()).toEqual(keys.filter((key) => !notFields.includes(key)).sort());

  await user.type('Id', 'chest');
  await user.type('Data', '{"hp": 3}');
  await user.type('Size z', '2');
  await page.getByLabel('Blend', { exact: true }).selectOption('add');
  await user.type('Tint', 'no colour');
  expect(await page.locator('.field [role=alert]').textContent()).toContain('tint');
  await page.getByLabel('Z bias', { exact: true }).fill('3');
  await user.click([8.5, 8.5]);
  await page.getByLabel('Blocked', { exact: true }).check();
  await user.press('Layers', 'New layer of tiles');
  await user.type('Name', 'Roads');
  await user.press('Hide Roads');
  expect(await levelOf(user)).toMatchObject({
    entities: [{ id: 'chest', data: { hp: 3 }, size: [1, 1, 2], blend: 'add', zBias: 3 }],
    terrain: { blocked: [[8, 8]] },
    layers: [{ name: 'Roads', visible: false }],
  });
});

test('a material and an outfit are chosen in the inspector, and Play leaves no trace', async () => {
  const { user } = await openWithKit();
  const { page } = user;
  await user.tool('Select');
  await page.evaluate(() => {
    editor.select([editor.scene.add({ id: 'well', image: 'kit/well', position: [5.5, 5.5, 2] })]);
    editor.commit();
  });
  const plain = await textOf(user);
  await user.press('Play', 'All fields');
  await page.getByLabel('Material', { exact: true }).selectOption('sway');
  await page.waitForFunction(() => editor.scene.time > 0);
  await user.type('Amount', '0.2');
  await user.type('Wear', 'top');
  await user.type('top', 'kit/well');
  await user.type('Recolor', '#ff0000');
  await user.type('#ff0000', '#0000ff');
  const level = await levelOf(user);
  expect(level).not.toHaveProperty('time');
  expect(level.entities).toEqual([
    {
      id: 'well',
      image: 'kit/well',
      position: [5.5, 5.5, 2],
      material: { name: 'sway', amount: 0.2 },
      wear: { top: 'kit/well' },
      recolor: { '#ff0000': '#0000ff' },
    },
  ]);

  await user.press('Reset amount', 'Reset top');
  const [well] = (await levelOf(user)).entities;
  expect([well.material, well.wear]).toEqual([{ name: 'sway' }, {}]);
  await user.tool('Land');
  expect(await page.evaluate(() => [editor.view.paused, editor.scene.time])).toEqual([true, 0]);
  await page.evaluate(() => Array.from({ length: 8 }, () => editor.undo()));
  expect(await textOf(user)).toBe(plain);
});

test('the box and the feet of a picture are dragged, and saved with the art', async () => {
  const cwd = tempFolder({ 'level.json': plainLevel() });
  const user = await openEditor((await startEditing(cwd)).address, { reducedMotion: 'reduce' });
  await user.give(
    ['dungeon-art.json', 'dungeon-art.png', 'dungeon-art.normal.png'].map((file) =>
      join(ROOT, 'assets', file),
    ),
    'Add files',
  );
  await user.page.getByText('The art is in the palette').waitFor();
  await user.waitUntilReady();
  await user.press('pillar');
  await user.click([5.5, 5.5]);
  await user.tool('Shape');
  await user.click([5.5, 5.5, 3]);
  await user.drag([5.75, 5.5], [6, 5.5]);
  const anchor = (): Promise<number[]> =>
    user.page.evaluate(() => editor.scene.art.frames.get('pillar').options.anchor);
  const [left, top] = await anchor();
  await user.drag([5.5, 5.5], [5.75, 5.75]);
  expect(await anchor()).toEqual([left, top + 8]);
  await user.press('Undo');
  expect(await anchor()).toEqual([left, top]);
  await user.press('Redo', 'Save');
  await expect.poll(() => user.status(), soon).toBe('Saved');
  const { shapes, frames, entities } = readLevel(cwd);
  expect([shapes.pillar.size.slice(0, 2), shapes.pillar.offset]).toEqual([
    [0.75, 0.5],
    [0.125, 0, 0],
  ]);
  expect([frames.pillar.anchor, entities[0].size]).toEqual([[left, top + 8], undefined]);
  expect((await loadScene(join(cwd, 'level.json'))).entities[0].getBox().x1).toBe(6);
});

test('one finger draws, and a second takes that back and zooms', async () => {
  const cwd = tempFolder({ 'level.json': plainLevel() });
  const user = await openEditor((await startEditing(cwd)).address, { hasTouch: true });
  const screen = await user.page.context().newCDPSession(user.page);
  const touch = (type: string, ...points: number[][]) =>
    screen.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  await user.page.locator('nav [aria-label=Land]').tap();
  const [a, b, far] = await Promise.all(
    [
      [3, 3],
      [3, 8],
      [8, 3],
    ].map((point) => user.place(point)),
  );
  await touch('touchStart', a);
  await touch('touchMove', b);
  await touch('touchEnd');
  const drawn = await levelOf(user);
  expect([drawn.terrain.heights[3][3], drawn.terrain.heights[7][3]]).toEqual([3, 3]);
  const zoom = () => user.page.evaluate(() => editor.view.camera.zoom);
  const before = await zoom();
  await touch('touchStart', far);
  await touch('touchStart', far, a);
  await touch('touchMove', far, b);
  await touch('touchEnd');
  expect(await levelOf(user)).toEqual(drawn);
  expect(await zoom()).toBeGreaterThan(before);
});
