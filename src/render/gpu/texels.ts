import { texelOffset } from '../../scene/art/stamp.js';
import type { Stamp } from '../../scene/art/stamp.js';
import { stepsOfTexel } from '../../geometry/surface/depth-map.js';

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
