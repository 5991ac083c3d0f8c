// Work is never lost.
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { decodeImage, loadScene, render } from 'dimetric/testing';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { dimetric } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { openPage } from '../support/pages.js';
import { ROOT } from '../support/project.js';
import { openEditor, plainLevel, readLevel, soon, startEditing, WINDOW } from './command.js';
import { User } from './user.js';

const addBox = (user: User, id: string) =>
  user.page.evaluate((id) => void document.querySelector('iso-editor').scene.add({ id }), id);
const idsIn = (user: User) => user.page.evaluate(() => editor.scene.entities.map(({ id }) => id));
const hasStatus = (user: User, text: string) => expect.poll(() => user.status(), soon).toBe(text);
const hasNotice = (user: User, text: string) =>
  expect.poll(() => user.notices(), soon).toContain(text);

async function reload(user: User) {
  await user.page.waitForFunction(() => !editor.level.draft.isBehind);
  await user.page.reload();
  await user.waitUntilReady();
}

async function downloadOf(user: User, ...buttons: string[]) {
  const started = user.page.waitForEvent('download');
  for (const name of buttons) await user.page.getByRole('button', { name, exact: true }).click();
  const download = await started;
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test('the command answers only its own page, and reads and writes only the level and its art', async () => {
  const cwd = tempFolder({ 'notes.txt': 'private', 'other.json': plainLevel() });
  cpSync(join(ROOT, 'docs/examples/heights'), cwd, { recursive: true });
  const { address } = await startEditing(cwd, 'hill.tmx');
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const [, id] = /data-level="(\w+)"/.exec(await (await fetch(address)).text())!;
  const own = { 'dimetric-level': id };
  const statusOf = async (route: string, headers: object) =>
    (await once(get(address + route, { headers }), 'response'))[0].resume().statusCode;
  const paths = ['hill.tmx', 'blocks.png', 'notes.txt', 'other.json', join(cwd, 'notes.txt')];
  const reads = await Promise.all(paths.map((path) => statusOf(`file?path=${path}`, own)));
  expect(reads).toEqual([200, 200, 404, 404, 404]);
  const strangers = [
    {},
    { 'dimetric-level': 'x' },
    { ...own, origin: 'http://other.test' },
    { ...own, host: 'other.test' },
  ];
  for (const headers of strangers) expect(await statusOf('level', headers)).toBe(403);

  const before = readdirSync(cwd);
  const save = async (level: string, path?: string) => {
    const body = zipSync(
      { level: strToU8(level), ...(path && { [path]: strToU8('{}') }) },
      { level: 0 },
    );
    return (await fetch(`${address}level`, { method: 'PUT', headers: own, body })).status;
  };
  const good = JSON.stringify(plainLevel());
  for (const path of ['other.json', 'art/a-01234567/../../other.json', 'art/a-01234567/run.sh']) {
    expect(await save(good, path), path).toBe(422);
  }
  expect(await save('{"version": 1, "entities": 3}')).toBe(422);
  expect(readdirSync(cwd)).toEqual(before);
  expect(await save(good, 'art/a-01234567/a.json')).toBe(200);
  expect(readdirSync(cwd)).toEqual([...before, 'art', 'hill.scene.json'].sort());
});

test('a level that cannot be read is an error, and starts no server', async () => {
  const cwd = tempFolder({ 'level.json': { version: 1, entities: [{ opacity: 'half' }] } });
  const { status, stderr } = await dimetric(['edit', 'level.json'], { cwd });
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/level\.json.*entities\[0\]\.opacity/),
  ]);
});

test('a draft outlasts a reload and a stopped server, and a save changes only what was edited', async () => {
  const entities = [{ id: '<b>old</b>', position: [3.5, 3.5, 2], mood: 'calm' }];
  const cwd = tempFolder({
    'level.json': `\ufeff${JSON.stringify(plainLevel({ entities, studio: { a: 1 } }))}`,
  });
  const { address, stop } = await startEditing(cwd);
  const user = await openEditor(address);
  await hasStatus(user, 'Saved');
  await user.click([3.5, 3.5, 3]);
  const id = user.page.getByLabel('Id', { exact: true });
  expect(await id.inputValue()).toBe('<b>old</b>');
  await id.fill('new');
  await id.press('Enter');
  expect(await user.page.getByRole('alert').textContent()).toContain(
    'more than the editor knows of',
  );
  await addBox(user, 'first');
  await hasStatus(user, 'Unsaved changes');
  await user.page.keyboard.press('Control+z');
  await hasStatus(user, 'Saved');
  await user.page.keyboard.press('Control+Shift+z');
  await reload(user);
  expect([await idsIn(user), await user.status()]).toEqual([
    ['<b>old</b>', 'first'],
    'Unsaved changes',
  ]);

  await stop();
  await addBox(user, 'second');
  await user.press('Save');
  await hasNotice(user, 'Not saved: `dimetric edit` has stopped');
  await hasStatus(user, 'No server');
  await startEditing(cwd, 'level.json', Number(new URL(address).port));
  await reload(user);
  await user.press('Undo');
  expect(await idsIn(user)).toEqual(['<b>old</b>', 'first']);
  await user.press('Save');
  await hasStatus(user, 'Saved');
  expect(readLevel(cwd)).toMatchObject({
    studio: { a: 1 },
    entities: [{ mood: 'calm' }, { id: 'first' }],
  });

  const lines = () => readFileSync(join(cwd, 'level.json'), 'utf8').split('\n');
  const before = lines();
  await reload(user);
  await user.page.evaluate(() => {
    editor.scene.terrain.set(5, 5, { height: 3 });
    editor.scene.get('first').x = 2;
    return editor.files.save();
  });
  expect(lines().filter((line, i) => line !== before[i])).toHaveLength(2);
});

