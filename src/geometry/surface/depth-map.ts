import { texelOffset } from '../../scene/art/stamp.js';
import type { DepthMap, Stamp } from '../../scene/art/stamp.js';
import { LATTICE } from './piece.js';

/** How far before its feet a map puts the texel at an offset of its pixels, in lattice steps. */
export function stepsOfTexel({ pixels, range }: DepthMap, at: number): number {
  const share = (256 * pixels.data[at] + pixels.data[at + 1]) / 65535;
  return Math.round((range[0] + share * (range[1] - range[0])) * LATTICE);
}

/** A place within a texel is counted from its middle in these parts, so that 32 bits find the same depth. */
const TEXEL_PARTS = 256;

/**
 * The same at a point of a stamp, in texels. A texel slopes as its surface does: were it a step, two
 * close surfaces would cut each other in stripes. shaders/art.glsl has its twin.
 */
export function stepsAtPoint(stamp: Stamp, x: number, y: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = Math.trunc((x - column - 0.5) * TEXEL_PARTS);
  const down = Math.trunc((y - row - 0.5) * TEXEL_PARTS);
  const rise =
    across * slopeAt(stamp, column, row, 1, 0) + down * slopeAt(stamp, column, row, 0, 1);
  return stepsWithin(stamp, column, row) + Math.floor(rise / TEXEL_PARTS);
}

/** How far from its middle's depth any point of a texel may lie. */
export function spreadOfTexel(stamp: Stamp, x: number, y: number): number {
  return Math.ceil(
    (Math.abs(slopeAt(stamp, x, y, 1, 0)) + Math.abs(slopeAt(stamp, x, y, 0, 1))) / 2,
  );
}

/** The gentler of the slopes to its two neighbours, and 0 on a ridge, so that an edge stays sharp. */
function slopeAt(stamp: Stamp, x: number, y: number, dx: number, dy: number): number {
  const own = stepsWithin(stamp, x, y);
  const before = own - stepsWithin(stamp, x - dx, y - dy);
  const after = stepsWithin(stamp, x + dx, y + dy) - own;
  return Math.min(Math.max(before, Math.min(after, 0)), Math.max(after, 0));
}

function stepsWithin(stamp: Stamp, x: number, y: number): number {
  const column = Math.min(Math.max(x, 0), stamp.width - 1);
  const row = Math.min(Math.max(y, 0), stamp.height - 1);
  return stepsOfTexel(stamp.depth as DepthMap, texelOffset(stamp, column, row));
}
