import type { Projection } from '../math/projection.js';
import { holds } from '../math/shapes.js';
import type { Box, Edges } from '../math/shapes.js';

/** Grid space with its levels scaled, so that lengths and angles are what they look like. */
export class TrueSpace {
  readonly projection: Projection;
  /** Of the pitch from which the art is seen. */
  readonly sin: number;
  readonly cos: number;
  /** The height of one level. */
  readonly level: number;
  /** The art pixels that a length of 1 covers, across the screen and upright. */
  readonly pixelsAcross: number;
  readonly pixelsUp: number;

  constructor(projection: Projection) {
    // A tile as high as it is wide would be seen from straight above, where nothing has height.
    const pitch = Math.asin(Math.min(projection.tileHeight / projection.tileWidth, 0.99));
    this.projection = projection;
    this.sin = Math.sin(pitch);
    this.cos = Math.cos(pitch);
    this.level = projection.levelHeight(pitch);
    this.pixelsAcross = Math.SQRT2 * projection.halfWidth;
    this.pixelsUp = projection.unitZ / this.level;
  }

  screenX(x: number, y: number): number {
    return this.projection.screenX(x, y);
  }

  screenY(x: number, y: number, z: number): number {
    return this.projection.screenY(x, y, z / this.level);
  }

  /** The screen bounds of a box. */
  silhouette({ x0, y0, z0, x1, y1, z1 }: Box, target: Edges): Edges {
    target.left = this.screenX(x0, y1);
    target.right = this.screenX(x1, y0);
    target.top = this.screenY(x0, y0, z1);
    target.bottom = this.screenY(x1, y1, z0);
    return target;
  }
}

export function copyEdges(from: Edges, target: Edges, marginX = 0, marginY = marginX): Edges {
  target.left = from.left - marginX;
  target.right = from.right + marginX;
  target.top = from.top - marginY;
  target.bottom = from.bottom + marginY;
  return target;
}

/** Grows edges to hold what they sweep over, when moved by (x, y). */
export function sweepEdges(edges: Edges, x: number, y: number): void {
  edges.left += Math.min(x, 0);
  edges.right += Math.max(x, 0);
  edges.top += Math.min(y, 0);
  edges.bottom += Math.max(y, 0);
}

/** Moves `held` to lie round `needed` with some slack, unless it does. Returns whether it moved. */
export function holdEdges(held: Edges, needed: Edges, slack: number): boolean {
  const width = needed.right - needed.left;
  const height = needed.bottom - needed.top;
  const isSnug = held.right - held.left < 2 * width && held.bottom - held.top < 2 * height;
  if (holds(held, needed) && isSnug) return false;
  copyEdges(needed, held, slack * width, slack * height);
  return true;
}
