import { join } from 'node:path';
import { pixelAt, readImage } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { dimetric } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { IN_SHADE, IN_SUN, SUNDIAL } from './sundial.js';

test('render draws the light and the shadows of a file, and compare finds them right', async () => {
  const cwd = tempFolder({ 'scene.json': SUNDIAL });
  const run = (line: string) => dimetric(line.split(' '), { cwd });
  await run('render scene.json -o out.png --view=-100,0,200,100');
  const picture = await readImage(join(cwd, 'out.png'));
  for (const { x, y, rgb } of [IN_SUN, IN_SHADE]) {
    expect(pixelAt(picture, x + 100, y)).toEqual([...rgb, 255]);
  }
  const { status, stdout } = await run('compare scene.json --against reference --json');
  expect([status, JSON.parse(stdout).differentPixels]).toEqual([0, 0]);
});
