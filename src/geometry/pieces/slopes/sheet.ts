import type { Projection } from '../../../math/projection.js';
import { SlopedTop } from '../../../math/sloped-top.js';
import { opposite, turnedCellX, turnedCellY } from '../../../math/turn.js';
import { Placement } from '../../../scene/art/placement.js';
import { FAR_HALF, LATTICE, Piece, RAMP, SHADE_BIT, snap } from '../../surface/piece.js';
import type { Drawable } from '../drawable.js';

/** The corners of a cell of the turned grid, clockwise from the far one. */
export const [FAR, RIGHT, NEAR, LEFT] = [0, 1, 2, 3];

const CORNER_X = [0, 1, 1, 0];
const CORNER_Y = [0, 0, 1, 1];

const given = new SlopedTop();

/** The top of one cell as a view shows it: level, one plane, or two halves that meet in a fold. */
export class Sheet {
  /** The cell, in the turned grid. */
  x = 0;
  y = 0;
  readonly corners = new Float64Array(4);
  low = 0;
  high = 0;
  /** How many planes it has. */
  facets = 1;
  /** A flat piece and its art, as they were before they were laid on it. */
  readonly flat = new Piece();
  readonly placement = new Placement();
  private firstHalf = 0;

  get isLevel(): boolean {
    return this.low === this.high;
  }

  /** `height` is the cell's as it is shown. A hole has a level top below 0. */
  read(
    { terrain, projection }: Drawable,
    turn: number,
    x: number,
    y: number,
    height: number,
  ): this {
    const { corners } = this;
    const back = opposite(turn);
    const top = terrain.slopedTop(turnedCellX(back, x, y), turnedCellY(back, x, y), given);
    this.x = x;
    this.y = y;
    this.facets = 1;
    if (top === null || height < 0 || height < top.low) corners.fill(height);
    else {
      corners[turn] = height + top.a;
      corners[(turn + 1) & 3] = height + top.b;
      corners[(turn + 2) & 3] = height + top.c;
      corners[(turn + 3) & 3] = height + top.d;
      this.firstHalf = (top.isCrossed ? FAR : RIGHT) + turn;
    }
    this.low = Math.min(corners[0], corners[1], corners[2], corners[3]);
    this.high = Math.max(corners[0], corners[1], corners[2], corners[3]);
    // On the lattice of depths, as level tops are, so that the two meet with no crack.
    const { rise } = projection;
    for (let i = 0; i < 4; i++) corners[i] = snap(snap(corners[i]) * rise) / rise;
    if (Math.abs(corners[0] - corners[1] + corners[2] - corners[3]) > 1e-9) this.facets = 2;
    return this;
  }

  /** The corner that a facet alone holds. */
  cornerOf(facet: number): number {
    return this.facets === 1 ? NEAR : (this.firstHalf + 2 * facet) & 3;
  }

  /** Gives a piece within the cell, whose `z1` is `high`, the plane and the shade of a facet. */
  slope(piece: Piece, facet: number, projection: Projection): void {
    const { corners } = this;
    const own = this.cornerOf(facet);
    const slopeX = own < NEAR ? corners[RIGHT] - corners[FAR] : corners[NEAR] - corners[LEFT];
    const slopeY = CORNER_X[own] ? corners[NEAR] - corners[RIGHT] : corners[LEFT] - corners[FAR];
    piece.slopeX = slopeX;
    piece.slopeY = slopeY;
    piece.planeZ =
      corners[own] - slopeX * (this.x + CORNER_X[own]) - slopeY * (this.y + CORNER_Y[own]);
    piece.flags |= RAMP | (shadeOf(slopeX, slopeY, projection) << SHADE_BIT);
    if (this.facets === 2) piece.flags |= FAR_HALF << own;
    // It may hide the far half, so a painter draws it after all that lies there.
    if (piece.isNearHalf) piece.feetZ += 1 / LATTICE;
    // A level half may coincide with other level tops, which are known by their boxes.
    if (slopeX === 0 && slopeY === 0 && corners[own] < corners[own ^ 2]) piece.z1 = snap(this.low);
    piece.z0 = Math.min(piece.z0, piece.z1);
  }

  /** Narrows a piece's edges to those of a facet. `hasSides` keeps the rows below it. */
  trim(piece: Piece, facet: number, projection: Projection, hasSides: boolean): void {
    const missing = this.facets === 1 ? -1 : this.cornerOf(facet) ^ 2;
    let top = Infinity;
    let bottom = -Infinity;
    for (let i = 0; i < 4; i++) {
      if (i === missing) continue;
      const y = projection.screenY(this.x + CORNER_X[i], this.y + CORNER_Y[i], this.corners[i]);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
    }
    const middle = projection.screenX(this.x, this.y);
    piece.left = Math.max(piece.left, middle - (missing === LEFT ? 0 : projection.halfWidth));
    piece.right = Math.min(piece.right, middle + (missing === RIGHT ? 0 : projection.halfWidth));
    piece.top = Math.max(piece.top, top);
    if (!hasSides) piece.bottom = Math.min(piece.bottom, bottom);
  }
}

/** In 128ths. It is 1 for level ground, and tends to the shade of each cliff as a slope steepens. */
function shadeOf(slopeX: number, slopeY: number, projection: Projection): number {
  const { halfWidth, halfHeight, rise } = projection;
  const level = (rise * halfHeight) / Math.sqrt(2 * Math.max(halfWidth ** 2 - halfHeight ** 2, 1));
  const steepness = level / Math.sqrt(1 + (slopeX * slopeX + slopeY * slopeY) * level * level);
  return Math.round(128 + (48 * slopeX + 24 * slopeY) * steepness);
}

/** Tilts art that lies flat at a level onto a piece's plane. */
export function shear(
  placement: Placement,
  level: number,
  piece: Piece,
  projection: Projection,
): void {
  const { halfWidth, halfHeight, unitZ } = projection;
  const perX = ((piece.slopeX - piece.slopeY) * unitZ) / (2 * halfWidth);
  // Seen exactly edge-on there would be no texel to find.
  const kept = 1 - ((piece.slopeX + piece.slopeY) * unitZ) / (2 * halfHeight) || 1e-6;
  const flatY = placement.originY + level * unitZ;
  placement.originY = kept * flatY - piece.planeZ * unitZ - perX * placement.originX;
  placement.acrossY = kept * placement.acrossY - perX * placement.acrossX;
  placement.downY = kept * placement.downY - perX * placement.downX;
}
