import { texelOffset } from '../scene/art/stamp.js';
import type { DepthMap, Stamp } from '../scene/art/stamp.js';
import type { Box } from '../math/shapes.js';
import { stepsOfTexel } from '../geometry/surface/depth-map.js';
import { LATTICE } from '../geometry/surface/piece.js';
import type { TrueSpace } from './true-space.js';

// A depth map shows only a front. Its art casts as a relief: a shell between these two depths behind
// that front, as x + y. The first keeps the steps of its own texels from shadowing it.
export const RELIEF_FRONT = 0.15;
export const RELIEF_BACK = 0.9;
/** A ray is tested against it every so many art pixels, in at most so many steps. */
export const RELIEF_PIXELS = 2;
export const RELIEF_STEPS = 128;

/** Depth-mapped art, as it is placed about its feet. */
interface Placed {
  stamp: Stamp | null;
  toFeetX: number;
  toFeetY: number;
  texelXX: number;
  texelXY: number;
  texelYX: number;
  texelYY: number;
  mapScale: number;
}

/** How far before its feet a texel lies, as x + y. */
export function nearnessAt(map: DepthMap, texel: number, scale: number): number {
  return (stepsOfTexel(map, texel) * scale) / LATTICE;
}

const known = new WeakMap<Stamp, { placed: Placed; bounds: Box }[]>();
/** How many ways of placing one stamp are remembered. */
const MOST_KNOWN = 8;
/** A placement that differs by less than a pixel shares its bounds, which leave room for that. */
const SLACK_PIXELS = 1;

/** The box around a relief, from its feet. */
export function boundsOfRelief(placed: Placed, space: TrueSpace): Box {
  const stamp = placed.stamp as Stamp;
  if (!known.has(stamp)) known.set(stamp, []);
  const list = known.get(stamp) ?? [];
  for (let i = 0; i < list.length; i++) if (isAlike(list[i].placed, placed)) return list[i].bounds;
  if (list.length === MOST_KNOWN) list.shift();
  const rounded = {
    ...placed,
    toFeetX: Math.round(placed.toFeetX),
    toFeetY: Math.round(placed.toFeetY),
  };
  list.push({ placed: rounded, bounds: measure(rounded, stamp, space) });
  return list[list.length - 1].bounds;
}

function isAlike(a: Placed, b: Placed): boolean {
  if (a.toFeetX !== Math.round(b.toFeetX) || a.toFeetY !== Math.round(b.toFeetY)) return false;
  if (a.texelXX !== b.texelXX || a.texelXY !== b.texelXY || a.mapScale !== b.mapScale) return false;
  return a.texelYX === b.texelYX && a.texelYY === b.texelYY;
}

function measure(placed: Placed, stamp: Stamp, { projection, level }: TrueSpace): Box {
  const { texelXX, texelXY, texelYX, texelYY } = placed;
  const { halfWidth, halfHeight, rise } = projection;
  const determinant = texelXX * texelYY - texelXY * texelYX;
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  const include = (axis: number, front: number, back: number): void => {
    high[axis] = Math.max(high[axis], front);
    low[axis] = Math.min(low[axis], back);
  };
  for (let y = 0.5; y < stamp.height; y++) {
    for (let x = 0.5; x < stamp.width; x++) {
      const texel = texelOffset(stamp, x - 0.5, y - 0.5);
      if (stamp.pixels.data[texel + 3] < 128) continue;
      const u = ((texelYY * x - texelXY * y) / determinant - placed.toFeetX) / halfWidth;
      const v = ((texelXX * y - texelYX * x) / determinant - placed.toFeetY) / halfHeight;
      const front = nearnessAt(stamp.depth as DepthMap, texel, placed.mapScale);
      const back = front - RELIEF_BACK;
      include(0, (front + u) / 2, (back + u) / 2);
      include(1, (front - u) / 2, (back - u) / 2);
      include(2, ((front - v) / rise) * level, ((back - v) / rise) * level);
    }
  }
  const slack = (SLACK_PIXELS + Math.abs(determinant) ** -0.5) / halfWidth;
  const [x0, y0, z0] = low.map((side) => side - slack);
  const [x1, y1, z1] = high.map((side) => side + slack);
  return { x0, y0, z0, x1, y1, z1 };
}
