import { NOISE, type SortNode, type TileSize } from './sort-node.js';

/**
 * Finds the range of screen x over which two silhouettes overlap strictly. Both are convex, so it is one range.
 *
 * With `u` and `v` the screen point in half tiles, a box's hexagon bounds `u = x − y`,
 * `p = x − z·lift = (v + u)/2` and `q = y − z·lift = (v − u)/2`, and a rectangle bounds `u` and `v`.
 */
export class Overlap {
  /** The range found by the last successful test, in art pixels. */
  left = 0.5;
  right = 0.5;
  /** How many cells along both x and y look like one level of z. */
  lift = 0.5;
  private halfWidth = 0.5;
  private halfHeight = 0.5;

  setProjection({ tileWidth, tileHeight, unitZ }: TileSize): void {
    this.halfWidth = tileWidth / 2;
    this.halfHeight = tileHeight / 2;
    this.lift = unitZ / tileHeight;
  }

  /** Tests what is drawn: a plain box's hexagon, and the whole bounds of art. */
  ofDrawn(a: SortNode, b: SortNode): boolean {
    return this.test(a, a.stamp === null, b, b.stamp === null);
  }

  /** Tests the part of what is drawn that lies within both boxes' hexagons. */
  ofBoxes(a: SortNode, b: SortNode): boolean {
    return this.test(a, true, b, true);
  }

  private test(a: SortNode, hexagonA: boolean, b: SortNode, hexagonB: boolean): boolean {
    let left = Math.max(a.left, b.left);
    let right = Math.min(a.right, b.right);
    if (hexagonA || hexagonB) {
      const { lift, halfWidth, halfHeight } = this;
      // Where only one has a hexagon, meeting it with itself changes nothing.
      const c = hexagonA ? a : b;
      const d = hexagonB ? b : a;
      const p0 = Math.max(c.x0 - c.z1 * lift, d.x0 - d.z1 * lift);
      const p1 = Math.min(c.x1 - c.z0 * lift, d.x1 - d.z0 * lift);
      const q0 = Math.max(c.y0 - c.z1 * lift, d.y0 - d.z1 * lift);
      const q1 = Math.min(c.y1 - c.z0 * lift, d.y1 - d.z0 * lift);
      if (p1 - p0 <= NOISE || q1 - q0 <= NOISE) return false;
      const v0 = Math.max(a.top, b.top) / halfHeight;
      const v1 = Math.min(a.bottom, b.bottom) / halfHeight;
      const u0 = Math.max(c.x0 - c.y1, d.x0 - d.y1, p0 - q1, 2 * p0 - v1, v0 - 2 * q1);
      const u1 = Math.min(c.x1 - c.y0, d.x1 - d.y0, p1 - q0, 2 * p1 - v0, v1 - 2 * q0);
      left = Math.max(left, u0 * halfWidth);
      right = Math.min(right, u1 * halfWidth);
    }
    this.left = left;
    this.right = right;
    return right - left > 4 * NOISE;
  }
}
