import type { Point2 } from '../../math/shapes.js';

/** Setbacks that are this near one another, in cells, and as long, are the same one. */
const SAME = 1;
/** A path that is longer by less than this is no setback. */
const SLIGHT = 0.5;
/** It does as it is told this often. */
const TOLERATED = 2;

/**
 * Tells when new paths to one goal keep turning a mover round in one place. Its box may ride over
 * the edge of another floor on the way, from which the cheapest path leads back.
 */
export class Setbacks {
  private x = NaN;
  private y = NaN;
  private length = 0;
  private count = 0;

  /** A mover at a point, with `left` cells to go, is given a path of `length`. Whether that is one too many, as any is that would drop it short of its next floor. */
  isRelapse({ x, y }: Point2, left: number, length: number, isAloft: boolean): boolean {
    if (length <= left + SLIGHT) return false;
    if (isAloft) return true;
    const distance = Math.max(Math.abs(x - this.x), Math.abs(y - this.y));
    if (distance <= SAME && length <= this.length + SAME) return ++this.count > TOLERATED;
    this.x = x;
    this.y = y;
    this.length = length;
    this.count = 1;
    return false;
  }
}
