import type { Body } from '../movers/body.js';
import { NOISE } from '../world/block.js';

/** How far apart two bodies' boxes are along x. Below 0 where they overlap on that axis. */
export function gapX(a: Body, b: Body): number {
  const ahead = b.x + b.around.shape.x0 - (a.x + a.around.shape.x1);
  return Math.max(ahead, a.x + a.around.shape.x0 - (b.x + b.around.shape.x1));
}

export function gapY(a: Body, b: Body): number {
  const ahead = b.y + b.around.shape.y0 - (a.y + a.around.shape.y1);
  return Math.max(ahead, a.y + a.around.shape.y0 - (b.y + b.around.shape.y1));
}

export function gapBetween(a: Body, b: Body): number {
  return Math.max(gapX(a, b), gapY(a, b));
}

/** After how many moves of (dx, dy) `a` runs into `b`, or `Infinity`. An overlap does not count. */
export function movesUntilContact(a: Body, b: Body, dx: number, dy: number): number {
  const mine = a.around.shape;
  const theirs = b.around.shape;
  let enters = -Infinity;
  let leaves = Infinity;
  for (let axis = 0; axis < 2; axis++) {
    const rate = axis === 0 ? dx : dy;
    const apart = axis === 0 ? b.x - a.x : b.y - a.y;
    const low = apart + (axis === 0 ? theirs.x0 - mine.x1 : theirs.y0 - mine.y1) + NOISE;
    const high = apart + (axis === 0 ? theirs.x1 - mine.x0 : theirs.y1 - mine.y0) - NOISE;
    if (rate === 0) {
      if (low >= 0 || high <= 0) return Infinity;
      continue;
    }
    enters = Math.max(enters, (rate > 0 ? low : high) / rate);
    leaves = Math.min(leaves, (rate > 0 ? high : low) / rate);
  }
  return enters >= 0 && enters < leaves ? enters : Infinity;
}
