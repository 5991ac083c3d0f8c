import { texelOffset } from '../../scene/art/stamp.js';
import type { Stamp } from '../../scene/art/stamp.js';
import { stepsOfTexel } from '../../geometry/surface/depth-map.js';

/** Writes a stamp's rows end to end from `start`, with colour multiplied by alpha. */
export function copyPremultiplied(stamp: Stamp, target: Uint8Array, start: number): void {
  const { data } = stamp.pixels;
  for (let y = 0, to = start; y < stamp.height; y++) {
    for (let x = 0, from = texelOffset(stamp, 0, y); x < stamp.width; x++, from += 4, to += 4) {
      const alpha = data[from + 3];
      target[to] = (data[from] * alpha) / 255 + 0.5;
      target[to + 1] = (data[from + 1] * alpha) / 255 + 0.5;
      target[to + 2] = (data[from + 2] * alpha) / 255 + 0.5;
      target[to + 3] = alpha;
    }
  }
}

/**
 * The same, but each texel takes the mean colour of its block, which stops shimmer when a pixel
 * covers many texels. Alpha is kept, so outlines, order and picks do not change.
 */
export function copyAveraged(stamp: Stamp, target: Uint8Array, start: number, side: number): void {
  copyPremultiplied(stamp, target, start);
  const { width, height } = stamp;
  const sums = new Float64Array(4 * Math.ceil(width / side));
  for (let top = 0; top < height; top += side) {
    const first = start + 4 * top * width;
    const count = Math.min(side, height - top) * width;
    sums.fill(0);
    for (let i = 0; i < count; i++) {
      const block = 4 * Math.floor((i % width) / side);
      for (let c = 0; c < 4; c++) sums[block + c] += target[first + 4 * i + c];
    }
    for (let i = 0; i < count; i++) {
      const block = 4 * Math.floor((i % width) / side);
      const share = target[first + 4 * i + 3] / (sums[block + 3] || 1);
      for (let c = 0; c < 3; c++) target[first + 4 * i + c] = sums[block + c] * share + 0.5;
    }
  }
}

/** Writes a stamp's depths, as lattice steps in 32 bits with the lowest byte first, then its normals. */
export function copyMaps(stamp: Stamp, target: Uint8Array, start: number): void {
  const { depth, normal, width, height } = stamp;
  const view = new DataView(target.buffer);
  let to = start;
  for (let y = 0; depth && y < height; y++) {
    for (let x = 0; x < width; x++, to += 4) {
      view.setInt32(to, stepsOfTexel(depth, texelOffset(stamp, x, y)), true);
    }
  }
  for (let y = 0; normal && y < height; y++, to += 4 * width) {
    target.set(normal.data.subarray(texelOffset(stamp, 0, y), texelOffset(stamp, width, y)), to);
  }
}
