import { checkSpelling } from '../../math/keys.js';
import type { Rect } from '../../math/shapes.js';
import type { Pixels } from './picture.js';

export interface DiffOptions {
  /** How far a channel may be off, from 0 to 255, before its pixel differs. The default is 0. */
  tolerance?: number;
}

export interface PictureDiff {
  differentPixels: number;
  /** The most that any channel is off, from 0 to 255. */
  largestDifference: number;
  /** The smallest rectangle that holds every different pixel, or `null` if there is none. */
  bounds: Rect | null;
  /** `expected` in pale grey, with the different pixels in red. */
  diff: Pixels;
}

const MARK = [255, 0, 0, 255];
const OUTSIDE = -1;

function offsetOf({ width, height }: Pixels, x: number, y: number): number {
  return x < width && y < height ? 4 * (y * width + x) : OUTSIDE;
}

function distance(a: Pixels['data'], i: number, b: Pixels['data'], j: number): number {
  // The colour of a fully transparent pixel cannot be seen, and editors do not keep it.
  if (a[i + 3] === 0 && b[j + 3] === 0) return 0;
  let largest = 0;
  for (let c = 0; c < 4; c++) largest = Math.max(largest, Math.abs(a[i + c] - b[j + c]));
  return largest;
}

function paleGrey(data: Pixels['data'], i: number): number {
  const brightness = (data[i] + 2 * data[i + 1] + data[i + 2]) / 4;
  return 255 - ((255 - brightness) * data[i + 3]) / 255 / 4;
}

/** Compares two pictures pixel for pixel. A pixel that only the larger one has always differs. */
export function diffPictures(
  actual: Pixels,
  expected: Pixels,
  options: DiffOptions = {},
): PictureDiff {
  checkSpelling(options, ['tolerance', 'maxDifferentPixels', 'update']);
  const { tolerance = 0 } = options;
  if (!(tolerance >= 0)) throw new RangeError(`tolerance must be 0 or more, not ${tolerance}`);
  const width = Math.max(actual.width, expected.width);
  const height = Math.max(actual.height, expected.height);
  const data = new Uint8Array(4 * width * height).fill(255);
  let [left, top, right, bottom] = [width, height, 0, 0];
  let differentPixels = 0;
  let largestDifference = 0;

  for (let y = 0, out = 0; y < height; y++) {
    for (let x = 0; x < width; x++, out += 4) {
      const i = offsetOf(actual, x, y);
      const j = offsetOf(expected, x, y);
      const inBoth = i !== OUTSIDE && j !== OUTSIDE;
      const difference = inBoth ? distance(actual.data, i, expected.data, j) : 255;
      largestDifference = Math.max(largestDifference, difference);
      if (inBoth && difference <= tolerance) {
        data[out] = data[out + 1] = data[out + 2] = paleGrey(expected.data, j);
        continue;
      }
      data.set(MARK, out);
      differentPixels++;
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = y + 1;
    }
  }
  const bounds =
    differentPixels > 0 ? { x: left, y: top, width: right - left, height: bottom - top } : null;
  return { differentPixels, largestDifference, bounds, diff: { width, height, data } };
}
