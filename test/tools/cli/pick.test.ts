import { join } from 'node:path';
import { compareModes } from 'dimetric/core';
import { loadScene, readImage } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { dimetric } from '../../support/cli.js';
import { tempFolder } from '../../support/folders.js';
import { ROOT } from '../../support/project.js';

const heights = [0, 0, 3, 0].map((height) => [0, 0, height, 0]);
const scene = { version: 1, terrain: { heights }, entities: [{ id: 'box', position: [0.5, 3.5] }] };

test.each(['analytic', 'raycast', 'id'])('%s prints a line of JSON a point', async (method) => {
  const cwd = tempFolder({ 'scene.json': scene });
  const points = ['0,32', '16,64', '-96,48', '-500,0'].map((point) => `--at=${point}`);
  const args = ['pick', 'scene.json', ...points, '--method', method, '--json'];
  const { status, stdout } = await dimetric(args, { cwd });
  expect(status).toBe(0);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { entity: null, cell: [2, 2], face: 'top', point: [2.5, 2.5, 3] },
    { entity: null, cell: [2, 2], face: '+x', point: [3, 2.5, 1.5] },
    { entity: 'box', cell: [0, 3], face: 'top', point: [0.5, 3.5, 1] },
    null,
  ]);
});

test('a point that is not two numbers is bad usage', async () => {
  const cwd = tempFolder({ 'scene.json': scene });
  const { status, stderr } = await dimetric(['pick', 'scene.json', '--at=1'], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining('--at')]);
});

test('render, compare and pick take a turn', async () => {
  const entities = [{ id: 'box', position: [2.5, 0.5, 0], size: [1, 1, 2], color: '#ff0000' }];
  const cwd = tempFolder({ 'scene.json': { version: 1, shade: false, entities } });
  const run = async (line: string, ...more: string[]) =>
    (await dimetric([...line.split(' '), ...more, '--turn=2'], { cwd })).stdout;
  // Half a turn takes the middle of its −x face, (2, 0.5, 1), to screen (−48, −56).
  const hit = JSON.parse(await run('pick scene.json --at=-48,-56 --json --method id'));
  expect(hit).toMatchObject({ entity: 'box', cell: [2, 0], face: '-x', point: [2, 0.5, 1] });
  await run('render scene.json -o out.png --mode reference --view=-48,-56,1,1');
  expect([...(await readImage(join(cwd, 'out.png'))).data]).toEqual([255, 0, 0, 255]);
  const wall = join(ROOT, 'assets/gallery/long-wall.json');
  const { differentPixels } = compareModes(await loadScene(wall), { turn: 2 });
  expect(differentPixels).not.toBe(compareModes(await loadScene(wall)).differentPixels);
  expect(JSON.parse(await run('compare --json', wall))).toMatchObject({ differentPixels });
});
