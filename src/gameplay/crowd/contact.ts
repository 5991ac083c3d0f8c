import { BOX, X0, X1, Y0, Y1, Z0, Z1 } from '../movers/box-grid.js';
import { NOISE } from '../world/block.js';

// `a` and `b` are the numbers of two boxes.

/** How far apart they are along x. Below 0 where they overlap on that axis. */
export function gapX(boxes: Float64Array, a: number, b: number): number {
  const ahead = boxes[b * BOX + X0] - boxes[a * BOX + X1];
  return Math.max(ahead, boxes[a * BOX + X0] - boxes[b * BOX + X1]);
}

export function gapY(boxes: Float64Array, a: number, b: number): number {
  const ahead = boxes[b * BOX + Y0] - boxes[a * BOX + Y1];
  return Math.max(ahead, boxes[a * BOX + Y0] - boxes[b * BOX + Y1]);
}

export function gapZ(boxes: Float64Array, a: number, b: number): number {
  const ahead = boxes[b * BOX + Z0] - boxes[a * BOX + Z1];
  return Math.max(ahead, boxes[a * BOX + Z0] - boxes[b * BOX + Z1]);
}

export function gapBetween(boxes: Float64Array, a: number, b: number): number {
  return Math.max(gapX(boxes, a, b), gapY(boxes, a, b));
}

/** After how many moves of (dx, dy) `a` runs into `b`, or `Infinity`. An overlap does not count. */
export function movesUntilContact(
  boxes: Float64Array,
  a: number,
  b: number,
  dx: number,
  dy: number,
): number {
  const west = (boxes[b * BOX + X0] - boxes[a * BOX + X1] + NOISE) / dx;
  const east = (boxes[b * BOX + X1] - boxes[a * BOX + X0] - NOISE) / dx;
  const north = (boxes[b * BOX + Y0] - boxes[a * BOX + Y1] + NOISE) / dy;
  const south = (boxes[b * BOX + Y1] - boxes[a * BOX + Y0] - NOISE) / dy;
  const enters = Math.max(Math.min(west, east), Math.min(north, south));
  const leaves = Math.min(Math.max(west, east), Math.max(north, south));
  return enters >= 0 && enters < leaves ? enters : Infinity;
}
