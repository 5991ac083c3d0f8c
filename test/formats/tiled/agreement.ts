import type { Pixels } from '../../../src/scene/art/stamp.js';

const TOLERANCE = 4;

function matches(a: Pixels['data'], i: number, b: Pixels['data'], j: number): boolean {
  if (Math.abs(a[i + 3] - b[j + 3]) > TOLERANCE) return false;
  for (let channel = 0; channel < 3; channel++) {
    const difference = (a[i + channel] * a[i + 3] - b[j + channel] * b[j + 3]) / 255;
    if (Math.abs(difference) > TOLERANCE) return false;
  }
  return true;
}

/**
 * The share of the pixels that either picture covers whose premultiplied channels all lie within
 * 4/255. With a `slack` of 1, a pixel may match one of its eight neighbours instead.
 */
export function agreement(actual: Pixels, expected: Pixels, slack = 0): number {
  const { width, height } = expected;
  if (actual.width !== width || actual.height !== height) throw new Error('the sizes differ');
  const matchesNear = (x: number, y: number): boolean => {
    for (let row = Math.max(0, y - slack); row <= Math.min(height - 1, y + slack); row++) {
      for (
        let column = Math.max(0, x - slack);
        column <= Math.min(width - 1, x + slack);
        column++
      ) {
        const at = 4 * (row * width + column);
        if (matches(actual.data, 4 * (y * width + x), expected.data, at)) return true;
      }
    }
    return false;
  };
  let covered = 0;
  let agreed = 0;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      if (actual.data[at + 3] === 0 && expected.data[at + 3] === 0) continue;
      covered++;
      if (matches(actual.data, at, expected.data, at) || matchesNear(x, y)) agreed++;
    }
  }
  if (covered === 0) throw new Error('both pictures are empty');
  return agreed / covered;
}
