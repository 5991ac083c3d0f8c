import { texelOffset } from '../../scene/art/stamp.js';
import type { Stamp } from '../../scene/art/stamp.js';

/** A diamond that is larger than this saves too few pixels. */
const LARGEST = 1.3;

const diamonds = new WeakMap<Stamp, number>();

/**
 * How much the diamond within a stamp's edges must be enlarged to hold its texels, or 0 if that is too
 * much. Drawn as that diamond, a ground tile has about half the pixels.
 */
export function diamondOf(stamp: Stamp): number {
  let scale = diamonds.get(stamp);
  if (scale === undefined) diamonds.set(stamp, (scale = measure(stamp)));
  return scale;
}

function measure(stamp: Stamp): number {
  const { width, height, pixels } = stamp;
  let scale = 0;
  for (let y = 0; y < height; y++) {
    const down = (Math.abs(2 * y + 1 - height) + 1) / height;
    for (let x = 0; x < width; x++) {
      if (pixels.data[texelOffset(stamp, x, y) + 3] === 0) continue;
      scale = Math.max(scale, down + (Math.abs(2 * x + 1 - width) + 1) / width);
      if (scale > LARGEST) return 0;
    }
  }
  return scale;
}
