import type { Mapped } from '../../../src/formats/atlas/pack.js';
import type { Rgb } from './palette.js';
import { Picture } from './picture.js';
import { paintSolids, type PaintOptions, type Surface } from './ray-caster.js';
import { add, rotated, TILE, unit, type Solid, type Vec } from './solids.js';

/** Of every depth map, in cells. Depths are rounded away from the eye, to few values that pack well. */
const [RANGE, GRAIN] = [8, 64];
/** The pitch from which 2:1 art is seen, and how tall a model's unit is in true space. */
const [SIN, COS] = [0.5, Math.sqrt(3) / 2];
const SQUASH = Math.sqrt(2 / 3);
/** A glowing solid that shows fewer pixels is a doorknob, and no window. */
const LEAST_GLOW = 20;
const AXES: Vec[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** Where a solid glows, from the feet and in model units, and which way it faces on the whole. */
export interface Glow {
  at: Vec;
  normal: Vec;
}

export interface ReliefOptions extends PaintOptions {
  /** How far the surface at a point stands out, which tilts its normal and nothing else. */
  bump?: (point: Vec, normal: Vec) => number;
}

export type Maps = Omit<Mapped, 'pixels'>;

export interface Relief {
  picture: Picture;
  /** Only the pixels that glow. */
  glowing: Picture;
  maps: Maps;
  glows: Map<Solid, Glow>;
}

/** Paints solids for a scene that lights them: evenly, with each pixel's depth and normal. */
export function paintRelief(solids: Solid[], feet: Vec, options: ReliefOptions): Relief {
  const { turn = 0 } = options;
  const surfaces: [sx: number, sy: number, Surface][] = [];
  const picture = paintSolids(solids, feet, {
    ...options,
    even: true,
    onSurface: (...seen) => surfaces.push(seen),
  });
  const blank = (): Picture => new Picture(picture.width, picture.height, picture.anchor);
  const [glowing, depths, normals] = [blank(), blank(), blank()];
  const lit = new Map<Solid, Glow[]>();
  for (const [sx, sy, { solid, point, normal, glows }] of surfaces) {
    const [x, y] = [Math.floor(sx + picture.anchor[0]), Math.floor(sy + picture.anchor[1])];
    const at = add(point, feet, -1);
    const seenAt = rotated(at, turn);
    depths.set(x, y, colorOfNearness((seenAt[0] + seenAt[1]) / TILE));
    normals.set(x, y, colorOfNormal(rotated(bumped(point, normal, options), turn)));
    if (!glows) continue;
    const start = 4 * (y * picture.width + x);
    glowing.data.set(picture.data.subarray(start, start + 4), start);
    if (!lit.has(solid)) lit.set(solid, []);
    lit.get(solid)!.push({ at, normal });
  }
  const mean = (vectors: Vec[]): Vec =>
    vectors.reduce((sum, v) => add(sum, v, 1 / vectors.length), [0, 0, 0]);
  const glows = new Map<Solid, Glow>();
  for (const [solid, pixels] of lit) {
    if (pixels.length < LEAST_GLOW) continue;
    const at = mean(pixels.map((pixel) => pixel.at));
    glows.set(solid, { at, normal: mean(pixels.map((pixel) => pixel.normal)) });
  }
  const maps: Maps = { depth: { pixels: depths, range: [-RANGE, RANGE] }, normal: normals };
  return { picture, glowing, glows, maps };
}

function colorOfNearness(nearness: number): Rgb {
  const rounded = Math.floor(nearness * GRAIN) / GRAIN;
  const steps = Math.floor(((rounded + RANGE) / (2 * RANGE)) * 65535);
  return [steps >> 8, steps & 255, 0];
}

function bumped(point: Vec, normal: Vec, { bump }: ReliefOptions): Vec {
  if (!bump) return normal;
  return AXES.reduce((tilted, axis) => {
    const rise = bump(add(point, axis, 0.5), normal) - bump(add(point, axis, -0.5), normal);
    return add(tilted, axis, -rise);
  }, normal);
}

/** In view space: red right, green up, and blue toward the eye. */
function colorOfNormal(normal: Vec): Rgb {
  const [x, y, z] = unit([normal[0], normal[1], normal[2] / SQUASH]);
  const forward = (x + y) * Math.SQRT1_2;
  const seen = [(x - y) * Math.SQRT1_2, z * COS - forward * SIN, forward * COS + z * SIN];
  const [red, green, blue] = seen.map((share) => Math.round(share * 16) * 7.9 + 128);
  return [red, green, blue];
}
