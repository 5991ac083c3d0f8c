import { plain } from './paint/materials.js';
import { GLOW, IRON, PLASTER, RED, WOOD } from './paint/palette.js';
import { ball, limb } from './paint/solids.js';
import type { Material, Solid } from './paint/solids.js';
import type { Pose, Weapon } from './models/figures.js';

export const stick: Weapon = (along) => limb(along(-1), along(13), [1.1, 0.9], plain(WOOD, 0.6));

export const sword: Weapon = (along) => [
  ball(along(2.5), 2.2, plain(GLOW, 0)),
  ...limb(along(4), along(19), [1.7, 0.9], plain(IRON, 3)),
];

export const club: Weapon = (along) => [
  ...limb(along(0), along(11), [1, 2.8], plain(WOOD, 0.8)),
  ball(along(13.5), 1, plain(PLASTER, 1)),
];

const steel = plain(IRON, 1.6);
const banded: Material = ([, , z]) => [IRON, Math.floor(z) % 3 === 0 ? 0.6 : 1.8];

/** A coat of plates, shoulder guards and a crested helmet. */
export function armor(at: Pose): Solid[] {
  return [
    ...limb(at(0.3, 0, 11), at(0.3, 0, 16.5), [5.2, 4.9], banded),
    ...[-1, 1].map((side) => ball(at(0, side * 5.2, 18.5), 3.1, steel)),
    ball(at(-0.9, 0, 29.4), 6.9, steel, 0.8),
    ...limb(at(3, 0, 34), at(-5, 0, 34), [1.8, 1.6], plain(RED, 1)),
  ];
}
