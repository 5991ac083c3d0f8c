import type { PieceSource } from '../geometry/pieces/piece-source.js';
import type { Footprint } from '../math/shapes.js';
import type { Light } from '../scene/light/light.js';

/** A light this near the upright line through its parent's feet is taken to be within it. */
const WITHIN = 1 / 4;
/** But over this many levels up it is a lamp on a post or a tower, which should keep its shading. */
const CARRIED_LEVELS = 2;

/** The art that a light hangs within, whose normals would all face away from it. */
export class Bearer {
  exists = false;
  /** Its feet, in the turned grid. */
  x = 0;
  y = 0;

  set(exists: boolean, x: number, y: number): this {
    this.exists = exists;
    this.x = x;
    this.y = y;
    return this;
  }

  equals({ exists, x, y }: Bearer): boolean {
    return exists === this.exists && (!exists || (x === this.x && y === this.y));
  }
}

const found = new Bearer();

/** Takes the light's place in the turned grid. The answer lasts until the next call. */
export function findBearer(
  source: PieceSource,
  { parent, z }: Light,
  x: number,
  y: number,
): Bearer {
  found.set(false, x, y);
  if (parent !== null && z - parent.z <= CARRIED_LEVELS) source.visitEntity(parent, tryPiece);
  return found;
}

function tryPiece({ x0, y0, x1, y1 }: Footprint): void {
  const x = (x0 + x1) / 2;
  const y = (y0 + y1) / 2;
  if (!found.exists && Math.hypot(x - found.x, y - found.y) < WITHIN) found.set(true, x, y);
}
