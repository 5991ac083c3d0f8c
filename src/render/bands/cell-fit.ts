import { texelOffset } from '../../scene/art/stamp.js';
import type { Stamp } from '../../scene/art/stamp.js';
import type { Projection } from '../../math/projection.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { SHAPE_FLAGS } from '../gpu/records.js';

/** How a piece's art lies in the diamond of its cell. */
export interface CellFit {
  /** The texel point of the diamond's middle. */
  readonly x: number;
  readonly y: number;
  /** How far out the middle of any visible texel lies. Below 1, all are within the diamond. */
  readonly reach: number;
  /** Whether its opaque texels are exactly the diamond. */
  readonly fills: boolean;
}

const UNKNOWN: CellFit = { x: NaN, y: NaN, reach: Infinity, fills: false };
const fits = new WeakMap<Stamp, CellFit>();

/** It is known only for unscaled art on whole pixels. */
export function fitOf(piece: Piece, projection: Projection): CellFit {
  const { stamp, x0, y0, texelXX, texelYY } = piece;
  const isUnscaled = Math.abs(texelXX) === 1 && Math.abs(texelYY) === 1;
  if (stamp === null || !isUnscaled || piece.texelXY !== 0 || piece.texelYX !== 0) return UNKNOWN;
  if (piece.flags & SHAPE_FLAGS || x0 !== (x0 | 0) || y0 !== (y0 | 0)) return UNKNOWN;
  const x = (projection.screenX(x0, y0) - piece.originX) * texelXX;
  const y = (projection.screenY(x0 + 0.5, y0 + 0.5, 0) - piece.originY) * texelYY;
  const known = fits.get(stamp);
  // A stamp is measured in one place only, or two uses of it would take turns at that.
  if (known) return known.x === x && known.y === y ? known : UNKNOWN;
  if (![x, y, projection.halfWidth, projection.halfHeight].every(Number.isInteger)) return UNKNOWN;
  const fit = measure(stamp, x, y, projection);
  fits.set(stamp, fit);
  return fit;
}

function measure(stamp: Stamp, x: number, y: number, projection: Projection): CellFit {
  const { halfWidth, halfHeight } = projection;
  let reach = stamp.width > 3 * halfWidth || stamp.height > 3 * halfHeight ? Infinity : 0;
  let opaque = 0;
  for (let row = 0; row < stamp.height && reach < Infinity; row++) {
    for (let column = 0; column < stamp.width; column++) {
      const alpha = stamp.pixels.data[texelOffset(stamp, column, row) + 3];
      const away = Math.abs(column + 0.5 - x) / halfWidth + Math.abs(row + 0.5 - y) / halfHeight;
      if (alpha > 0 && away > reach) reach = away;
      if (alpha === 255) opaque++;
    }
  }
  return { x, y, reach, fills: reach < 1 && opaque === 2 * halfWidth * halfHeight };
}
