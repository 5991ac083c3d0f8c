import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { Scene, serializeScene } from 'dimetric/core';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND, dimetric } from '../../support/cli.js';
import { tempFolder } from '../../support/folders.js';
import { openPage } from '../../support/pages.js';
import { ROOT } from '../../support/project.js';

const soon = { timeout: 60_000 };

async function startViewer() {
  const cwd = tempFolder({ 'notes.txt': 'private' });
  cpSync(join(ROOT, 'docs/examples/heights'), cwd, { recursive: true });
  return { ...(await runViewer(cwd, 'hill.tmx')), map: join(cwd, 'hill.tmx') };
}

async function runViewer(cwd: string, file: string, ...flags: string[]) {
  const viewer = spawn(process.execPath, [COMMAND, 'view', file, ...flags], { cwd });
  onTestFinished(() => void viewer.kill());
  return { viewer, address: String((await once(viewer.stdout, 'data'))[0]).trim() };
}

test('it listens on loopback, and serves only what the map names', async () => {
  const { address } = await startViewer();
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const paths = ['hill.tmx', 'blocks.png', 'notes.txt', '../hill.tmx'];
  const routes = [...paths.map((path) => `file?path=${path}`), 'notes.txt'];
  const answers = await Promise.all(routes.map((route) => fetch(address + route)));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 404, 404, 404]);
  const [foreign] = await once(get(address, { headers: { host: 'other.test' } }), 'response');
  expect(foreign.statusCode).toBe(403);
});

test('it opens a world whose maps are found by a pattern', async () => {
  const { address } = await runViewer(
    join(ROOT, 'test/formats/tiled/maps'),
    'patterned/land.world',
  );
  const page = await openPage(address);
  await page.getByLabel('Ground (ground)').waitFor();
  const names = await (await fetch(`${address}file?path=/`)).json();
  expect(names.filter((name: string) => name.endsWith('.tmx'))).toHaveLength(4);
});

test('it picks, switches layers and follows saves', async () => {
  const { address, map } = await startViewer();
  const page = await openPage(address);
  const textOf = (id: string) => () => page.locator(id).textContent();
  await page.getByLabel('Hill (actor)').waitFor();
  await page.mouse.move(400, 200);
  await expect.poll(textOf('#hit'), soon).toContain('layer Hill');
  await page.getByLabel('Hill (actor)').uncheck();
  await page.mouse.move(400, 200);
  await expect.poll(textOf('#hit'), soon).toContain('layer Ground');
  // The layer's box has the focus, and then the list of modes, in which E is for `exact`.
  await page.keyboard.press('e');
  expect(await textOf('#warnings')()).toMatch(/^There is no art for turn 1 /);
  await page.getByLabel('mode').press('e');
  const valueOf = (label: string) => page.getByLabel(label).inputValue();
  expect([await valueOf('mode'), await valueOf('turn (Q, E)')]).toEqual(['zbuffer', '2']);
  await page.getByLabel('turn (Q, E)').selectOption('0');
  expect(await textOf('#warnings')()).toBe('');

  const text = readFileSync(map, 'utf8');
  writeFileSync(map, text.slice(0, 700));
  await expect.poll(textOf('#error'), soon).toContain('hill.tmx');
  await page.setViewportSize({ width: 390, height: 600 });
  const [error, panel] = await Promise.all(
    ['#error', '#panel'].map(async (id) => (await page.locator(id).boundingBox())!),
  );
  expect(error.y + error.height).toBeLessThanOrEqual(panel.y);
  expect(error.x + error.width).toBeLessThanOrEqual(390);
  await page.reload();
  // At this width the panel starts closed.
  await page.getByRole('button', { name: 'hill.tmx', expanded: false }).click();
  await page.getByLabel('Hill (actor)').waitFor();
  expect(await page.getByRole('alert').textContent()).toContain('hill.tmx');
  writeFileSync(map, text.replace('name="Ground"', 'name="&lt;b>Lawn"'));
  await page.getByLabel('<b>Lawn (actor)').waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('it picks on a tap, tells layers of one name apart, and outlasts its command', async () => {
  const cwd = tempFolder();
  const save = (...shown: boolean[]) => {
    const scene = new Scene();
    scene.terrain.set(0, 0, { height: 0 });
    for (const visible of shown) scene.addTileLayer({ name: 'Same', visible });
    writeFileSync(join(cwd, 'map.json'), JSON.stringify(serializeScene(scene)));
  };
  save(true, true);
  const { viewer, address } = await runViewer(cwd, 'map.json', '--turn=3');
  const page = await openPage(address, { hasTouch: true });
  const switches = page.getByLabel('Same (ground)');
  const shown = () => switches.evaluateAll((all: any[]) => all.map((one) => one.checked).reverse());
  await switches.last().uncheck();
  await page.touchscreen.tap(400, 300);
  await expect.poll(() => page.locator('#hit').textContent(), soon).toContain('cell 0, 0');
  const turn = page.getByLabel('turn (Q, E)');
  expect(await turn.inputValue()).toBe('3');
  await page.keyboard.press('e');
  expect(await turn.inputValue()).toBe('0');

  save(true, true, true);
  await expect.poll(shown, soon).toEqual([false, true, true]);
  viewer.kill();
  await page.getByText('Cut off').waitFor();
  save(false, false);
  expect((await runViewer(cwd, 'map.json')).address).toBe(address);
  await expect.poll(shown, soon).toEqual([false, false]);
  expect(await page.getByRole('alert').count()).toBe(0);
  save(true, false);
  await expect.poll(shown, soon).toEqual([true, false]);
});

test('the other commands print what it says of a turn', async () => {
  const cwd = join(ROOT, 'docs/examples/heights');
  const { stderr } = await dimetric(['pick', 'hill.tmx', '--at=0,0', '--turn=1'], { cwd });
  expect(stderr).toMatch(/^dimetric: warning: hill.tmx: There is no art for turn 1 /);
});

test('a map that cannot be read is an error, and starts no server', async () => {
  const { status, stdout, stderr } = await dimetric(['view', 'none.tmx'], { cwd: tempFolder() });
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining('none.tmx')]);
});
