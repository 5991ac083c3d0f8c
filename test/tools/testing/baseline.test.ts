import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { matchBaseline } from '../../../src/tools/testing/baseline.js';
import { readImage } from '../../../src/tools/testing/images.js';
import { pixelAt } from '../../../src/tools/testing/picture.js';
import { encodePng } from '../../../src/tools/testing/png.js';
import { tempFolder } from '../../support/folders.js';
import { plain, withPixel } from './samples.js';

const stored = plain(4, 3, [10, 20, 30, 255]);
const changed = withPixel(stored, 3, 2, [10, 20, 35, 255]);

function baseline(content: Uint8Array | string = encodePng(stored)) {
  const folder = tempFolder({ 'yard.png': content });
  return { file: join(folder, 'yard.png'), failures: join(folder, '__failures__') };
}

test('a failure leaves three pictures and names them, and a later pass clears them', async () => {
  const { file, failures } = baseline();
  const { pass, message } = await matchBaseline(changed, file, { update: 'new' });
  expect(pass).toBe(false);
  expect(message).toContain('1 of 4×3 pixels differ, by up to 5/255, within 1×1 at (3, 2)');
  const corners = {
    actual: [10, 20, 35, 255],
    expected: [10, 20, 30, 255],
    diff: [255, 0, 0, 255],
  };
  for (const [kind, corner] of Object.entries(corners)) {
    const path = join(failures, `yard.${kind}.png`);
    expect(message).toContain(path);
    expect(pixelAt(await readImage(path), 3, 2)).toEqual(corner);
  }

  expect((await matchBaseline(stored, file)).pass).toBe(true);
  expect(readdirSync(failures)).toEqual([]);
});

test('allowances hold up to their limits, and never for another size', async () => {
  const { file } = baseline();
  expect((await matchBaseline(changed, file, { tolerance: 4 })).pass).toBe(false);
  expect((await matchBaseline(changed, file, { tolerance: 5 })).pass).toBe(true);
  expect((await matchBaseline(changed, file, { maxDifferentPixels: 1 })).pass).toBe(true);
  const wider = await matchBaseline(plain(5, 3, [10, 20, 30, 255]), file, {
    maxDifferentPixels: 99,
  });
  expect(wider).toEqual({ pass: false, message: expect.stringContaining('is 5×3, but 4×3') });
});

test('a missing baseline fails unless it may be written', async () => {
  const file = join(tempFolder(), 'new/yard.png');
  expect((await matchBaseline(stored, file)).pass).toBe(false);
  expect(existsSync(file)).toBe(false);
  expect((await matchBaseline(stored, file, { update: 'new' })).pass).toBe(true);
  await expect(await readImage(file)).toMatchPicture(stored);
});

test('a broken baseline is an error, and an update replaces it', async () => {
  const { file } = baseline('<<<<<<< HEAD');
  await expect(matchBaseline(changed, file)).rejects.toThrow('yard.png: is not an image');
  await matchBaseline(changed, file, { update: 'all' });
  expect(pixelAt(await readImage(file), 3, 2)).toEqual([10, 20, 35, 255]);
});

test('the matcher can be negated, and refuses a picture that was not awaited', async () => {
  await expect(changed).not.toMatchPicture(baseline().file);
  await expect(expect(stored).not.toMatchPicture(stored)).rejects.toThrow('The pictures match');
  await expect(expect(Promise.resolve(stored)).toMatchPicture(stored)).rejects.toThrow('await it');
});
