import type { Line } from './solids.js';

/** How the grid is seen: docs/coordinates.md. */
export class Eye {
  constructor(readonly tiles: { tileWidth: number; tileHeight: number; unitZ: number }) {}

  screenOf([x, y, z]: number[]): [number, number] {
    const { tileWidth, tileHeight, unitZ } = this.tiles;
    return [((x - y) * tileWidth) / 2, ((x + y) * tileHeight) / 2 - z * unitZ];
  }

  /** The larger is the nearer to the viewer. */
  nearnessOf([x, y]: number[]): number {
    return x + y;
  }

  /** The grid points that a screen point shows. Its `t` is their nearness. */
  rayAt(sx: number, sy: number): Line {
    const { tileWidth, tileHeight, unitZ } = this.tiles;
    const across = sx / tileWidth;
    return { start: [across, -across, -sy / unitZ], step: [0.5, 0.5, tileHeight / 2 / unitZ] };
  }
}
