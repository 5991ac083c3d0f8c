import type { Point2 } from '../../math/shapes.js';
import type { Body } from '../movers/body.js';
import { BOX, X0, X1, Y0, Y1, Z0, Z1 } from '../../scene/entities/box-grid.js';
import { NOISE } from '../world/block.js';

// `a`, `b` and `other` are the numbers of boxes.

/** Whether they are further apart along x than along y. */
export function isApartAlongX(boxes: Float64Array, a: number, b: number): boolean {
  const mine = a * BOX;
  const theirs = b * BOX;
  const gapX = Math.max(
    boxes[theirs + X0] - boxes[mine + X1],
    boxes[mine + X0] - boxes[theirs + X1],
  );
  const gapY = Math.max(
    boxes[theirs + Y0] - boxes[mine + Y1],
    boxes[mine + Y0] - boxes[theirs + Y1],
  );
  return gapX > gapY;
}

/** Whether they are on one storey. Whoever is just over or under a ledge is in the way of a hop or a drop. */
export function areLevel(body: Body, other: number, margin = body.settings.stepHeight): boolean {
  const { boxes } = body.commons.grid;
  const mine = body.id * BOX;
  const theirs = other * BOX;
  return (
    boxes[theirs + Z0] < boxes[mine + Z1] + margin && boxes[mine + Z0] < boxes[theirs + Z1] + margin
  );
}

/** The place among its close neighbours, from `first` on, of one that a move runs into, or -1. */
export function nextInTheWay(body: Body, dx: number, dy: number, first: number): number {
  const { ids, closeCount } = body.neighbours;
  const { boxes } = body.commons.grid;
  for (let i = first; i < closeCount; i++) {
    if (movesUntilContact(boxes, body.id, ids[i], dx, dy) <= 1 && areLevel(body, ids[i])) return i;
  }
  return -1;
}

/** After how many moves of (dx, dy) `a` runs into `b`, or `Infinity`. An overlap does not count. */
export function movesUntilContact(
  boxes: Float64Array,
  a: number,
  b: number,
  dx: number,
  dy: number,
): number {
  const mine = a * BOX;
  const theirs = b * BOX;
  const west = (boxes[theirs + X0] - boxes[mine + X1] + NOISE) / dx;
  const east = (boxes[theirs + X1] - boxes[mine + X0] - NOISE) / dx;
  const north = (boxes[theirs + Y0] - boxes[mine + Y1] + NOISE) / dy;
  const south = (boxes[theirs + Y1] - boxes[mine + Y0] - NOISE) / dy;
  // Most go past. That is told with one branch, where the bounds would take six.
  const missesX = +(west >= north) & +(west >= south) & +(east >= north) & +(east >= south);
  const missesY = +(north >= west) & +(north >= east) & +(south >= west) & +(south >= east);
  const isBehind = (+(west < 0) | +(east < 0)) & (+(north < 0) | +(south < 0));
  if ((missesX | missesY | isBehind) === 1) return Infinity;
  const enters = Math.max(Math.min(west, east), Math.min(north, south));
  return enters >= 0 ? enters : Infinity;
}

/** Whether two bodies would overlap, with their feet at two points. */
export function wouldOverlap(a: Body, atA: Point2, b: Body, atB: Point2): boolean {
  const mine = a.around.shape;
  const theirs = b.around.shape;
  const dx = atB.x - atA.x;
  const dy = atB.y - atA.y;
  const acrossX = dx + theirs.x0 < mine.x1 - NOISE && mine.x0 < dx + theirs.x1 - NOISE;
  return acrossX && dy + theirs.y0 < mine.y1 - NOISE && mine.y0 < dy + theirs.y1 - NOISE;
}
