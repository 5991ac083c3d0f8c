import type { Point3 } from '../../math/shapes.js';
import type { SlopedTop } from '../../math/sloped-top.js';
import { NOISE } from './block.js';
import type { Block } from './block.js';

/** The side of a block that a ray enters, in grid axes. `inside` when the ray starts there. */
type RayFace = 'top' | 'bottom' | '+x' | '-x' | '+y' | '-y' | 'inside';

/** A flat thing is this thick under its top, so that a ray can pass through it. */
const SKIN = 2 ** -16;

/** A straight line, and the stretch of it that lies in the last block tested. */
export class Segment {
  dx = 0;
  dy = 0;
  dz = 0;
  entry = 0;
  face: RayFace = 'inside';
  private exit = 1;
  /** A stretch shorter than this only touches. */
  private graze = 0;

  constructor(readonly start: Point3) {}

  endAt(x: number, y: number, z: number): this {
    this.dx = x - this.start.x;
    this.dy = y - this.start.y;
    this.dz = z - this.start.z;
    this.graze = NOISE / Math.max(1, Math.abs(this.dx), Math.abs(this.dy), Math.abs(this.dz));
    return this;
  }

  enters(block: Block): boolean {
    const { slope } = block;
    if (slope === null || slope.fold >= 0) return this.entersUnder(block, 0, slope?.fold ? 1 : 0);
    // What lies under a valley is not convex, but what lies under each of its planes is.
    const first = this.entersUnder(block, 0, 0) ? this.entry : Infinity;
    if (this.entersUnder(block, 1, 1) && this.entry <= first) return true;
    return first < Infinity && this.entersUnder(block, 0, 0);
  }

  /** Whether it enters the part of a block that is under the planes of two facets. */
  private entersUnder(block: Block, facet: number, other: number): boolean {
    const { start, dx, dy, dz } = this;
    const { x0, y0, z0, x1, y1, z1, slope } = block;
    this.entry = 0;
    this.exit = 1;
    this.face = 'inside';
    // Low sides belong to the box, so that a ray along the seam of two boxes meets one of them.
    this.clip(x0 - start.x, -dx, '-x', NOISE);
    this.clip(start.x - x1, dx, '+x', -NOISE);
    this.clip(y0 - start.y, -dy, '-y', NOISE);
    this.clip(start.y - y1, dy, '+y', -NOISE);
    this.clip(Math.min(z0, z1 - SKIN) - start.z, -dz, 'bottom', NOISE);
    if (slope === null) this.clip(start.z - z1 - block.wall, dz, 'top', -NOISE);
    else {
      this.clipUnder(slope, facet);
      if (other !== facet) this.clipUnder(slope, other);
    }
    return this.exit - this.entry > this.graze;
  }

  private clipUnder(slope: SlopedTop, facet: number): void {
    const { start, dx, dy, dz } = this;
    const rate = dz - slope.slopeX(facet) * dx - slope.slopeY(facet) * dy;
    this.clip(start.z - slope.planeAt(facet, start.x, start.y), rate, 'top', -NOISE);
  }

  /** Keeps the stretch on which `outside + t * rate` is negative: the inner side of one face. */
  private clip(outside: number, rate: number, face: RayFace, slack: number): void {
    if (Math.abs(rate) < NOISE) {
      if (outside > slack) this.exit = -1;
    } else if (rate > 0) {
      this.exit = Math.min(this.exit, -outside / rate);
    } else if (-outside / rate >= this.entry) {
      this.entry = -outside / rate + 0;
      this.face = face;
    }
  }
}
