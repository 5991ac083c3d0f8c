import { frontage } from '../../math/slope.js';
import { RAMP } from './piece.js';
import type { Piece } from './piece.js';

/** Nearer than this to edge-on, a slope's depth is too steep to compute. */
const EDGE_ON = 1 / 1024;

/** A piece's sloped plane as a ray meets it: at x + y = perU·u + perV·v + constant. */
export class Slope {
  perU = 0;
  perV = 0;
  constant = 0;
  /** False when the slope is turned away, so that rays leave the ramp through it. */
  faces = true;

  of(piece: Piece, rise: number): this {
    const own = (piece.flags & RAMP) !== 0;
    const slopeX = own ? piece.slopeX : piece.floorSlopeX;
    const slopeY = own ? piece.slopeY : piece.floorSlopeY;
    const x = (slopeX * rise) / 2;
    const y = (slopeY * rise) / 2;
    const facing = frontage(slopeX, slopeY, rise);
    this.faces = facing > 0;
    this.perV = 1 / (this.faces ? Math.max(facing, EDGE_ON) : Math.min(facing, -EDGE_ON));
    this.perU = (x - y) * this.perV;
    // Anchored at its cell, or the clamp above would matter more far from the origin.
    const cellX = Math.floor(piece.x0);
    const cellY = Math.floor(piece.y0);
    const v = cellX + cellY - (piece.planeZ * rise + 2 * (x * cellX + y * cellY));
    this.constant = cellX + cellY - this.perU * (cellX - cellY) - this.perV * v;
    return this;
  }
}
