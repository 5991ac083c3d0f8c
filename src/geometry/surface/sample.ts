import type { Stamp } from '../../scene/art/stamp.js';
import { stepsAtPoint } from './depth-map.js';
import { filterTexel } from './filter.js';
import { CARD, CLIPPED, DEPTH_MAP, LATTICE, NO_SIDES, NO_TOP, ON_RAMP, RAMP } from './piece.js';
import { FAR_HALF, FEATHERED, HALVES, LEFT_HALF, RIGHT_HALF } from './piece.js';
import { RIM, SHADE_BIT, SHADED, snap } from './piece.js';
import type { Piece } from './piece.js';
import { isInPolygon } from './polygon.js';
import type { Ray } from './ray.js';
import { Slope } from './slope.js';
import { nearnessAmong } from './wall-chain.js';

/** The smallest difference between two depths. */
export const DEPTH_STEP = 0.5 / LATTICE;
/** How far above the floor art below the feet lies. */
export const FLOOR_LIFT = 1 / 256;
/** How far below level 0 the ground band hides things, so that it loses every tie. */
export const GROUND_SINK = 1 / 256;
/** The width of a plain box's outline, in art pixels. */
export const RIM_PIXELS = 1.5;

/** Simple slopes often land exactly between two steps, where 32 and 64 bits must round alike. */
const SLOPE_ROUNDING = 0.5137;

/** The halves of a cell overlap by this much, so that rounding opens no gap between them. */
const HALF_OVERLAP = 1 / 64 / LATTICE;

const SHADES = { top: 1, '+y': 13 / 16, '+x': 5 / 8 };

/** What a piece shows along one ray. */
export class Sample {
  /** Nearness, as x + y: the larger is in front. Equal depths are a tie. */
  depth = 0;
  /** In the turned grid. */
  face: 'top' | '+x' | '+y' = 'top';
  /** The ray misses the box, and meets only art that overhangs it. */
  overhang = false;
  /** Where the texel lies in the stamp's pixels, and in its maps. */
  texel = 0;
  /** Where the ray meets the stamp, in texels. */
  artX = 0;
  artY = 0;
  /** Premultiplied, from 0 to 255, not rounded. It is solid when `alpha` is exactly 255. */
  red = 0;
  green = 0;
  blue = 0;
  alpha = 0;
}

const slope = new Slope();
const texel = new Uint8Array(4);

/**
 * Whether a piece shows anything along a ray, and what. shaders/piece.frag.glsl is its twin, step
 * for step: change both together.
 */
export function samplePiece(piece: Piece, ray: Ray, sample: Sample): boolean {
  if (piece.stamp !== null && !sampleArt(piece, ray, sample)) return false;
  if (piece.polygon !== null && !isInPolygon(piece.polygon, ray.u, ray.v, ray.time)) return false;
  if (!sampleBox(piece, ray, sample)) return false;
  const { flags, stamp, color, opacity } = piece;
  if (stamp === null) {
    sample.red = (color >> 16) * opacity;
    sample.green = ((color >> 8) & 255) * opacity;
    sample.blue = (color & 255) * opacity;
    sample.alpha = 255 * opacity;
  }
  if (flags & SHADED) {
    const isSlope = flags & RAMP && (stamp !== null || sample.face === 'top');
    const shade = isSlope ? ((flags >> SHADE_BIT) & 255) / 128 : SHADES[sample.face];
    sample.red = shaded(sample.red, shade, sample.alpha, opacity);
    sample.green = shaded(sample.green, shade, sample.alpha, opacity);
    sample.blue = shaded(sample.blue, shade, sample.alpha, opacity);
  }
  return true;
}

function shaded(value: number, shade: number, alpha: number, opacity: number): number {
  return Math.min(Math.round(Math.round(value / opacity) * shade) * opacity, alpha);
}

function sampleArt(piece: Piece, ray: Ray, sample: Sample): boolean {
  const { stamp, color, opacity } = piece;
  if (stamp === null) return false;
  const { fround, floor, round } = Math;
  const dx = ray.screenX - piece.originX;
  const dy = ray.screenY - piece.originY;
  sample.artX = fround(fround(piece.texelXX * dx) + fround(piece.texelXY * dy));
  sample.artY = fround(fround(piece.texelYX * dx) + fround(piece.texelYY * dy));
  const x = floor(sample.artX);
  const y = floor(sample.artY);
  if (x < 0 || y < 0 || x >= stamp.width || y >= stamp.height) return false;
  const { data, width } = stamp.pixels;
  const at = ((stamp.y + y) * width + stamp.x + x) * 4;
  if (data[at + 3] === 0 && !(piece.flags & FEATHERED)) return false;
  for (let i = 0; i < 3; i++) texel[i] = round((data[at + i] * data[at + 3]) / 255);
  texel[3] = data[at + 3];
  if (ray.sampling !== null) filterTexel(piece, ray, ray.sampling, texel);
  if (texel[3] === 0) return false;
  sample.red = ((texel[0] * (color >> 16)) / 255) * opacity;
  sample.green = ((texel[1] * ((color >> 8) & 255)) / 255) * opacity;
  sample.blue = ((texel[2] * (color & 255)) / 255) * opacity;
  sample.alpha = texel[3] * opacity;
  sample.texel = at;
  return true;
}

