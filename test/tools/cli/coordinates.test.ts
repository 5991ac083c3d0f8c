import { expect, test } from 'vitest';
import { dimetric } from '../../support/cli.js';

test.each([
  ['to-screen 3 2 --tile-w 64 --tile-h 32', '32 80'],
  ['to-screen -3 -2.5 -1 --tile-w 64 --tile-h 32', '-16 -72'],
  ['to-screen 0.1 0.1 2 --tile-w 100 --tile-h 60 --unit-z 1.5', '0 3'],
  ['to-screen 1 1 --stagger y-odd', '96 16'],
  ['to-tile 32 80 --tile-w 64 --tile-h 32', '3 2'],
  ['to-tile -20 2 --tile-w 64 --tile-h 32', '-1 0'],
  ['to-screen 3 2 --turn 1', '-160 16'],
  ['to-tile -192 16 --turn 1', '3 2'],
  ['to-tile 0 32 3', '2 2'],
])('%s prints %s', async (line, printed) => {
  expect(await dimetric(line.split(' '))).toEqual({
    status: 0,
    stdout: `${printed}\n`,
    stderr: '',
  });
});

test.each([
  ['to-screen 3', "missing required argument 'y'"],
  ['to-screen 3 0x10', 'Expected a number'],
  ['to-tile 1 2 --tile-w 0', 'Expected a number above 0'],
  ['to-tile 1 2 --turn 4', 'Expected 0, 1, 2 or 3'],
  ['draw', "unknown command 'draw'"],
])('%s is bad usage', async (line, message) => {
  const stderr = expect.stringContaining(message);
  expect(await dimetric(line.split(' '))).toEqual({ status: 2, stdout: '', stderr });
});

test('help is a result when asked for, and a message when no command is given', async () => {
  const usage = expect.stringContaining('Usage: dimetric');
  expect(await dimetric(['--help'])).toEqual({ status: 0, stdout: usage, stderr: '' });
  expect(await dimetric([])).toEqual({ status: 2, stdout: '', stderr: usage });
});
