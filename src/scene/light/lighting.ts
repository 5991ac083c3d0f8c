import type { ChangeLog } from '../changes/change-log.js';
import { Fields } from '../fields/fields.js';
import type { Declarations } from '../fields/fields.js';
import type { Loose } from '../fields/kinds.js';
import { checkBoolean, checkNumber, unexpected } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import type { PointLike } from '../../math/points.js';
import { numberIn, orNull, pointOf, recordOf, ruled, tweenedIn } from '../../math/rules.js';
import type { Check, Rule } from '../../math/rules.js';

/** What the sun and a point light have in common. */
export interface Glow {
  /** Default white. */
  color: string;
  /** Multiplies the colour. Default 1. */
  intensity: number;
  /** Default false. */
  shadows: boolean;
  /**
   * Blurs the edges of its shadows. It is a light's own radius in cells, or how far the sun's edges
   * spread for each cell of a shadow's length. Default 0.
   */
  softness: number;
}

export interface Sun extends Glow {
  /** Points at the sun, in true space. Its length does not matter. */
  toward: readonly [number, number, number];
}

export interface Lighting {
  /** The light that reaches everything. Default white. */
  ambient: string;
  sun: Readonly<Sun> | null;
}

export interface SunOptions extends Loose<Partial<Glow>> {
  toward: PointLike;
}

export interface LightingOptions {
  ambient?: ColorLike;
  sun?: SunOptions | null;
}

/** A `Scene` is one. */
export interface LightingHost {
  readonly lighting: Readonly<Lighting> | null;
  /** @internal */
  readonly changes: ChangeLog;
}

/** @internal */
export const GLOW: Declarations<Glow> = {
  color: [checkColor, '#ffffff'],
  intensity: [tweenedIn(0, 1000), 1],
  shadows: [checkBoolean, false],
  softness: [numberIn(0, 1), 0],
};

/** @internal */
export const GLOW_FIELDS = new Fields<Glow>(GLOW);

const checkToward = pointOf<Sun['toward']>([checkNumber, checkNumber, checkNumber]);
const checkGivenSun = recordOf<Sun>(
  { toward: checkToward, ...GLOW_FIELDS.checks },
  ['toward'],
  GLOW_FIELDS.defaults,
);

const checkSun: Check<Sun> = ruled(checkGivenSun.rule as Rule, (field, value) => {
  const sun = { ...GLOW_FIELDS.defaults, ...checkGivenSun(field, value) };
  if (Math.hypot(...sun.toward) > 0) return Object.freeze(sun);
  throw unexpected(`${field}.toward`, 'a direction', '[0, 0, 0]');
});

/** @internal */
export const LIGHTING_FIELDS = new Fields<Lighting>({
  ambient: [checkColor, '#ffffff'],
  sun: [orNull(checkSun), null],
});

/**
 * Changes a scene's ambient light or its sun, and leaves the other as it is. `null` takes both
 * away. Its point lights stay.
 */
export function setLighting(scene: LightingHost, options: LightingOptions | null): void {
  const current = scene.lighting ?? LIGHTING_FIELDS.defaults;
  const lighting = options === null ? null : LIGHTING_FIELDS.patched(current, options);
  Object.assign(scene, { lighting: lighting && Object.freeze(lighting) });
  scene.changes.noteEdit();
}
