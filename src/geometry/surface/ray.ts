import type { Projection } from '../../math/projection.js';
import { LATTICE, SUBPIXELS } from './piece.js';
import type { Sampling } from './sampling.js';

/** Keeps a value that belongs on a lattice line from falling short of it, in lattice steps. */
export const LATTICE_SLACK = 1 / 256;

/**
 * The ray through a screen point. It is moved a hair down and to the right, onto a spot of the
 * lattice where it cannot graze an edge, so that every pixel has one owner on the CPU and the GPU.
 */
export class Ray {
  /** x − y, the same all along the ray. */
  u = 0;
  /** x + y where the ray meets level 0. */
  v = 0;
  screenX = 0;
  screenY = 0;
  /** That of the picture whose pixel it is. With `null` it meets the nearest texel. */
  sampling: Sampling | null = null;
  /** The moment at which it meets dashes. With `null` it meets their gaps too. */
  time: number | null = null;
  readonly projection: Projection;

  constructor(projection: Projection) {
    this.projection = projection;
  }

  aim(screenX: number, screenY: number): this {
    this.aimAcross(screenX);
    this.aimDown(screenY);
    return this;
  }

  aimAcross(screenX: number): void {
    const steps = (screenX * LATTICE) / this.projection.halfWidth;
    this.u = (Math.floor(steps + LATTICE_SLACK) + 0.5) / LATTICE;
    this.screenX = (Math.floor(screenX * SUBPIXELS + LATTICE_SLACK) + 0.5) / SUBPIXELS;
  }

  aimDown(screenY: number): void {
    const steps = (screenY * LATTICE) / this.projection.halfHeight;
    this.v = Math.floor(steps + 1.5 + LATTICE_SLACK) / LATTICE;
    this.screenY = (Math.floor(screenY * SUBPIXELS + LATTICE_SLACK) + 0.5) / SUBPIXELS;
  }
}
