import type { Samples } from './encode.js';

/** Samples along a pixel's side. It is odd, so that one lies at the centre. */
export const SAMPLES = 3;
/** The centre, then those beside it, then the corners. */
const CENTRE_FIRST = [4, 1, 3, 5, 7, 0, 2, 6, 8];

/** A pixel takes the mean colour of its samples, and the shape of one: a mean of depths lies on no surface. */
export function downsample(fine: Samples): Samples {
  const [width, height] = [fine.width / SAMPLES, fine.height / SAMPLES];
  const color = new Float32Array(4 * width * height);
  const shape = new Float32Array(4 * width * height);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, to += 4) {
      let hasShape = false;
      for (const sample of CENTRE_FIRST) {
        const row = SAMPLES * y + Math.floor(sample / SAMPLES);
        const from = 4 * (row * fine.width + SAMPLES * x + (sample % SAMPLES));
        for (let i = 0; i < 4; i++) color[to + i] += fine.color[from + i] / SAMPLES ** 2;
        if (hasShape || fine.color[from + 3] === 0) continue;
        shape.set(fine.shape.subarray(from, from + 4), to);
        hasShape = true;
      }
    }
  }
  return { width, height, color, shape };
}
