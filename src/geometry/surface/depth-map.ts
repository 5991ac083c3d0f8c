import type { DepthMap } from '../../scene/art/stamp.js';
import { LATTICE } from './piece.js';

/** How far before its feet a map puts the texel at an offset of its pixels, in lattice steps. */
export function stepsOfTexel({ pixels, range }: DepthMap, at: number): number {
  const share = (256 * pixels.data[at] + pixels.data[at + 1]) / 65535;
  return Math.round((range[0] + share * (range[1] - range[0])) * LATTICE);
}
