import { texelOffset } from '../../scene/art/stamp.js';
import type { Stamp } from '../../scene/art/stamp.js';
import { emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { spreadOfTexel, stepsOfTexel } from './depth-map.js';
import { FEATHERED, REDRAWN } from './piece.js';
import type { Piece } from './piece.js';

/** The rectangle of a stamp that holds some of its texels, and the range of its depth map there. */
export interface TexelBounds extends Edges {
  leastSteps: number;
  mostSteps: number;
}

const [TRANSLUCENT, OPAQUE, ALL] = [0, 1, 2];
const whole: TexelBounds = { left: 0, top: 0, right: 0, bottom: 0, leastSteps: 0, mostSteps: 0 };
const measured = new WeakMap<Stamp, TexelBounds[]>();

/** The bounds of the texels that a piece shows as translucent, or else as solid. */
export function boundsOfTexels(piece: Piece, stamp: Stamp, soft: boolean): TexelBounds {
  if (piece.flags & (FEATHERED | REDRAWN) || stamp.drawing) {
    // Its stamp does not tell where each kind of texel lies, and it uses no depth map.
    whole.right = stamp.width;
    whole.bottom = stamp.height;
    return whole;
  }
  let bounds = measured.get(stamp);
  if (bounds === undefined) measured.set(stamp, (bounds = measure(stamp)));
  return bounds[piece.hasSolid && piece.material === null ? (soft ? TRANSLUCENT : OPAQUE) : ALL];
}

/** Where a rectangle of a piece's texels lies on the screen. */
export function placeTexels(
  piece: Piece,
  { left, top, right, bottom }: Edges,
  edges: Edges,
): Edges {
  const { texelXX, texelXY, texelYX, texelYY } = piece;
  const inverse = 1 / (texelXX * texelYY - texelXY * texelYX);
  const x = (left + right) / 2;
  const y = (top + bottom) / 2;
  const middleX = piece.originX + (texelYY * x - texelXY * y) * inverse;
  const middleY = piece.originY + (texelXX * y - texelYX * x) * inverse;
  const across = (right - x) * Math.abs(inverse);
  const down = (bottom - y) * Math.abs(inverse);
  const reachX = Math.abs(texelYY) * across + Math.abs(texelXY) * down;
  const reachY = Math.abs(texelYX) * across + Math.abs(texelXX) * down;
  edges.left = middleX - reachX;
  edges.right = middleX + reachX;
  edges.top = middleY - reachY;
  edges.bottom = middleY + reachY;
  return edges;
}

function measure(stamp: Stamp): TexelBounds[] {
  const all = [TRANSLUCENT, OPAQUE, ALL].map(() => ({
    ...emptyEdges(),
    leastSteps: Infinity,
    mostSteps: -Infinity,
  }));
  for (let y = 0; y < stamp.height; y++) {
    for (let x = 0; x < stamp.width; x++) {
      const at = texelOffset(stamp, x, y);
      const alpha = stamp.pixels.data[at + 3];
      if (alpha === 0) continue;
      const steps = stamp.depth ? stepsOfTexel(stamp.depth, at) : 0;
      const spread = stamp.depth ? spreadOfTexel(stamp, x, y) : 0;
      include(all[alpha === 255 ? OPAQUE : TRANSLUCENT], x, y, steps, spread);
      include(all[ALL], x, y, steps, spread);
    }
  }
  return all;
}

function include(bounds: TexelBounds, x: number, y: number, steps: number, spread: number): void {
  bounds.left = Math.min(bounds.left, x);
  bounds.right = Math.max(bounds.right, x + 1);
  bounds.top = Math.min(bounds.top, y);
  bounds.bottom = y + 1;
  bounds.leastSteps = Math.min(bounds.leastSteps, steps - spread);
  bounds.mostSteps = Math.max(bounds.mostSteps, steps + spread);
}
