import type { Projection } from '../../math/projection.js';
import type { Box, Point2, Point3 } from '../../math/shapes.js';
import { frontage } from '../../math/slope.js';
import { CARD, DEPTH_MAP, ON_RAMP, RAMP, snap } from './piece.js';
import type { Piece } from './piece.js';
import { FLOOR_LIFT } from './sample.js';
import type { Sample } from './sample.js';

/** Where a ray meets a piece. */
export type Contact = Pick<Sample, 'depth' | 'face' | 'overhang'>;

/**
 * The grid point of a contact. Depths lie on a lattice, so it is worked out again from the face and
 * the exact ray. `given` is the box that the piece's was rounded from.
 */
export function pointOn(
  piece: Piece,
  given: Box,
  contact: Contact,
  screen: Point2,
  projection: Projection,
): Point3 {
  const { halfWidth, halfHeight, rise } = projection;
  const u = screen.x / halfWidth;
  const v = screen.y / halfHeight;
  const atLevel = (z: number): Point3 => projection.toGrid(screen, z);
  const level = (contact.depth - v) / rise;
  const floor = unsnap(piece.z0, given.z0);
  const isOffBox = contact.overhang || (piece.flags & (CARD | DEPTH_MAP)) !== 0;
  if (piece.z1 === piece.z0 && !(piece.flags & DEPTH_MAP))
    return atLevel(unsnap(piece.z1, given.z1));
  if (isOffBox) return atLevel(Math.abs(level - floor) * rise < 2 * FLOOR_LIFT ? floor : level);

  let point: Point3;
  if (contact.face === '+x') {
    const x = unsnap(piece.x1, given.x1);
    point = { x, y: x - u, z: (2 * x - u - v) / rise };
  } else if (contact.face === '+y') {
    const y = unsnap(piece.y1, given.y1);
    point = { x: y + u, y, z: (2 * y + u - v) / rise };
  } else if (piece.flags & RAMP) {
    const { planeZ, slopeX, slopeY } = piece;
    const facing = frontage(slopeX, slopeY, rise);
    const z = (planeZ + (slopeX * (v + u) + slopeY * (v - u)) / 2) / facing;
    point = atLevel(facing > 0 ? Math.min(Math.max(z, floor), piece.z1) : level);
  } else point = atLevel(unsnap(piece.z1, given.z1));
  // On a ramp, the part of a box that dips under the slope is drawn on the slope.
  return piece.flags & ON_RAMP && (level - point.z) * rise > FLOOR_LIFT ? atLevel(level) : point;
}

/** The number that the user gave, if that is what a piece's side was rounded from. */
function unsnap(side: number, given: number): number {
  return snap(given) === side ? given : side;
}
