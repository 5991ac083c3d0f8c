import type { Vector4 } from 'three';
import { emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { LATTICE, SUBPIXELS } from '../../geometry/surface/piece.js';
import { LATTICE_SLACK } from '../../geometry/surface/ray.js';
import type { Origin } from './origin.js';
import type { Uniforms } from './uniforms.js';

/** A ray lies a hair from its pixel's centre, so it can meet a piece whose edges just miss that. */
export const EDGE_MARGIN = 1 / 16;

/** The pixels being drawn, and where they lie on screen. It tells the shaders each pixel's ray. */
export class Raster {
  /** The screen point of the first pixel's corner. */
  left = 0;
  top = 0;
  /** Pixels to one art pixel. */
  scaleX = 1;
  scaleY = 1;
  width = 1;
  height = 1;
  private readonly ownArea = emptyEdges();

  /** Whatever touches this may show. */
  get area(): Edges {
    const area = this.ownArea;
    area.left = this.left - EDGE_MARGIN;
    area.top = this.top - EDGE_MARGIN;
    area.right = this.left + this.width / this.scaleX + EDGE_MARGIN;
    area.bottom = this.top + this.height / this.scaleY + EDGE_MARGIN;
    return area;
  }

  /** Whether a pixel's ray may lie within some edges. Far out, most tiles hold none. */
  holdsPixel({ left, top, right, bottom }: Edges): boolean {
    const firstRow = Math.ceil((top - EDGE_MARGIN - this.top) * this.scaleY - 0.5);
    if (firstRow > (bottom + EDGE_MARGIN - this.top) * this.scaleY - 0.5) return false;
    const firstColumn = Math.ceil((left - EDGE_MARGIN - this.left) * this.scaleX - 0.5);
    return firstColumn <= (right + EDGE_MARGIN - this.left) * this.scaleX - 0.5;
  }

  /** The screen x of the edge before the first pixel whose ray lies at or beyond `screenX`. */
  edgeBefore(screenX: number): number {
    if (!Number.isFinite(screenX)) return screenX;
    const firstRay = (Math.ceil(screenX * SUBPIXELS - 0.5) - LATTICE_SLACK) / SUBPIXELS;
    return this.left + Math.ceil((firstRay - this.left) * this.scaleX - 0.5) / this.scaleX;
  }

  /** Tells the shaders each pixel's ray, for records that are measured from `origin`. */
  aim(uniforms: Uniforms, origin: Origin): void {
    const { scaleX, scaleY, left, top } = this;
    const { halfWidth, halfHeight } = origin.projection;
    const shiftX = (origin.screenX - left) * scaleX;
    uniforms.pixelOfScreen.value.set(scaleX, scaleY, shiftX, (origin.screenY - top) * scaleY);
    uniforms.screenOfV.value.set(halfHeight, (origin.x + origin.y) * halfHeight - origin.screenY);

    // The four lines of `Ray`, for every pixel at once.
    const x = left + 0.5 / scaleX;
    const y = top + 0.5 / scaleY;
    const u = (x / halfWidth - (origin.x - origin.y)) * LATTICE;
    const v = (y / halfHeight - (origin.x + origin.y)) * LATTICE;
    const { rasterGridSteps, rasterGridStarts, rasterArtSteps, rasterArtStarts } = uniforms;
    setSteps(
      rasterGridSteps.value,
      LATTICE / (halfWidth * scaleX),
      LATTICE / (halfHeight * scaleY),
    );
    setStarts(rasterGridStarts.value, u, v + 1.5);
    setSteps(rasterArtSteps.value, SUBPIXELS / scaleX, SUBPIXELS / scaleY);
    setStarts(
      rasterArtStarts.value,
      (x - origin.screenX) * SUBPIXELS,
      (y - origin.screenY) * SUBPIXELS,
    );
    rasterGridStarts.value.x += 0.5;
    rasterArtStarts.value.x += 0.5;
    rasterArtStarts.value.y += 0.5;
  }
}

function setSteps(target: Vector4, across: number, down: number): void {
  const x = Math.round(across);
  const y = Math.round(down);
  target.set(x, y, across - x, down - y);
}

function setStarts(target: Vector4, across: number, down: number): void {
  const x = Math.floor(across + LATTICE_SLACK);
  const y = Math.floor(down + LATTICE_SLACK);
  target.set(x, y, across + LATTICE_SLACK - x, down + LATTICE_SLACK - y);
}