test('it never writes over a change made outside without asking, and says when it cannot write', async () => {
  const cwd = tempFolder({ 'level.json': plainLevel() });
  const user = await openEditor((await startEditing(cwd)).address);
  const theirs = plainLevel({ entities: [{ id: 'theirs' }] });
  writeFileSync(join(cwd, 'level.json'), JSON.stringify(theirs));
  await hasStatus(user, 'Changed outside');
  await addBox(user, 'mine');
  await user.press('Save', 'Cancel');
  expect(readLevel(cwd)).toEqual(theirs);
  await user.press('Open that', 'Discard them');
  await expect.poll(() => idsIn(user), soon).toEqual(['theirs']);
  await hasStatus(user, 'Saved');

  // A file is where the folder of art should be, so the disk refuses.
  writeFileSync(join(cwd, 'art'), '');
  await user.page.evaluate(() => editor.files.addKit());
  await user.press('Save');
  await hasNotice(user, 'cannot be written');
  expect([readLevel(cwd), await user.status()]).toEqual([theirs, 'Unsaved changes']);
  expect(readdirSync(cwd)).toEqual(['art', 'level.json']);

  await user.press('Undo');
  await user.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await addBox(user, 'mine');
  await hasNotice(user, 'storage is full');
  writeFileSync(join(cwd, 'level.json'), JSON.stringify(plainLevel()));
  await user.press('Save', 'Replace it');
  await hasStatus(user, 'Saved');
  expect(readLevel(cwd).entities.map(({ id }) => id)).toEqual(['theirs', 'mine']);
});

test('two tabs keep a draft each, and the second to save is asked', async () => {
  const cwd = tempFolder({ 'level.json': plainLevel() });
  const { address } = await startEditing(cwd);
  const one = await openEditor(address);
  await addBox(one, 'one');
  await hasStatus(one, 'Unsaved changes');
  const opened = one.page.waitForEvent('popup');
  await one.page.evaluate(() => void open(location.href, '_blank', 'noopener'));
  const two = await new User(await opened).waitUntilReady();
  await addBox(two, 'two');
  await hasStatus(two, 'Unsaved changes');
  await reload(one);
  expect([await idsIn(one), await idsIn(two)]).toEqual([['one'], ['two']]);
  await one.press('Save');
  await hasStatus(one, 'Saved');
  await two.press('Save', 'Cancel');
  expect(readLevel(cwd).entities).toMatchObject([{ id: 'one' }]);
});

test('a Tiled map is saved as a scene beside it, which looks the same', async () => {
  const cwd = tempFolder();
  cpSync(join(ROOT, 'docs/examples/heights'), cwd, { recursive: true });
  const map = readFileSync(join(cwd, 'hill.tmx'));
  const user = await openEditor((await startEditing(cwd, 'hill.tmx')).address);
  await user.press('Save');
  await hasStatus(user, 'Saved');
  expect(readFileSync(join(cwd, 'hill.tmx'))).toEqual(map);
  const [ours, theirs] = await Promise.all(
    ['hill.scene.json', 'hill.tmx'].map((file) => render(join(cwd, file), { mode: 'reference' })),
  );
  expect(Buffer.compare(ours.data, theirs.data)).toBe(0);

  const picture = await decodeImage((await downloadOf(user, 'File', 'Export a picture')).bytes);
  expect([picture.width, picture.height]).toEqual([theirs.width, theirs.height]);
  const exported = await downloadOf(user, 'File', 'Export a web page');
  const alone = join(tempFolder({ [exported.name]: exported.bytes }), exported.name);
  const page = await openPage(pathToFileURL(alone).href, { offline: true });
  const colors = async () =>
    new Set(
      new Uint32Array(Uint8Array.from((await decodeImage(await page.screenshot())).data).buffer),
    );
  const [, onMap] = new Set(new Uint32Array(Uint8Array.from(theirs.data).buffer));
  await expect.poll(async () => (await colors()).has(onMap), soon).toBe(true);
});

test('without a server it opens a folder, keeps it through a reload, and saves by a download', async () => {
  const folder = join(tempFolder(), 'my game');
  mkdirSync(join(folder, 'maps'), { recursive: true });
  const heights = join(ROOT, 'docs/examples/heights');
  cpSync(join(heights, 'blocks.png'), join(folder, 'Blocks.PNG'));
  const map = readFileSync(join(heights, 'hill.tmx'), 'utf8').replaceAll(
    'blocks.png',
    '..\\blocks.png',
  );
  writeFileSync(join(folder, 'maps/old town.tmx'), map);
  const user = await new User(
    await openPage('/docs/examples/editor/index.html', WINDOW),
  ).waitUntilReady();
  await user.give(join(folder, 'maps/old town.tmx'), 'File', 'Open files…');
  await hasNotice(user, 'drop the folder that holds it all');
  const mouse = await user.page.context().newCDPSession(user.page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await mouse.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
  }
  await user.press('my game/maps/old town.tmx');
  await user.page.getByRole('heading', { name: 'old town.scene.json' }).waitFor();
  await addBox(user, 'mine');
  await hasStatus(user, 'Unsaved changes');
  await reload(user);

  const { name, bytes } = await downloadOf(user, 'Save');
  const unpacked = tempFolder(unzipSync(bytes));
  expect([name, existsSync(join(unpacked, 'blocks.png'))]).toEqual(['old town.scene.zip', true]);
  expect((await loadScene(join(unpacked, 'maps/old town.scene.json'))).get('mine')).toBeDefined();
});
