import { plain } from '../paint/materials.js';
import * as colors from '../paint/palette.js';
import type { Shades } from '../paint/palette.js';
import { ACROSS, add, ball, column, dot, limb, UP } from '../paint/solids.js';
import type { Material, Solid, Vec } from '../paint/solids.js';

const { AMBER, IRON, LEAF, PLASTER, PLUM, RED, SKIN, SLATE, STONE, STRAW, WOOD } = colors;

/** Turns (forward, left, up), in pixels from the feet, into model units. */
export type Pose = (forward: number, left: number, up: number) => Vec;

/** What the right hand holds, given the points so many pixels along it from the hand. */
export type Weapon = (along: (pixels: number) => Vec) => Solid[];

/** Where the right arm points, in degrees to the left of straight ahead, and above the level. */
export type Angle = readonly [left: number, up: number];

export interface Costume {
  coat: Shades;
  legs: Shades;
  hair: Shades;
  skirt?: boolean;
  skin?: Shades;
  eyes?: Material;
  weapon?: Weapon;
  extras: (at: Pose) => Solid[];
}

export const COSTUMES: Record<string, Costume> = {
  hero: {
    coat: SLATE,
    legs: WOOD,
    hair: AMBER,
    extras: (at) => [
      ...[-2, 0, 2].flatMap((left) =>
        limb(at(-2.5, left, 19), at(-5.5, left * 1.4, 9), [2.2, 2], plain(RED, 0.5)),
      ),
      ball(at(0, 0, 20), 4.6, plain(RED, 0.8), 0.45),
      ...limb(at(0, 0, 31), at(3, 1, 33), [3, 1.2], plain(AMBER, 0.2)),
    ],
  },
  farmer: {
    coat: LEAF,
    legs: SLATE,
    hair: WOOD,
    extras: (at) => [
      column(at(-1.5, 0, 30), 2, [6.5, 4.5], plain(STRAW, 0.2)),
      ball(at(-1.5, 0, 32), 4.4, plain(STRAW, 0.4), 0.8),
    ],
  },
  guard: {
    coat: RED,
    legs: IRON,
    hair: STONE,
    extras: (at) => [
      ball(at(-0.8, 0, 29.5), 6.4, plain(STONE, 0.5), 0.7),
      ...limb(at(0, 0, 34), at(-4, 0, 33), [1.8, 1.4], plain(RED, 0.7)),
      ...limb(at(2, -7, 3), at(2, -7, 30), [0.8, 0.8], plain(WOOD, 0.8)),
      ...limb(at(2, -7, 30), at(2, -7, 36), [1.7, 0.6], plain(STONE, 1.6)),
    ],
  },
  witch: {
    coat: PLUM,
    legs: IRON,
    hair: PLASTER,
    skirt: true,
    extras: (at) => [
      column(at(-1.5, 0, 30), 1.5, [6.5, 4.5], plain(PLUM, -0.3)),
      column(at(-1.5, 0, 31), 9, [3.6, 0.4], plain(PLUM, 0.1)),
      ...limb(at(-3, 0, 24), at(-4, 0, 17), [4, 2.5], plain(PLASTER, 0.6)),
    ],
  },
  baker: {
    coat: PLASTER,
    legs: WOOD,
    hair: WOOD,
    skirt: true,
    extras: (at) => [
      ball(at(-3, 0, 32), 3.2, plain(WOOD, -0.4)),
      ball(at(2, 0, 11), 4, plain(colors.BLOSSOM, 0.2), 1.3),
    ],
  },
};

/** Screen directions, in order of their angle on the ground from grid +x towards +y. */
export const FACINGS = ['se', 's', 'sw', 'w', 'nw', 'n', 'ne', 'e'];

/** A figure facing `FACINGS[facing]`. `phase` runs from 0 to 1 over two steps; null stands still. */
export function figure(
  costume: Costume,
  facing: number,
  phase: number | null,
  angle?: Angle,
): Solid[] {
  const [cos, sin] = [Math.cos((facing * Math.PI) / 4), Math.sin((facing * Math.PI) / 4)];
  const cycle = (phase ?? 0) * Math.PI * 2;
  const [swing, lift] = phase === null ? [0, 0] : [Math.sin(cycle), Math.cos(cycle)];
  const ground: Pose = (forward, left, up) => [
    (forward * cos + left * sin) / ACROSS,
    (forward * sin - left * cos) / ACROSS,
    up / UP,
  ];
  // The body dips by one whole pixel at full stride, so that the face does not shimmer.
  const at: Pose = (forward, left, up) =>
    add(ground(forward, left, up * 1.06), [0, 0, Math.abs(swing) > 0.9 ? -1 : 0]);

  const { skin = SKIN } = costume;
  const head = at(0, 0, 26);
  const face: Material = (_point, normal) => {
    const fringe = dot(normal, [cos, sin, 0]) < 0.05 || normal[2] > 0.68;
    return fringe ? [costume.hair, 0] : [skin, 1.1];
  };
  const coat = plain(costume.coat, 0.6);
  const belted: Material = ([, , z]) =>
    Math.abs(z - 11) < 0.8 ? [WOOD, -0.6] : [costume.coat, 0.6];
  const solids = [
    ball(head, 6.5, face),
    ...limb(at(0, 0, 12), at(0, 0, 17), [4.4, 4.2], belted),
    ...costume.extras(at),
  ];
  if (costume.skirt) solids.push(column(at(0, 0, 4.5), 9, [4.7, 2.8], coat));
  const along = (pixels: number): Vec => {
    const [left, up] = angle!.map((degrees) => (degrees * Math.PI) / 180);
    const [out, high] = [(7 + pixels) * Math.cos(up), (7 + pixels) * Math.sin(up)];
    return at(out * Math.cos(left), out * Math.sin(left) - 4.4, 17 + high);
  };
  for (const side of [-1, 1]) {
    const stride = swing * side;
    const foot = ground(stride * 4.5, side * 2.2, 2 + Math.max(0, lift * side) * 2.2);
    const strikes = angle !== undefined && side < 0;
    const hand = strikes ? along(0) : at(-stride * 4, side * 5.8, 11.5 + Math.abs(stride));
    const held = (pixels: number): Vec => add(hand, ground(0.6, -0.25, 0.75), pixels);
    if (side < 0 && costume.weapon) solids.push(...costume.weapon(strikes ? along : held));
    solids.push(
      ...limb(at(0, side * 2, 10), foot, [2.2, 1.7], plain(costume.legs, 0.2)),
      ball(add(foot, ground(1, 0, -0.3)), 2.3, plain(WOOD, -0.7), 0.8),
      ...limb(at(0, side * 4.4, 18), hand, [1.9, 1.5], coat),
      ball(hand, 1.7, plain(skin, 1.2)),
      ball(at(5.4, side * 2.5, 26.6), 0.85, costume.eyes ?? plain(IRON, -2), 1.7),
    );
  }
  return solids;
}
