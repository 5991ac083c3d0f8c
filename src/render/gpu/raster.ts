import { Vector2, Vector3, Vector4 } from 'three';
import { emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { LATTICE, SUBPIXELS } from '../../geometry/surface/piece.js';
import { LATTICE_SLACK } from '../../geometry/surface/ray.js';
import type { Origin } from './origin.js';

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
  /** The part of the framebuffer that is drawn: x, y, width and height. */
  readonly viewport = new Vector4(0, 0, 1, 1);
  /** A canvas counts its rows from the bottom. Our own targets keep the screen's order. */
  bottomUp = false;

  /** shaders/prelude.glsl and shaders/piece.vert.glsl say what each means. */
  readonly uniforms = {
    rayStartWhole: { value: new Vector4() },
    rayStartPart: { value: new Vector4() },
    rayStepWhole: { value: new Vector4() },
    rayStepPart: { value: new Vector4() },
    cameraDepth: { value: new Vector3() },
    greyOfDepth: { value: new Vector2() },
    pixelOfScreen: { value: new Vector4() },
    clipOfPixel: { value: new Vector4() },
    pixelCount: { value: new Vector2() },
    screenOfV: { value: new Vector2() },
  };

  private readonly ownArea = emptyEdges();

  /** Whatever touches this may show. */
  get area(): Edges {
    return this.grownArea(0, this.ownArea);
  }

  /** The same for a raster that reaches some pixels further on each side. */
  grownArea(pixels: number, area: Edges): Edges {
    area.left = this.left - pixels / this.scaleX - EDGE_MARGIN;
    area.top = this.top - pixels / this.scaleY - EDGE_MARGIN;
    area.right = this.left + (this.viewport.z + pixels) / this.scaleX + EDGE_MARGIN;
    area.bottom = this.top + (this.viewport.w + pixels) / this.scaleY + EDGE_MARGIN;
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

  /** Brings the uniforms up to date, for records that are measured from `origin`. */
  aim(origin: Origin): void {
    const { uniforms, scaleX, scaleY, left, top } = this;
    const { z: width, w: height } = this.viewport;
    const { halfWidth, halfHeight } = origin.projection;
    const down = this.bottomUp ? -1 : 1;
    uniforms.clipOfPixel.value.set(2 / width, (2 * down) / height, -1, -down);
    uniforms.pixelCount.value.set(width, height);
    const shiftX = (origin.screenX - left) * scaleX;
    uniforms.pixelOfScreen.value.set(scaleX, scaleY, shiftX, (origin.screenY - top) * scaleY);
    uniforms.screenOfV.value.set(halfHeight, (origin.x + origin.y) * halfHeight - origin.screenY);

    // The four lines of `Ray`, for every pixel at once.
    const firstX = left + 0.5 / scaleX;
    const firstY = top + 0.5 / scaleY;
    const u = (firstX / halfWidth - (origin.x - origin.y)) * LATTICE;
    const v = (firstY / halfHeight - (origin.x + origin.y)) * LATTICE;
    this.aimLine(0, u, LATTICE / (halfWidth * scaleX), 0.5);
    this.aimLine(1, v + 1.5, LATTICE / (halfHeight * scaleY), 0);
    this.aimLine(2, (firstX - origin.screenX) * SUBPIXELS, SUBPIXELS / scaleX, 0.5);
    this.aimLine(3, (firstY - origin.screenY) * SUBPIXELS, SUBPIXELS / scaleY, 0.5);
  }

  private aimLine(line: number, first: number, step: number, nudge: number): void {
    const { rayStartWhole, rayStartPart, rayStepWhole, rayStepPart } = this.uniforms;
    const start = first + LATTICE_SLACK;
    const wholeStep = Math.round(step);
    rayStartWhole.value.setComponent(line, Math.floor(start) + nudge);
    rayStartPart.value.setComponent(line, start - Math.floor(start));
    rayStepWhole.value.setComponent(line, wholeStep);
    rayStepPart.value.setComponent(line, step - wholeStep);
  }
}
