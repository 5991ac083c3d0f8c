import { expect, test } from 'vitest';
import { dimetric } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';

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
