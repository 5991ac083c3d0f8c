import type { RampDirection } from './shapes.js';

/**
 * The side that a ramp rises toward once its art is flipped. On the ground a flip across the
 * screen swaps x and y, and a flip down it swaps and negates them.
 */
export function mirrorRamp(ramp: RampDirection, flipX: boolean, flipY: boolean): RampDirection {
  const isPositive = (ramp[0] === '+') !== flipY;
  const isAlongX = (ramp[1] === 'x') === (flipX === flipY);
  return `${isPositive ? '+' : '-'}${isAlongX ? 'x' : 'y'}`;
}
