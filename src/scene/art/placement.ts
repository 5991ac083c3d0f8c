import type { Projection } from '../../math/projection.js';
import type { Edges } from '../../math/shapes.js';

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

  copy(other: Placement): this {
    this.originX = other.originX;
    this.originY = other.originY;
    this.acrossX = other.acrossX;
    this.acrossY = other.acrossY;
    this.downX = other.downX;
    this.downY = other.downY;
    return this;
  }

  equals(other: Placement): boolean {
    const drift = Math.abs(this.originX - other.originX) + Math.abs(this.originY - other.originY);
    const sameAcross = this.acrossX === other.acrossX && this.acrossY === other.acrossY;
    return drift < 1e-6 && sameAcross && this.downX === other.downX && this.downY === other.downY;
  }

  /** Mirrors it from left to right, about screen x = 0. */
  mirror(): void {
    this.originX = 0 - this.originX;
    this.acrossX = 0 - this.acrossX;
    this.downX = 0 - this.downX;
  }

  /** Turns it clockwise about the screen point (0, 0), as a picture that lies on the ground. */
  turnOnGround(turns: number, { tileWidth, tileHeight }: Projection): this {
    const ratio = tileWidth / tileHeight;
    for (let i = 0; i < turns; i++) {
      const { originX, acrossX, downX } = this;
      this.originX = 0 - this.originY * ratio;
      this.acrossX = 0 - this.acrossY * ratio;
      this.downX = 0 - this.downY * ratio;
      this.originY = originX / ratio;
      this.acrossY = acrossX / ratio;
      this.downY = downX / ratio;
    }
    return this;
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
