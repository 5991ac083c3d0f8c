import { lastCell } from '../geometry/order/sorts.js';
import { readSheet } from '../geometry/pieces/terrain/column.js';
import type { Visit } from '../geometry/pieces/visit.js';
import { LATTICE, LIFTED, NO_SIDES, RAMP, snap } from '../geometry/surface/piece.js';
import type { Piece } from '../geometry/surface/piece.js';
import type { Projection } from '../math/projection.js';
import { emptyBox } from '../math/shapes.js';
import type { Box } from '../math/shapes.js';
import { frontage } from '../math/slope.js';
import { turnedX, turnedY, turnFootprint } from '../math/turn.js';
import type { Patch } from './bed.js';

/** The key of what a painter draws before all else. */
export const FIRST = -1e9;

const turned = emptyBox();

/** How far a mark lies off its floor or its wall: clear of rounding, and under the feet of cards. */
export function liftOf({ rise }: Projection): number {
  return Math.max(snap(1 / 1024 / rise), 1 / LATTICE);
}

/** How many planes a patch lies on. */
export function facetsOf(visit: Visit, patch: Patch): number {
  if (patch.floor.slope !== 'terrain') return 1;
  const { x0, y0 } = turnedBox(visit, patch);
  return readSheet(visit, x0, y0).facets;
}

/**
 * Makes the visit's piece the box of a patch, just above one facet of its floor. Its `planeZ` holds for a level
 * one too. Returns false if that faces away. `facetsOf` must have been asked just before.
 */
export function describePatch(visit: Visit, patch: Patch, facet: number): boolean {
  const { piece, sheet } = visit;
  const { projection } = visit.scene;
  const { turn } = visit.viewpoint;
  const { slope, under } = patch.floor;
  piece.reset(turnedBox(visit, patch));
  piece.flags = NO_SIDES | LIFTED;
  piece.planeZ = piece.z1;
  paintAfter(under, piece, turn);
  if (slope === 'terrain') {
    if (!sheet.isLevel) sheet.slope(piece, facet, projection);
  } else if (slope !== null) {
    piece.flags |= RAMP;
    piece.slopeX = turnedX(turn, slope.slopeX, slope.slopeY) + 0;
    piece.slopeY = turnedY(turn, slope.slopeX, slope.slopeY) + 0;
    piece.planeZ = slope.planeZ;
  }
  // A pick gives the floor's own level.
  const lift = visit.isForPicks && slope === null ? 0 : liftOf(projection);
  piece.z0 += lift;
  piece.z1 += lift;
  piece.planeZ += lift;
  piece.fitBox(projection);
  return frontage(piece.slopeX, piece.slopeY, projection.rise) > 0;
}

/**
 * Gives a mark the painter's keys of the last of some boxes. By its own feet it would come
 * before a raised floor, or after whoever stands on the back of its cell.
 */
export function paintAfter(boxes: readonly Box[], piece: Piece, turn: number): void {
  piece.feetSum = piece.frontSum = piece.feetZ = FIRST;
  for (let i = 0; i < boxes.length; i++) {
    const { x0, y0, z0, x1, y1 } = turnFootprint(turn, Object.assign(turned, boxes[i]));
    piece.feetSum = Math.max(piece.feetSum, snap((x0 + x1 + y0 + y1) / 2));
    piece.frontSum = Math.max(piece.frontSum, lastCell(x0, x1) + lastCell(y0, y1));
    piece.feetZ = Math.max(piece.feetZ, snap(z0));
  }
}

/** On a slope it is the whole cell, so that it has the plane of its floor to the last bit. */
function turnedBox({ box, viewpoint }: Visit, { x0, y0, x1, y1, floor }: Patch): Box {
  const isLevel = floor.slope === null;
  box.x0 = isLevel ? x0 : Math.floor(x0);
  box.y0 = isLevel ? y0 : Math.floor(y0);
  box.x1 = isLevel ? x1 : box.x0 + 1;
  box.y1 = isLevel ? y1 : box.y0 + 1;
  box.z0 = floor.low;
  box.z1 = floor.high;
  return turnFootprint(viewpoint.turn, box);
}
