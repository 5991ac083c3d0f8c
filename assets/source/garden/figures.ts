import { IRON, type Shades, SKIN, WOOD } from '../paint/palette.js';
import { type Limb, type Model, Shape } from './shape.js';

/** Someone in a hat, who faces +Z. `peak` is the hat's height. */
export function figure(coat: Shades, hat: Shades, peak: number): Model {
  const shape = new Shape();
  shape.rod([0, 0.24, 0], [0, 0.58, 0], [0.17, 0.11], [coat, 3.5], 8);
  shape.rod([0, 0.36, 0], [0, 0.4, 0], [0.156, 0.15], [WOOD, 1.5], 8);
  shape.lump([0, 0.71, 0], 0.16, [SKIN, 4], 0);
  shape.lump([0, 0.74, -0.04], 0.16, [WOOD, 2], 0);
  shape.rod([0, 0.82, -0.03], [0, 0.85, -0.04], [0.21, 0.17], [hat, 4], 10);
  shape.rod(
    [0, 0.84, -0.04],
    [0, 0.84 + peak, -0.04 - peak / 4],
    [0.13, Math.max(0.01, 0.13 - peak / 3)],
    [hat, 3.5],
    10,
  );

  const limbs = [-1, 1].flatMap((side): Limb[] => {
    shape.box([0.06 * side, 0.66, 0.14], [0.03, 0.045, 0.03], [IRON, 0]);
    const [leg, arm] = [new Shape(), new Shape()];
    leg.rod([0, 0, 0], [0, -0.24, 0], [0.055, 0.045], [IRON, 3], 6);
    leg.box([0, -0.29, 0.025], [0.09, 0.07, 0.15], [WOOD, 2]);
    arm.rod([0, 0, 0], [0.05 * side, -0.2, 0], [0.05, 0.042], [coat, 3], 6);
    arm.lump([0.055 * side, -0.23, 0], 0.05, [SKIN, 4], 0);
    return [
      { shape: leg, pivot: [0.07 * side, 0.31, 0], swing: 0.65 * side },
      { shape: arm, pivot: [0.14 * side, 0.54, 0], swing: -0.7 * side },
    ];
  });
  return { shape, limbs, shadow: 0.24 };
}
