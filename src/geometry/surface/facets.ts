// Where in space `samplePiece` can put a piece's samples. test/geometry/surface holds the two together.
import type { Projection } from '../../math/projection.js';
import { CARD, CLIPPED, DEPTH_MAP, LATTICE, NO_SIDES, NO_TOP, ON_RAMP, RAMP } from './piece.js';
import { snap } from './piece.js';
import type { Piece } from './piece.js';
import { DEPTH_STEP as STEP, FLOOR_LIFT } from './sample.js';
import { Slope } from './slope.js';
import { boundsOfTexels } from './texel-bounds.js';
import { D, U, V, X, Y, Z } from './volume.js';
import type { Volume, VolumeList } from './volume.js';

const slope = new Slope();

/**
 * Lists volumes within `seen` such that each translucent sample of a piece, or else each solid one,
 * lies in exactly one. They are flat where the piece is made of planes along the axes.
 *
 * A ray's u lies half a step of the lattice from any edge, so a face's samples are a step inside it.
 */
export function listFacets(
  piece: Piece,
  soft: boolean,
  seen: Volume,
  projection: Projection,
  facets: VolumeList,
): void {
  const { flags } = piece;
  const floor = snap(piece.z0 * projection.rise);
  const top = snap(piece.z1 * projection.rise);
  const overhangs = piece.stamp !== null && !(flags & CLIPPED);
  // Around so thin a box, overhangs lie on other planes than usual.
  const isThin = top - floor <= 2 * FLOOR_LIFT || piece.x0 === piece.x1 || piece.y0 === piece.y1;
  const isOdd = overhangs && !(flags & CARD) && top > floor && isThin;
  if (flags & (RAMP | ON_RAMP | DEPTH_MAP) || isOdd || piece.walls !== null) {
    listWhole(piece, soft, seen, projection, facets);
  } else if (flags & CARD) {
    const lifted = floor + FLOOR_LIFT + STEP;
    facets
      .draft(seen)
      .limit(D, piece.feetSum, piece.feetSum)
      .limit(Z, lifted + STEP);
    facets.keep();
    facets
      .draft(seen)
      .limit(Z, lifted, lifted)
      .limit(D, piece.feetSum + STEP);
    facets.keep();
  } else if (top === floor) {
    const facet = facets.draft(seen).limit(Z, floor, floor);
    if (!overhangs) withinFootprint(facet, piece, -1);
    facets.keep();
  } else {
    listFaces(piece, floor, top, seen, facets);
    if (overhangs) listOverhangs(piece, floor, top, soft ? STEP : 0, seen, facets);
  }
}

/** Lists one volume that holds all of those samples. */
export function listWhole(
  piece: Piece,
  soft: boolean,
  seen: Volume,
  { rise }: Projection,
  facets: VolumeList,
): void {
  const { flags, stamp } = piece;
  const floor = snap(piece.z0 * rise);
  const top = snap(piece.z1 * rise);
  const whole = facets.draft(seen).limit(Z, floor);
  let farthest = piece.x0 + piece.y0 - STEP;
  let nearest = piece.x1 + piece.y1;
  if (flags & CARD) {
    farthest = nearest = piece.feetSum;
    for (let wall = piece.walls; wall !== null; wall = wall.next) {
      if (wall.hides) farthest = Math.min(farthest, wall.x0 + wall.y0);
      else nearest = Math.max(nearest, wall.x1 + wall.y1);
    }
  } else if (stamp !== null && flags & DEPTH_MAP) {
    const { leastSteps, mostSteps } = boundsOfTexels(piece, stamp, soft);
    farthest = piece.mapBase + (leastSteps * piece.mapScale - 2) / LATTICE;
    nearest = piece.mapBase + (mostSteps * piece.mapScale + 2) / LATTICE;
  } else if (top === floor) farthest = -Infinity;

  if ((stamp === null || flags & CLIPPED) && !(flags & (CARD | DEPTH_MAP | ON_RAMP))) {
    whole.limit(X, 2 * piece.x0 + STEP, 2 * piece.x1).limit(Y, 2 * piece.y0 + STEP, 2 * piece.y1);
    whole.limit(Z, floor, top);
  } else {
    const lift = FLOOR_LIFT + 4 * STEP;
    nearest = Math.max(nearest, seen.high[V] + floor + lift);
    if (flags & ON_RAMP) nearest = Math.max(nearest, nearestOfSlope(piece, seen, rise) + lift);
    whole.limit(D, farthest, nearest);
  }
  facets.keep();
}

function nearestOfSlope(piece: Piece, { low, high }: Volume, rise: number): number {
  const { perU, perV, constant, faces } = slope.of(piece, rise);
  return faces ? Math.max(perU * low[U], perU * high[U]) + perV * high[V] + constant : -Infinity;
}

/** Puts a volume inside the footprint, or on its near side along one axis. */
function withinFootprint(volume: Volume, { x0, y0, x1, y1 }: Piece, side: number): Volume {
  if (side === X) volume.limit(X, 2 * x1, 2 * x1);
  else volume.limit(X, 2 * x0 + STEP, 2 * x1 - STEP);
  if (side === Y) return volume.limit(Y, 2 * y1, 2 * y1);
  return volume.limit(Y, 2 * y0 + STEP, 2 * y1 - STEP);
}

function listFaces(
  piece: Piece,
  floor: number,
  top: number,
  seen: Volume,
  facets: VolumeList,
): void {
  for (let side = X; side <= Y && !(piece.flags & NO_SIDES); side++) {
    withinFootprint(facets.draft(seen), piece, side).limit(Z, floor + STEP, top - STEP);
    facets.keep();
  }
  if (piece.flags & NO_TOP) return;
  withinFootprint(facets.draft(seen), piece, -1).limit(Z, top, top);
  facets.keep();
}

/** `back` is how far translucent art lies behind solid art. */
function listOverhangs(
  { x0, y0, x1, y1 }: Piece,
  floor: number,
  top: number,
  back: number,
  seen: Volume,
  facets: VolumeList,
): void {
  const lifted = floor + FLOOR_LIFT - back;
  const forward = 2 * STEP - back;
  // The right of the box and then the left, which mirrors it.
  for (let own = X; own <= Y; own++) {
    const other = X + Y - own;
    const ownFar = 2 * (own === X ? x0 : y0);
    const ownNear = 2 * (own === X ? x1 : y1);
    const otherFar = 2 * (own === X ? y0 : x0);
    const edge = (ownNear + otherFar) / 2 - back;

    const above = facets.draft(seen).limit(Z, top + STEP + forward);
    above.limit(other, otherFar + forward, otherFar + forward);
    above.limit(own, ownFar + 2 * STEP + forward, ownNear - 2 * STEP + forward);
    facets.keep();

    facets
      .draft(seen)
      .limit(D, edge, edge)
      .limit(Z, lifted)
      .limit(own, ownNear + STEP - back);
    facets.keep();

    const below = facets
      .draft(seen)
      .limit(Z, lifted, lifted)
      .limit(D, edge + STEP);
    below.limit(own, ownNear + STEP);
    if (own === Y) below.limit(X, -Infinity, 2 * x1);
    facets.keep();
  }
}