function sampleBox(piece: Piece, ray: Ray, sample: Sample): boolean {
  const { flags } = piece;
  const { rise, halfHeight } = ray.projection;
  // Art wider than its box takes the depth of the nearest edge.
  const u = Math.min(Math.max(ray.u, piece.x0 - piece.y1), piece.x1 - piece.y0);
  const sideX = 2 * piece.x1 - u;
  const sideY = 2 * piece.y1 + u;
  const side = Math.min(sideX, sideY);
  const rear = Math.max(2 * piece.x0 - u, 2 * piece.y0 + u);
  const floor = ray.v + snap(piece.z0 * rise);
  let top = ray.v + snap(piece.z1 * rise);
  let back = Math.max(rear, floor);
  let slopeBelow = -Infinity;
  const flat = top === floor;
  if (flags & (RAMP | ON_RAMP)) {
    const { perU, perV, constant, faces } = slope.of(piece, rise);
    const steps = (perU * ray.u + perV * ray.v + constant) * LATTICE;
    const plane = Math.floor(steps + SLOPE_ROUNDING) / LATTICE;
    if (flags & ON_RAMP) slopeBelow = faces ? plane : slopeBelow;
    else if (faces) top = Math.min(top, plane);
    else back = Math.max(back, plane);
    const exit = Math.min(side, faces ? steps / LATTICE : top);
    if (flags & HALVES && !isInHalf(piece, ray.u, exit)) return false;
  }
  const front = Math.min(side, top);
  const hit = u === ray.u && front >= back;
  const onTop = hit ? top < side : flat;
  if (!hit && (piece.stamp === null || flags & CLIPPED)) return false;
  if (flags & NO_SIDES && !onTop) return false;
  if (flags & RIM && Math.min(side - back, top - rear) * halfHeight > RIM_PIXELS) return false;

  let depth = front;
  // A step higher than what overhangs a box, so that feet show on a building's painted yard.
  const lift = flags & (CARD | DEPTH_MAP) ? FLOOR_LIFT + DEPTH_STEP : FLOOR_LIFT;
  if (flags & CARD) {
    depth = Math.max(nearnessAmong(piece.walls, piece.feetSum, ray.u, ray.v), floor + lift);
  } else if (flags & DEPTH_MAP) depth = Math.max(depthOfMap(piece, sample), floor + lift);
  else if (flat) depth = floor;
  else if (!hit) {
    // Above the box, art carries on up its rear faces. Below the feet, it lies on the floor.
    depth = Math.max(Math.min(side, Math.max(top, rear + 2 * DEPTH_STEP)), floor + lift);
    // Overhangs coincide all the time, and there a shadow must not cover a neighbour's feet.
    if (sample.alpha < 255) depth -= DEPTH_STEP;
  }
  if (flags & NO_TOP && depth >= top) return false;
  sample.depth = Math.max(depth, slopeBelow + lift);
  sample.face = onTop && !(flags & CARD) ? 'top' : sideX < sideY ? '+x' : '+y';
  sample.overhang = !hit;
  return true;
}

/** Whether the point where a ray leaves a piece lies on its side of its cell's diagonal. */
function isInHalf({ flags, x0, y0 }: Piece, u: number, exit: number): boolean {
  const x = Math.floor(x0);
  const y = Math.floor(y0);
  const past = flags & (LEFT_HALF | RIGHT_HALF) ? u - (x - y) : exit - (x + y + 1);
  return (flags & (LEFT_HALF | FAR_HALF) ? -past : past) > -HALF_OVERLAP;
}

function depthOfMap({ stamp, mapBase, mapScale }: Piece, { artX, artY }: Sample): number {
  const steps = stepsAtPoint(stamp as Stamp, artX, artY);
  return mapBase + Math.floor(Math.fround(steps * mapScale)) / LATTICE;
}
