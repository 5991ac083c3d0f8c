import { emptyBox } from '../../math/shapes.js';
import type { Box } from '../../math/shapes.js';
import { turnedX, turnedY, turnFootprint } from '../../math/turn.js';
import type { Turn } from '../../math/turn.js';
import { lastCell } from '../../geometry/order/sorts.js';
import { RAMP, snap } from '../../geometry/surface/piece.js';
import type { Piece } from '../../geometry/surface/piece.js';
import type { Spot } from './shapes.js';

/** It lifts a mark on a slope off the floor, whose plane is rounded in another way. */
export const SLOPE_LIFT = 1 / 1024;
/** The key of what a painter draws before all else. */
const FIRST = -1e9;

const turned = emptyBox();

/**
 * Gives a mark the painter's keys of the last of the floors under it. By its own feet it would come
 * before a raised floor, or after whoever stands on the back of its cell.
 */
export function paintAfter(floors: readonly Box[], piece: Piece, turn: Turn): void {
  piece.feetSum = piece.frontSum = piece.feetZ = FIRST;
  for (let i = 0; i < floors.length; i++) {
    const { x0, y0, z0, x1, y1 } = turnFootprint(turn, Object.assign(turned, floors[i]));
    piece.feetSum = Math.max(piece.feetSum, snap((x0 + x1 + y0 + y1) / 2));
    piece.frontSum = Math.max(piece.frontSum, lastCell(x0, x1) + lastCell(y0, y1));
    piece.feetZ = Math.max(piece.feetZ, snap(z0));
  }
}

/** Gives a sloping mark the plane of its whole cell, so that the marks there coincide and tie. */
export function shareSlope({ x, y, ground }: Spot, piece: Piece, turn: Turn): void {
  if (!(piece.flags & RAMP)) return;
  const { slopeX, slopeY, z } = ground;
  piece.slopeX = turnedX(turn, slopeX, slopeY) + 0;
  piece.slopeY = turnedY(turn, slopeX, slopeY) + 0;
  piece.planeZ = z + SLOPE_LIFT - slopeX * (x + 0.5) - slopeY * (y + 0.5);
}
