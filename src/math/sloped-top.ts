import type { Box, Footprint, RampDirection } from './shapes.js';
import type { Corners, Plane } from './slope.js';

/** The corners that each ramp raises. */
const RAISED: Record<RampDirection, Corners> = {
  '+x': [0, 1, 1, 0],
  '-x': [1, 0, 0, 1],
  '+y': [0, 0, 1, 1],
  '-y': [1, 1, 0, 0],
};

/**
 * A top that is not level: two triangles, or facets, over a footprint. A ramp is one whose facets
 * lie in one plane. Facet 0 has the edge from corner `a` to `b`, and facet 1 that from `c` to `d`.
 */
export class SlopedTop implements Footprint {
  x0 = 0;
  y0 = 0;
  x1 = 1;
  y1 = 1;
  /** The level that the corners rise from. */
  low = 0;
  a = 0;
  b = 0;
  c = 0;
  d = 0;

  set(
    { x0, y0, x1, y1 }: Footprint,
    low: number,
    a: number,
    b: number,
    c: number,
    d: number,
  ): this {
    this.x0 = x0;
    this.y0 = y0;
    this.x1 = x1;
    this.y1 = y1;
    this.low = low;
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    return this;
  }

  /** A ramp that rises from `low` to the top of a box. */
  setRamp(box: Box, direction: RampDirection, low: number = box.z0): this {
    const raised = RAISED[direction];
    const rise = box.z1 - low;
    return this.set(
      box,
      low,
      raised[0] * rise,
      raised[1] * rise,
      raised[2] * rise,
      raised[3] * rise,
    );
  }

  copy(other: SlopedTop): this {
    return this.set(other, other.low, other.a, other.b, other.c, other.d);
  }

  get high(): number {
    return this.low + Math.max(this.a, this.b, this.c, this.d);
  }

  /** Whether the facets meet on the diagonal from `b` to `d`, and not that from `a` to `c`. */
  get isCrossed(): boolean {
    return Math.abs(this.b - this.d) < Math.abs(this.a - this.c);
  }

  /**
   * Above 0 for a ridge, where the top is the lower of the facets' planes; below 0 for a valley,
   * where it is the higher; and 0 where they are one plane.
   */
  get fold(): number {
    const twist = this.a - this.b + (this.c - this.d);
    return this.isCrossed ? 0 - twist : twist;
  }

  /** Levels that a facet rises in one cell along x. */
  slopeX(facet: number): number {
    return this.riseX(facet) / (this.x1 - this.x0);
  }

  slopeY(facet: number): number {
    return this.riseY(facet) / (this.y1 - this.y0);
  }

  /** The facet over a point. */
  facetAt(x: number, y: number): number {
    const s = (x - this.x0) / (this.x1 - this.x0);
    const t = (y - this.y0) / (this.y1 - this.y0);
    return Number(this.isCrossed ? s + t > 1 : t > s);
  }

  /** The height of a facet's plane, which goes on past the footprint. */
  planeAt(facet: number, x: number, y: number): number {
    const s = (x - this.x0) / (this.x1 - this.x0);
    const t = (y - this.y0) / (this.y1 - this.y0);
    const alongY = this.riseY(facet) * (facet === 0 ? t : t - 1);
    return this.low + ((facet === 0 ? this.edgeAB(s) : this.edgeDC(s)) + alongY);
  }

  writePlane(facet: number, target: Plane): void {
    target.slopeX = this.slopeX(facet);
    target.slopeY = this.slopeY(facet);
    target.planeZ = this.planeAt(facet, 0, 0);
  }

  /** The height of the top, at the point of its footprint nearest to (x, y). */
  heightAt(x: number, y: number): number {
    const withinX = Math.min(Math.max(x, this.x0), this.x1);
    const withinY = Math.min(Math.max(y, this.y0), this.y1);
    return this.planeAt(this.facetAt(withinX, withinY), withinX, withinY);
  }

  private edgeAB(s: number): number {
    return this.a + (this.b - this.a) * s;
  }

  private edgeDC(s: number): number {
    return this.d + (this.c - this.d) * s;
  }

  private riseX(facet: number): number {
    return facet === 0 ? this.b - this.a : this.c - this.d;
  }

  private riseY(facet: number): number {
    return (facet === 0) === this.isCrossed ? this.d - this.a : this.c - this.b;
  }
}
