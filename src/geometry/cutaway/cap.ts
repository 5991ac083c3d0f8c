import { blankRegion, texelOffset } from '../../scene/art/stamp.js';
import type { Stamp } from '../../scene/art/stamp.js';

/** A cap is darker than its art, so that it reads as a cut. */
const SHADE = 0.75;
const caps = new WeakMap<Stamp, Stamp>();

/** The texels of a stamp that a pick would hit, all in its mean colour. So a gap in the art is one in its cap. */
export function capOf(stamp: Stamp): Stamp {
  let cap = caps.get(stamp);
  if (cap === undefined) caps.set(stamp, (cap = paintCap(stamp)));
  return cap;
}

function paintCap(stamp: Stamp): Stamp {
  const { width, height, pixels } = stamp;
  const cap = blankRegion({}, width, height, stamp.offsetX, stamp.offsetY);
  const { data } = cap.pixels;
  const sums = [0, 0, 0];
  let count = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = texelOffset(stamp, x, y);
      if (pixels.data[at + 3] < 128) continue;
      for (let i = 0; i < 3; i++) sums[i] += pixels.data[at + i];
      data[texelOffset(cap, x, y) + 3] = 255;
      count++;
    }
  }
  const color = sums.map((sum) => Math.round((SHADE * sum) / Math.max(count, 1)));
  for (let at = 0; at < data.length; at += 4) data.set(color, at);
  return { ...cap, drawing: undefined, solid: true, soft: false };
}
