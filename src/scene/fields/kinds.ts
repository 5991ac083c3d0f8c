import { checkNumber, LIMITS } from '../../math/checks.js';
import type { PointLike } from '../../math/points.js';
import { numberIn, oneOf, orNull, pointOf, tupleOf, tweenedIn } from '../../math/rules.js';
import type { Check } from '../../math/rules.js';
import { RAMP_DIRECTIONS } from '../../math/shapes.js';
import type { RampDirection } from '../../math/shapes.js';

/** `[width, length, height]` in grid units, or only the footprint. */
export type Size = readonly [number, number] | readonly [number, number, number];
/** How a colour is put over what is behind it, as on a 2D canvas. */
export type Blend =
  | 'normal'
  | 'add'
  | 'multiply'
  | 'screen'
  | 'overlay'
  | 'darken'
  | 'lighten'
  | 'color-dodge'
  | 'color-burn'
  | 'hard-light'
  | 'soft-light'
  | 'difference'
  | 'exclusion';
/** @inline */
export type Pair = readonly [number, number];

/**
 * Options as a call takes them: a colour may also be a number such as `0xff0000`, and a point may
 * also be `{ x, y, z }`.
 */
export type Loose<Options> = {
  [Key in keyof Options]: Key extends
    | 'color'
    | 'fill'
    | 'tint'
    | 'outline'
    | 'silhouette'
    | 'flash'
    | 'background'
    | 'transparentColor'
    ? Options[Key] | number
    : Key extends 'position' | 'anchor' | 'offset' | 'boxOffset'
      ? Options[Key] | PointLike
      : Options[Key];
};

/** A mode's number is its place here. shaders/blend.glsl has the same numbers. */
export const BLENDS: readonly Blend[] = [
  'normal',
  'add',
  'multiply',
  'screen',
  'overlay',
  'darken',
  'lighten',
  'color-dodge',
  'color-burn',
  'hard-light',
  'soft-light',
  'difference',
  'exclusion',
];

export const checkOpacity: Check<number> = tweenedIn(0, 1);
export const checkBlend: Check<Blend> = oneOf(BLENDS);
export const checkRamp: Check<RampDirection | null> = orNull(oneOf(RAMP_DIRECTIONS));
export const checkLevel: Check<number> = numberIn(-LIMITS.height, LIMITS.height);
export const checkHeight: Check<number> = numberIn(0, LIMITS.height);
export const checkSeconds: Check<number> = numberIn(0, Number.MAX_SAFE_INTEGER);

export function pairOf(check: Check<number>): Check<Pair> {
  return pointOf([check, check]);
}

export const checkPair: Check<Pair> = pairOf(checkNumber);

const checkLength = numberIn(0, LIMITS.coordinate);
const checkAxis = numberIn(-LIMITS.coordinate, LIMITS.coordinate);
const SIDES = [checkLength, checkLength, checkHeight];

export const checkSize: Check<Size> = tupleOf(SIDES, 2);
export const checkFullSize: Check<readonly [number, number, number]> = tupleOf(SIDES);

/** A grid point within the scene's limits, as `[x, y]` or `[x, y, z]`. */
export const checkPosition: Check<Pair | readonly [number, number, number]> = pointOf(
  [checkAxis, checkAxis, checkLevel],
  2,
);
