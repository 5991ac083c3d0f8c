import {
  BLOSSOM,
  GLOW,
  GRASS,
  LEAF,
  NEEDLE,
  PLASTER,
  RED,
  type Shades,
  WOOD,
} from '../paint/palette.js';
import { around, type Model, Shape, type Vec } from './shape.js';

/** A tree whose crown spreads wide enough to walk under. */
export function tree(leaves: Shades, seed: number): Model {
  const shape = new Shape(seed);
  const fork: Vec = [0.05, 0.95, -0.04];
  shape.rod([0, 0, 0], fork, [0.2, 0.14], [WOOD, 2.5]);
  around(5, (cos, sin) =>
    shape.rod([0.36 * cos, 0, 0.36 * sin], [0, 0.4, 0], [0.04, 0.13], [WOOD, 2.5], 5),
  );
  around(7, (cos, sin) => {
    const reach = 1.1 + shape.jitter(0.15);
    const tip: Vec = [reach * cos, 1.75 + shape.jitter(0.15), reach * sin];
    shape.rod(fork, tip, [0.09, 0.04], [WOOD, 2.5], 5);
    shape.lump(tip, 0.5 + shape.jitter(0.06), [leaves, 3]);
    shape.lump(
      [1.35 * tip[0] + shape.jitter(0.3), tip[1] - 0.15, 1.35 * tip[2] + shape.jitter(0.3)],
      0.25,
      [leaves, 3.5],
    );
  });
  around(5, (cos, sin) =>
    shape.lump([0.6 * cos, 2.25 + shape.jitter(0.1), 0.6 * sin], 0.55, [leaves, 3.8]),
  );
  shape.lump([0, 2.65, 0], 0.5, [leaves, 4.4]);
  return { shape, shadow: 1.5 };
}

export function cypress(): Model {
  const shape = new Shape(3);
  shape.rod([0, 0, 0], [0, 0.4, 0], [0.08], [WOOD, 2.5]);
  for (let tier = 0; tier < 4; tier++) {
    const [foot, radius] = [0.25 + 0.42 * tier, 0.46 - 0.08 * tier];
    shape.rod([0, foot, 0], [0, foot + 0.8, 0], [radius, 0.02], [NEEDLE, 3 + tier / 3], 9);
  }
  return { shape, shadow: 0.5 };
}

export function roses(): Model {
  const shape = new Shape(4);
  around(4, (cos, sin) => shape.lump([0.17 * cos, 0.17, 0.17 * sin], 0.21, [LEAF, 3]));
  shape.lump([0, 0.32, 0], 0.22, [LEAF, 3.5]);
  around(11, (cos, sin, i) => {
    const [reach, height] = i % 2 ? [0.33, 0.27] : [0.18, 0.45];
    shape.lump([reach * cos, height, reach * sin], 0.05, [RED, 3.5]);
  });
  return { shape, shadow: 0.42 };
}

export function flowers(): Model {
  const shape = new Shape(5);
  for (let i = 0; i < 14; i++) {
    const [x, z] = [shape.jitter(0.4), shape.jitter(0.4)];
    const top: Vec = [x + shape.jitter(0.04), 0.14 + shape.jitter(0.04), z + shape.jitter(0.04)];
    shape.rod([x, 0, z], top, [0.025, 0.008], [GRASS, i % 2 ? 2 : 4.5], 3);
    if (i % 2) shape.lump(top, 0.04, [[PLASTER, GLOW, BLOSSOM][i % 3], 4]);
  }
  return { shape };
}
