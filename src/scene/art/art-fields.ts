import { checkBoolean, checkList, checkName, checkPositive, LIMITS } from '../../math/checks.js';
import { unexpected } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import {
  integerIn,
  listOf,
  numberIn,
  oneOf,
  oneOrList,
  recordOf,
  ruled,
  tupleOf,
} from '../../math/rules.js';
import type { Check, Checks, Rule } from '../../math/rules.js';
import { checkPair, pairOf } from '../fields/kinds.js';
import type { Pair } from '../fields/kinds.js';

export interface ImageOptions {
  /** The file, relative to the scene's. Without it, the pixels themselves are saved. */
  src?: string;
  /** Image pixels to one art pixel: 2 for @2x art. Default 1. */
  scale?: number;
  /** A colour that counts as transparent. */
  transparentColor?: string;
  /**
   * A depth map of the same size: an image's name, or else a file. Its darkest and lightest values
   * lie `range` nearer than the feet, as x + y.
   */
  depth?: { src: string; range: readonly [number, number] } | null;
  /** A normal map of the same size, in view space: red right, green up, blue toward the viewer. */
  normal?: string | null;
}

/** A part of an image. All numbers are in the image's own pixels. */
export interface FrameOptions {
  image: string;
  /** `[x, y, width, height]`, with the size that it has upright. Default the whole image. */
  rect?: readonly [number, number, number, number];
  /** It is stored a quarter turn clockwise, or the other way. */
  rotated?: boolean | 'counterclockwise';
  /** For a trimmed frame, its size before trimming, and where `rect` lay within that. */
  size?: readonly [number, number];
  offset?: readonly [number, number];
  /** The default anchor of entities that show it. */
  anchor?: readonly [number, number];
}

export interface AnimationOptions {
  /** Names of frames or images. */
  frames: readonly string[];
  /** Seconds that each frame shows: one number for all, or one for each. Default 0.1. */
  duration?: number | readonly number[];
  /** Default true. Otherwise the last frame stays. */
  loop?: boolean;
}

const checkNearness = numberIn(-1024, 1024);

/** @internal */
export const IMAGE_CHECKS: Checks<ImageOptions> = {
  src: checkName,
  scale: numberIn(1 / 256, 256),
  transparentColor: checkColor,
  depth: recordOf({ src: checkName, range: tupleOf<Pair>([checkNearness, checkNearness]) }, [
    'src',
    'range',
  ]),
  normal: checkName,
};

const checkTexel = integerIn(0, LIMITS.imageSide);

/** @internal */
export const FRAME_CHECKS: Checks<FrameOptions> = {
  image: checkName,
  rect: tupleOf<[number, number, number, number]>([checkTexel, checkTexel, checkTexel, checkTexel]),
  rotated: oneOf([false, true, 'counterclockwise']),
  size: pairOf(numberIn(0, 1e9)),
  offset: checkPair,
  anchor: checkPair,
};

/** @internal */
export const ANIMATION_CHECKS: Checks<AnimationOptions> = {
  frames: listOf(checkName, 1, 100_000),
  duration: oneOrList(checkPositive, listOf(checkPositive)),
  loop: checkBoolean,
};

/** @internal */
export const checkImage: Check<ImageOptions> = recordOf(IMAGE_CHECKS);
/** @internal */
export const checkFrame: Check<FrameOptions> = recordOf(FRAME_CHECKS, ['image'], {
  rotated: false,
});

const checkEachKey = recordOf(ANIMATION_CHECKS, ['frames'], { loop: true });

/** @internal */
export const checkAnimation: Check<AnimationOptions> = ruled(
  checkEachKey.rule as Rule,
  (field, value) => {
    const animation = checkEachKey(field, value);
    const { frames, duration } = animation;
    if (Array.isArray(duration)) checkList('duration', duration, frames.length);
    return animation;
  },
);

const checkNames = listOf(checkName, 1, 8);

/** @internal */
export const checkViews: Check<string[]> = ruled(checkNames.rule as Rule, (field, value) => {
  const names = checkNames(field, value);
  if (8 % names.length !== 0) throw unexpected(field, 'one, two, four or eight names', value);
  return names;
});
