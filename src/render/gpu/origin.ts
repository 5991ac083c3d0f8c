import type { Projection } from '../../math/projection.js';
import type { Edges } from '../../math/shapes.js';

/** Within this many cells and pixels of the origin, 32-bit floats hold the lattices exactly. */
const REACH_CELLS = 64;
const REACH_PIXELS = 4096;

/** A whole cell and a whole pixel near the view. All that the GPU sees is measured from them. */
export class Origin {
  x = 0;
  y = 0;
  screenX = 0;
  screenY = 0;
  readonly projection: Projection;

  constructor(projection: Projection) {
    this.projection = projection;
  }

  /** Moves to an area that has strayed too far. Returns whether it did. */
  follow({ left, top, right, bottom }: Edges): boolean {
    const { halfWidth, halfHeight } = this.projection;
    const x = (left + right) / 2;
    const y = (top + bottom) / 2;
    const reachX = Math.max(Math.min(REACH_PIXELS, 2 * REACH_CELLS * halfWidth), right - x);
    const reachY = Math.max(Math.min(REACH_PIXELS, 2 * REACH_CELLS * halfHeight), bottom - y);
    if (Math.abs(x - this.screenX) <= reachX && Math.abs(y - this.screenY) <= reachY) return false;
    this.screenX = Math.round(x);
    this.screenY = Math.round(y);
    this.x = Math.round((y / halfHeight + x / halfWidth) / 2);
    this.y = Math.round((y / halfHeight - x / halfWidth) / 2);
    return true;
  }
}
