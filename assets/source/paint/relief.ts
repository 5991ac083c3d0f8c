import type { Mapped } from '../../../src/formats/atlas/pack.js';
import { GLOW, type Rgb } from './palette.js';
import { Picture } from './picture.js';
import { groundPoint, paintSolids, TO_EYE, tracer, type PaintOptions } from './ray-caster.js';
import { add, TILE, unit, type Solid, type Vec } from './solids.js';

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

export interface Relief {
  picture: Picture;
  /** Only the pixels that glow. */
  glowing: Picture;
  maps: Omit<Mapped, 'pixels'>;
  glows: Glow[];
}

/** Paints solids for a scene that lights them: evenly, with each pixel's depth and normal. */
export function paintRelief(solids: Solid[], feet: Vec, options: ReliefOptions): Relief {
  const picture = paintSolids(solids, feet, { ...options, even: true });
  const blank = (): Picture => new Picture(picture.width, picture.height, picture.anchor);
  const [glowing, depths, normal] = [blank(), blank(), blank()];
  const look = tracer(solids, TO_EYE);
  const lit = new Map<Solid, Glow[]>();
  picture.forEach((x, y, sx, sy) => {
    const hit = look(groundPoint(feet, sx, sy));
    if (!hit) return;
    const point = add(groundPoint(feet, sx, sy), TO_EYE, hit.distance);
    const at = add(point, feet, -1);
    const nearness = Math.floor(((at[0] + at[1]) / TILE) * GRAIN) / GRAIN;
    const steps = Math.floor(((nearness + RANGE) / (2 * RANGE)) * 65535);
    depths.set(x, y, [steps >> 8, steps & 255, 0]);
    normal.set(x, y, colorOfNormal(bumped(point, hit.normal, options)));
    if (hit.solid.material(point, hit.normal)[0] !== GLOW) return;
    const start = 4 * (y * picture.width + x);
    glowing.data.set(picture.data.subarray(start, start + 4), start);
    lit.set(hit.solid, [...(lit.get(hit.solid) ?? []), { at, normal: hit.normal }]);
  });
  const mean = (vectors: Vec[]): Vec =>
    vectors.reduce((sum, v) => add(sum, v, 1 / vectors.length), [0, 0, 0]);
  const glows = [...lit.values()]
    .filter((pixels) => pixels.length >= LEAST_GLOW)
    .map((pixels) => ({
      at: mean(pixels.map(({ at }) => at)),
      normal: mean(pixels.map((one) => one.normal)),
    }));
  return {
    picture,
    glowing,
    glows,
    maps: { depth: { pixels: depths, range: [-RANGE, RANGE] }, normal },
  };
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
