import type { Sampling } from '../../geometry/surface/sampling.js';
import type { Edges } from '../../math/shapes.js';

/** Pixels that stay in place while the view pans by whole ones. */
export interface PixelGrid {
  /** The screen point of the corner of pixel (0, 0). */
  left: number;
  top: number;
  sampling: Sampling | null;
  scaleX: number;
  scaleY: number;
}

/** A rectangle of a grid's pixels, up to but without the `end` ones, and its edges on the screen. */
export class PixelBlock implements Edges {
  firstX = 0;
  firstY = 0;
  endX = 0;
  endY = 0;
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  readonly grid: PixelGrid;

  constructor(grid: PixelGrid) {
    this.grid = grid;
  }

  set(firstX: number, firstY: number, endX: number, endY: number): this {
    const { left, top, scaleX, scaleY } = this.grid;
    this.firstX = firstX;
    this.firstY = firstY;
    this.endX = endX;
    this.endY = endY;
    this.left = left + firstX / scaleX;
    this.top = top + firstY / scaleY;
    this.right = left + endX / scaleX;
    this.bottom = top + endY / scaleY;
    return this;
  }

  /** Becomes those pixels of another block whose centres lie within some edges. */
  cover(edges: Edges, within: PixelBlock): this {
    const { left, top, scaleX, scaleY } = this.grid;
    return this.set(
      Math.max(within.firstX, Math.ceil((edges.left - left) * scaleX - 0.5)),
      Math.max(within.firstY, Math.ceil((edges.top - top) * scaleY - 0.5)),
      Math.min(within.endX, Math.ceil((edges.right - left) * scaleX - 0.5)),
      Math.min(within.endY, Math.ceil((edges.bottom - top) * scaleY - 0.5)),
    );
  }

  get isEmpty(): boolean {
    return this.firstX >= this.endX || this.firstY >= this.endY;
  }
}
