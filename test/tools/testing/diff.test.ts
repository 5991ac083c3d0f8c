import { expect, test } from 'vitest';
import { diffPictures } from '../../../src/tools/testing/diff.js';
import { colorAt, pixelAt } from '../../../src/tools/testing/picture.js';
import { plain, withPixel } from './samples.js';

const green = plain(4, 3, [58, 125, 68, 255]);

test('one level in one channel is a difference, unless it is tolerated', () => {
  const changed = withPixel(green, 2, 1, [58, 126, 68, 255]);
  const { diff, ...figures } = diffPictures(changed, green);
  expect(figures).toEqual({
    differentPixels: 1,
    largestDifference: 1,
    bounds: { x: 2, y: 1, width: 1, height: 1 },
  });
  expect(pixelAt(diff, 2, 1)).toEqual([255, 0, 0, 255]);
  expect(pixelAt(diff, 1, 1)).not.toEqual([255, 0, 0, 255]);
  expect(diffPictures(changed, green, { tolerance: 1 })).toMatchObject({
    differentPixels: 0,
    bounds: null,
  });
});

test('alpha counts, but the colour under no alpha does not', () => {
  const clear = plain(1, 1, [0, 0, 0, 0]);
  expect(diffPictures(clear, plain(1, 1, [9, 9, 9, 0])).differentPixels).toBe(0);
  expect(diffPictures(clear, plain(1, 1, [0, 0, 0, 1])).differentPixels).toBe(1);
});

test('pixels that only one picture has differ at any tolerance', () => {
  const taller = plain(4, 5, [58, 125, 68, 255]);
  expect(diffPictures(taller, green, { tolerance: 255 }).differentPixels).toBe(8);
});

test('a colour is read at a screen point, through the view and the zoom', () => {
  const view = { x: -10, y: 20, width: 2, height: 1.5 };
  const picture = { ...withPixel(green, 3, 1, [1, 2, 3, 128]), view, zoom: 2 };
  expect(colorAt(picture, -8.25, 20.75)).toBe('#01020380');
  expect(colorAt(picture, -10, 20)).toBe('#3a7d44');
  expect(() => colorAt(picture, -8, 20)).toThrow('outside the 4×3 picture');
});
