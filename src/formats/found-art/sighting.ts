/** Here a level is half a diamond high, so that a point (x, y, z) lies at u = x − y and v = x + y − z. */
import type { Box } from '../../math/shapes.js';
import { opposite, turnFootprint } from '../../math/turn.js';
import type { Outline } from './outline.js';

/** An outline, and how the grid lies on its picture. */
export interface Sighting {
  outline: Outline;
  /** The feet, in the picture's pixels. */
  x: number;
  y: number;
  halfWidth: number;
  halfHeight: number;
  /** The quarter turns of the view that it shows. */
  turn: number;
}

/** The outermost of a staircase of pixels lie this far outside the line that they follow. */
const STAIR = 0.3;

/**
 * The box on level 0 whose hexagon holds an outline, in its own view's grid. The lower edges give
 * its near sides, the width its far ones, and the upper edges its height.
 */
export function hullOf({ outline, x, y, halfWidth, halfHeight }: Sighting): Box {
  const { left, right, starts, ends } = outline;
  let [x1, y1, farX, farY] = [-Infinity, -Infinity, Infinity, Infinity];
  for (let column = 0; column < right - left; column++) {
    if (starts[column] < 0) continue;
    const u = (left + column + 0.5 - x) / halfWidth;
    const high = (starts[column] + STAIR - y) / halfHeight;
    const low = (ends[column] - STAIR - y) / halfHeight;
    x1 = Math.max(x1, (low + u) / 2);
    y1 = Math.max(y1, (low - u) / 2);
    farX = Math.min(farX, high + u);
    farY = Math.min(farY, high - u);
  }
  const thinnest = 1 / halfWidth;
  const x0 = Math.min((left - x) / halfWidth + y1, x1 - thinnest);
  const y0 = Math.min(x1 - (right - x) / halfWidth, y1 - thinnest);
  return { x0, y0, z0: 0, x1, y1, z1: Math.max(0, 2 * x0 - farX, 2 * y0 - farY) };
}

/** The box that holds a thing in all its views. Only four views tell the level that it stands on. */
export function hullOfViews(views: readonly Sighting[]): Box {
  const hulls = views.map(hullOf);
  const z0 = views.length === 4 ? groundOf(hulls) : 0;
  const boxes = hulls.map((hull, i) => turnFootprint(opposite(views[i].turn), raised(hull, z0)));
  const [x0, y0, x1, y1, z1] = (['x0', 'y0', 'x1', 'y1', 'z1'] as const).map((side) => {
    const values = boxes.map((box) => box[side]);
    return side.endsWith('0') ? Math.min(...values) : Math.max(...values);
  });
  return { x0, y0, z0, x1, y1, z1 };
}

/** The level at which four views' near sides enclose a footprint as wide as the widest view. */
export function groundOf(hulls: readonly Box[]): number {
  const widest = Math.max(...hulls.map(({ x0, y0, x1, y1 }) => x1 - x0 + y1 - y0));
  return widest / 2 - hulls.reduce((sum, { x1, y1 }) => sum + x1 + y1, 0) / hulls.length;
}

/** The box that has the same outline, and lies higher and nearer. */
export function raised({ x0, y0, z0, x1, y1, z1 }: Box, levels: number): Box {
  const nearer = levels / 2;
  return {
    x0: x0 + nearer,
    y0: y0 + nearer,
    z0: z0 + levels,
    x1: x1 + nearer,
    y1: y1 + nearer,
    z1: z1 + levels,
  };
}
