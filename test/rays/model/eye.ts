import type { Line, Vector } from './solids.js';

/** A point after so many quarter turns about the grid's origin, each (x, y) → (−y, x). */
export function turned([x, y, z = 0]: number[], quarters: number): Vector {
  return quarters % 4 === 0 ? [x, y, z] : turned([-y, x, z], quarters - 1);
}

/** How the grid is seen: docs/coordinates.md and docs/turns.md. */
export class Eye {
  constructor(
    readonly tiles: { tileWidth: number; tileHeight: number; unitZ: number },
    readonly turn = 0,
  ) {}

  screenOf(point: number[]): [number, number] {
    const { tileWidth, tileHeight, unitZ } = this.tiles;
    const [x, y, z] = turned(point, this.turn);
    return [((x - y) * tileWidth) / 2, ((x + y) * tileHeight) / 2 - z * unitZ];
  }

  /** The larger is the nearer to the viewer. */
  nearnessOf(point: number[]): number {
    const [x, y] = turned(point, this.turn);
    return x + y;
  }

  /** The grid points that a screen point shows. Its `t` is their nearness. */
  rayAt(sx: number, sy: number): Line {
    const { tileWidth, tileHeight, unitZ } = this.tiles;
    const across = sx / tileWidth;
    return {
      start: turned([across, -across, -sy / unitZ], 4 - this.turn),
      step: turned([0.5, 0.5, tileHeight / 2 / unitZ], 4 - this.turn),
    };
  }

  /** A step across the screen, after the level ground that it lies on is turned. */
  turnedOnGround([right, down]: number[], quarters: number): number[] {
    const { tileWidth, tileHeight } = this.tiles;
    const [across, along] = [right / tileWidth, down / tileHeight];
    const [x, y] = turned([along + across, along - across], quarters);
    return [((x - y) * tileWidth) / 2, ((x + y) * tileHeight) / 2];
  }
}
