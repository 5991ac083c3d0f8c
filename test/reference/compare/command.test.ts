import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dimetric } from '../../support/cli.js';
import { tempFolder } from '../../support/folders.js';
import { boxEntity, stackedGlass } from './scenes.js';

// A unit on the back corner of a crate: the tuple paints the crate's top over the unit's two sides,
// which overlap it in a diamond of 32 × 16 pixels.
const unitOnCrate = (unit = 'unit') => ({
  version: 1,
  entities: [
    boxEntity('crate', [0, 2, 0, 2, 0, 2], '#806040'),
    boxEntity(unit, [0, 0.5, 0, 0.5, 2, 3], '#ff0000'),
  ],
});

test('prints the pairs as JSON, writes the report, and exits with 1', async () => {
  const cwd = tempFolder({ 'scene.json': unitOnCrate() });
  const { status, stdout } = await dimetric(
    ['compare', 'scene.json', '--json', '--report', 'out/report.html'],
    { cwd },
  );
  expect(JSON.parse(stdout)).toEqual({
    differentPixels: 256,
    pairs: [
      { front: 'unit', back: 'crate', pixels: 256, cause: 'multi-tile footprint', right: 'mode' },
    ],
    wrongPixels: { mode: 0, against: 256 },
    bothWrong: { pixels: 0, pairs: [] },
  });
  expect(status).toBe(1);
  expect(readFileSync(join(cwd, 'out/report.html'), 'utf8')).toContain('<h1>scene.json</h1>');
});

test('prints a table for the view that is asked for, with names as text', async () => {
  const cwd = tempFolder({ 'scene.json': unitOnCrate('a\nb') });
  const flags = ['--mode', 'tuple', '--against', 'reference', '--view=-20,-40,20,40'];
  const { status, stdout } = await dimetric(['compare', 'scene.json', ...flags], { cwd });
  expect(stdout).toContain('tuple against reference: 128 of 800 pixels differ');
  expect(stdout).toMatch(/^ +128 +crate +a\\u000ab +multi-tile footprint$/m);
  expect(status).toBe(1);
});

test('exits with 0 when the pictures agree', async () => {
  const cwd = tempFolder({ 'scene.json': unitOnCrate() });
  const { status, stdout } = await dimetric(
    ['compare', 'scene.json', '--against', 'reference', '--json'],
    { cwd },
  );
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { differentPixels: 0, pairs: [] }]);
});

test('says so, and exits with 1, when both modes are wrong alike', async () => {
  const cwd = tempFolder({ 'scene.json': { version: 1, entities: stackedGlass } });
  const { status, stdout } = await dimetric(['compare', 'scene.json'], { cwd });
  expect(stdout).toMatch(/: 0 of \d+ pixels differ\n.* in 1024 they are wrong alike/);
  expect(stdout).toMatch(
    /both show +reference shows +cause\n +1024 +pane +vase +translucent order/,
  );
  expect(status).toBe(1);
});

test('finds that exact is the right one on that glass', async () => {
  const cwd = tempFolder({ 'scene.json': { version: 1, entities: stackedGlass } });
  const { stdout } = await dimetric(['compare', 'scene.json', '--mode', 'exact', '--json'], {
    cwd,
  });
  expect(JSON.parse(stdout)).toMatchObject({
    pairs: [{ front: 'vase', back: 'pane', right: 'mode' }],
    wrongPixels: { mode: 0, against: 1024 },
  });
});

test.each([
  [['scene.json', '--against', 'painter'], 'painter'],
  [['scene.json', '--report', 'scene.json'], '.html'],
  [['broken.json', '--report', 'report.html'], 'broken.json'],
])('exits with 2 and writes nothing for %j', async (args, message) => {
  const cwd = tempFolder({
    'scene.json': unitOnCrate(),
    'broken.json': { version: 1, entities: 3 },
  });
  const { status, stdout, stderr } = await dimetric(['compare', ...args], { cwd });
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(readdirSync(cwd).sort()).toEqual(['broken.json', 'scene.json']);
});
