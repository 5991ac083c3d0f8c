import type { Projection } from '../../math/projection.js';
import type { Edges } from '../../math/shapes.js';
import { LATTICE } from './piece.js';

/**
 * Six measures of the point at nearness `d` on the ray (u, v): u, v, d + u, d − u, d − v and d. The
 * third to fifth are the grid's 2x, 2y and z·rise. From `X` on, each grows toward the viewer.
 */
export const [U, V, X, Y, Z, D, AXES] = [0, 1, 2, 3, 4, 5, 6];

/** A ray lies a hair from its screen point, in steps of the lattice and in pixels. */
const RAY_STEPS = 2 / LATTICE;
const RAY_PIXELS = 1 / 16;

/** The points whose six measures each lie within a closed range. */
export class Volume {
  readonly low = new Float64Array(AXES);
  readonly high = new Float64Array(AXES);

  /** Becomes all that the rays through a screen rectangle pass. */
  behind({ left, top, right, bottom }: Edges, { halfWidth, halfHeight }: Projection): this {
    const { low, high } = this;
    low[X] = low[Y] = low[Z] = low[D] = -Infinity;
    high[X] = high[Y] = high[Z] = high[D] = Infinity;
    low[U] = (left - RAY_PIXELS) / halfWidth - RAY_STEPS;
    high[U] = (right + RAY_PIXELS) / halfWidth + RAY_STEPS;
    low[V] = (top - RAY_PIXELS) / halfHeight - RAY_STEPS;
    high[V] = (bottom + RAY_PIXELS) / halfHeight + RAY_STEPS;
    return this;
  }

  /** The screen rectangle that holds it. */
  toEdges({ halfWidth, halfHeight }: Projection, edges: Edges): Edges {
    edges.left = (this.low[U] - RAY_STEPS) * halfWidth - RAY_PIXELS;
    edges.right = (this.high[U] + RAY_STEPS) * halfWidth + RAY_PIXELS;
    edges.top = (this.low[V] - RAY_STEPS) * halfHeight - RAY_PIXELS;
    edges.bottom = (this.high[V] + RAY_STEPS) * halfHeight + RAY_PIXELS;
    return edges;
  }

  clear(): void {
    for (let axis = 0; axis < AXES; axis++) {
      this.low[axis] = Infinity;
      this.high[axis] = -Infinity;
    }
  }

  copy({ low, high }: Volume): this {
    for (let axis = 0; axis < AXES; axis++) {
      this.low[axis] = low[axis];
      this.high[axis] = high[axis];
    }
    return this;
  }

  limit(axis: number, least: number, most = Infinity): this {
    if (least > this.low[axis]) this.low[axis] = least;
    if (most < this.high[axis]) this.high[axis] = most;
    return this;
  }

  intersect({ low, high }: Volume): this {
    for (let axis = 0; axis < AXES; axis++) this.limit(axis, low[axis], high[axis]);
    return this;
  }

  include({ low, high }: Volume): this {
    for (let axis = 0; axis < AXES; axis++) {
      this.low[axis] = Math.min(this.low[axis], low[axis]);
      this.high[axis] = Math.max(this.high[axis], high[axis]);
    }
    return this;
  }

  /** Narrows each range to what the others allow, and loses no point. Returns whether any may be left. */
  tighten(): boolean {
    const { low, high } = this;
    this.limit(U, (low[X] - high[Y]) / 2, (high[X] - low[Y]) / 2);
    this.limit(D, (low[X] + low[Y]) / 2, (high[X] + high[Y]) / 2);
    this.limit(D, low[X] - high[U], high[X] - low[U]);
    this.limit(D, low[Y] + low[U], high[Y] + high[U]);
    this.limit(D, low[Z] + low[V], high[Z] + high[V]);
    this.limit(U, low[X] - high[D], high[X] - low[D]);
    this.limit(U, low[D] - high[Y], high[D] - low[Y]);
    this.limit(V, low[D] - high[Z], high[D] - low[Z]);
    this.limit(X, low[D] + low[U], high[D] + high[U]);
    this.limit(X, 2 * low[D] - high[Y], 2 * high[D] - low[Y]);
    this.limit(Y, low[D] - high[U], high[D] - low[U]);
    this.limit(Y, 2 * low[D] - high[X], 2 * high[D] - low[X]);
    this.limit(Z, low[D] - high[V], high[D] - low[V]);
    for (let axis = 0; axis < AXES; axis++) if (low[axis] > high[axis]) return false;
    return true;
  }

  /** If not, they surely share no point. */
  mayTouch({ low, high }: Volume): boolean {
    for (let axis = D; axis >= 0; axis--) {
      if (this.low[axis] > high[axis] || low[axis] > this.high[axis]) return false;
    }
    return true;
  }

  /** Whether the nearness `d` on a ray is within it. shaders/cut.frag.glsl is its twin. */
  holds(u: number, v: number, d: number): boolean {
    const { low, high } = this;
    const isWithinGrid = d + u >= low[X] && d + u <= high[X] && d - u >= low[Y] && d - u <= high[Y];
    return isWithinGrid && d - v >= low[Z] && d - v <= high[Z] && d >= low[D] && d <= high[D];
  }

  /** The measure from `X` on that is the same all over it, or -1 if it is no such plane. */
  get flatAxis(): number {
    for (let axis = X; axis < AXES; axis++) if (this.low[axis] === this.high[axis]) return axis;
    return -1;
  }
}

/** Reusable volumes. Only the first `count` are meant. */
export class VolumeList {
  readonly items: Volume[] = [];
  count = 0;

  /** The volume after the last, as a copy of another. `keep` adds it to the list. */
  draft(from: Volume): Volume {
    return (this.items[this.count] ??= new Volume()).copy(from);
  }

  /** Returns false, and leaves the list as it is, if the draft is empty. */
  keep(): boolean {
    const holdsAny = this.items[this.count].tighten();
    if (holdsAny) this.count++;
    return holdsAny;
  }
}
