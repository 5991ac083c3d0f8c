import type { Edges } from '../math/shapes.js';

/** Where a frame lies on screen: texel corner (i, j) lands on origin + i·across + j·down. */
export class Placement {
  originX = 0;
  originY = 0;
  acrossX = 1;
  acrossY = 0;
  downX = 0;
  downY = 1;

  /** Grows `edges` to hold a rectangle of texels. */
  include(edges: Edges, i: number, j: number, width: number, height: number): void {
    const x = this.originX + i * this.acrossX + j * this.downX;
    const y = this.originY + i * this.acrossY + j * this.downY;
    const acrossX = width * this.acrossX;
    const acrossY = width * this.acrossY;
    const downX = height * this.downX;
    const downY = height * this.downY;
    edges.left = Math.min(edges.left, x + Math.min(0, acrossX) + Math.min(0, downX));
    edges.right = Math.max(edges.right, x + Math.max(0, acrossX) + Math.max(0, downX));
    edges.top = Math.min(edges.top, y + Math.min(0, acrossY) + Math.min(0, downY));
    edges.bottom = Math.max(edges.bottom, y + Math.max(0, acrossY) + Math.max(0, downY));
  }

  /** Scales it about a screen point. */
  enlarge(factor: number, x: number, y: number): void {
    this.originX = x + (this.originX - x) * factor;
    this.originY = y + (this.originY - y) * factor;
    this.acrossX *= factor;
    this.acrossY *= factor;
    this.downX *= factor;
    this.downY *= factor;
  }
}
