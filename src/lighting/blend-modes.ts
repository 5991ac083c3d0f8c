import type { Blend } from '../scene/fields/kinds.js';

type Mix = (under: number, over: number) => number;

const screen: Mix = (under, over) => under + over - under * over;
const hardLight: Mix = (under, over) =>
  over <= 0.5 ? 2 * under * over : screen(under, 2 * over - 1);
/** Takes the place of a 0 that is to be divided by. */
const LEAST = 1 / 65536;

/** A channel where both colours are opaque, by W3C's Compositing and Blending. shaders/blend.glsl is its twin. */
export const MIXES: Record<Exclude<Blend, 'add'>, Mix> = {
  normal: (_, over) => over,
  multiply: (under, over) => under * over,
  screen,
  overlay: (under, over) => hardLight(over, under),
  darken: Math.min,
  lighten: Math.max,
  'color-dodge': (under, over) => Math.min(under / Math.max(1 - over, LEAST), 1),
  'color-burn': (under, over) => 1 - Math.min((1 - under) / Math.max(over, LEAST), 1),
  'hard-light': hardLight,
  'soft-light': (under, over) => {
    const lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : Math.sqrt(under);
    return under + (2 * over - 1) * (over <= 0.5 ? under * (1 - under) : lifted - under);
  },
  difference: (under, over) => Math.abs(under - over),
  exclusion: (under, over) => under + over - 2 * under * over,
};
