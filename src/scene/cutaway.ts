import type { Footprint, Point3 } from '../math/shapes.js';

/** Hides whatever starts at or above level `z`, and cuts plain boxes and terrain down to it. */
export interface Cutaway {
  z: number;
  /** Only things that overlap this. Default everywhere. */
  within?: Footprint;
}

/** @internal Whether it takes a point away. */
export function cutsAway({ z: level, within }: Cutaway, { x, y, z }: Point3): boolean {
  if (z < level) return false;
  return !within || (x >= within.x0 && x <= within.x1 && y >= within.y0 && y <= within.y1);
}
