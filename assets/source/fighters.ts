import { COSTUMES, FACINGS, figure } from './models/figures.js';
import type { Blow, Costume } from './models/figures.js';
import { plain } from './paint/materials.js';
import { GLOW, IRON, LEAF, PLASTER, RED, ROCK, WOOD } from './paint/palette.js';
import type { Picture } from './paint/picture.js';
import { paintSolids } from './paint/ray-caster.js';
import { ball, limb } from './paint/solids.js';
import type { Sheet } from './sheet.js';

const GOBLIN: Costume = {
  coat: ROCK,
  legs: LEAF,
  hair: LEAF,
  skin: LEAF,
  eyes: plain(RED, 2),
  extras: (at) => [
    ...[-1, 1].flatMap((side) =>
      limb(at(0, side * 6, 27), at(-1, side * 11, 31), [2.2, 0.6], plain(LEAF, 1)),
    ),
    ball(at(6.2, 0, 24.5), 1.6, plain(LEAF, 1.4)),
  ],
};

const sword: Blow['weapon'] = (along) => [
  ball(along(2), 2, plain(GLOW, 0)),
  ...limb(along(3), along(17), [1.5, 0.8], plain(IRON, 2.4)),
];

const club: Blow['weapon'] = (along) => [
  ...limb(along(0), along(11), [1, 2.8], plain(WOOD, 0.8)),
  ball(along(13.5), 1, plain(PLASTER, 1)),
];

/** Where the weapon points in each frame. Both land on the fourth. */
// prettier-ignore
const SLASH: Blow['angle'][] = [[-80, 10], [-115, 25], [-55, 10], [5, 0], [55, -10], [30, -25]];
// prettier-ignore
const SMASH: Blow['angle'][] = [[-30, 35], [-40, 75], [-40, 110], [10, -5], [10, -35], [0, -30]];
const CARRIED: Blow = { angle: [-20, -25], weapon: club };

/** The action example's art: `hero-attack-<facing>`, and a goblin's `idle`, `walk` and `attack`. */
export function addFighters(sheet: Sheet): void {
  FACINGS.forEach((name, facing) => {
    const paint = (costume: Costume, phase: number | null, blow: Blow): Picture =>
      paintSolids(figure(costume, facing, phase, blow), [0, 0, 0], { blob: 9, outline: 1.8 });
    const slash = SLASH.map((angle) => paint(COSTUMES.hero, 0.1, { angle, weapon: sword }));
    const smash = SMASH.map((angle) => paint(GOBLIN, 0.1, { angle, weapon: club }));
    const walk = Array.from({ length: 6 }, (_, frame) => paint(GOBLIN, frame / 6, CARRIED));
    sheet.add(`hero-attack-${name}`, slash, 0.05);
    sheet.add(`goblin-attack-${name}`, smash, 0.15);
    sheet.add(`goblin-walk-${name}`, walk, 0.11);
    sheet.add(`goblin-idle-${name}`, [paint(GOBLIN, null, CARRIED)]);
  });
}
