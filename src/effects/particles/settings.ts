import { checkBoolean, checkName } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import { integerIn, listOf, numberIn, oneOrList, orNull, pointOf } from '../../math/rules.js';
import { positiveUpTo } from '../../math/rules.js';
import type { PointLike } from '../../math/points.js';
import { Fields } from '../../scene/fields/fields.js';
import { checkBlend, pairOf } from '../../scene/fields/kinds.js';
import type { Blend } from '../../scene/fields/kinds.js';
import type { Entity } from '../../scene/entities/entity.js';

/** @inline */
type Triple = readonly [number, number, number];

export interface EmitterSettings {
  /** Particles a second. Default 0: only bursts. */
  rate: number;
  /** The most that live at once. No more are born while it is reached. Default 1000. */
  max: number;
  /** Seconds that each lives, or the least and the most. Default `[0.5, 1]`. */
  life: number | readonly [number, number];
  /** Cells or levels a second at birth. Default `[0, 0, 0]`. */
  velocity: Triple;
  /** How far each velocity may be from that, within a ball of these radii. Default `[1, 1, 2]`. */
  spread: Triple;
  /** How far from the emitter each may be born, likewise. Default `[0, 0, 0]`. */
  radius: Triple;
  /** Levels a second, each second. Below 0 they rise. Default 0. */
  gravity: number;
  /** The colours that each passes through in its life, alpha included. Default white. */
  colors: readonly string[];
  /** The art that each shows in turn, tinted by its colour. Default a square. */
  images: readonly string[] | null;
  /** The side of that square in art pixels. Default 2. */
  size: number;
  /** Default `normal`. */
  blend: Blend;
  /** Lights and the ambient colour apply to them. Default false. */
  lit: boolean;
}

export interface EmitterPatch extends Partial<
  Omit<EmitterSettings, 'colors' | 'velocity' | 'spread' | 'radius'>
> {
  /** In grid space, whether or not it has a parent. Default the parent's feet, or (0, 0, 0). */
  position?: PointLike;
  velocity?: PointLike;
  spread?: PointLike;
  radius?: PointLike;
  colors?: readonly ColorLike[];
}

export interface EmitterOptions extends EmitterPatch {
  /** An entity that it moves with. It rests while that is hidden, and ends when that is removed. */
  parent?: Entity;
  /** The same seed and the same times give the same particles. Default 1. */
  seed?: number;
}

const MAX_PARTICLES = 200_000;
const checkLife = positiveUpTo(3600);
const checkAxis = numberIn(-1000, 1000);
const checkTriple = /* @__PURE__ */ pointOf<Triple>([checkAxis, checkAxis, checkAxis]);

/** @internal */
export const EMITTER_FIELDS = /* @__PURE__ */ new Fields<EmitterSettings>({
  rate: [numberIn(0, 1e6), 0],
  max: [integerIn(0, MAX_PARTICLES), 1000],
  life: [oneOrList(checkLife, pairOf(checkLife)), [0.5, 1]],
  velocity: [checkTriple, [0, 0, 0]],
  spread: [checkTriple, [1, 1, 2]],
  radius: [checkTriple, [0, 0, 0]],
  gravity: [checkAxis, 0],
  colors: [listOf(checkColor, 1, 64), ['#ffffff']],
  images: [orNull(listOf(checkName, 1, 1024)), null],
  size: [positiveUpTo(4096), 2],
  blend: [checkBlend, 'normal'],
  lit: [checkBoolean, false],
});
