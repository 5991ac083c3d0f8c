import type { RampDirection } from '../../../math/shapes.js';
import { SlopedTop } from '../../../math/sloped-top.js';
import { RAMP, RAMP_SHADE, SHADE_BIT, snap } from '../../surface/piece.js';
import type { Piece } from '../../surface/piece.js';

const top = new SlopedTop();

/** Slopes a piece's top from level `low` up to its `z1`. */
export function makeRamp(piece: Piece, direction: RampDirection, low: number): void {
  if (piece.x1 === piece.x0 || piece.y1 === piece.y0 || piece.z1 <= snap(low)) return;
  piece.flags |= RAMP | (RAMP_SHADE << SHADE_BIT);
  top.setRamp(piece, direction, snap(low)).writePlane(0, piece);
}
