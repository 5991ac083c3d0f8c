import { SlopedTop } from '../../math/sloped-top.js';
import type { Point2 } from '../../math/shapes.js';
import type { Scene } from '../../scene/scene.js';

/** Where the corners of a cell lie, in the order of its `slope`. */
// prettier-ignore
export const CORNERS = [[0, 0], [1, 0], [1, 1], [0, 1]];

const top = new SlopedTop();

/** The levels of a grid cell's corners, or `null` for a hole. */
export function readCorners({ terrain }: Scene, x: number, y: number): number[] | null {
  const height = terrain.heights.get(x, y);
  if (height < 0) return null;
  if (terrain.slopedTop(x, y, top) === null) return [height, height, height, height];
  return [height + top.a, height + top.b, height + top.c, height + top.d];
}

export function writeCorners({ terrain }: Scene, cell: Point2, [a, b, c, d]: number[]): void {
  const height = Math.min(a, b, c, d);
  const slope = [a - height, b - height, c - height, d - height] as const;
  terrain.set(cell.x, cell.y, { height, slope, ramp: null });
}
