import { armor, club, stick, sword } from './gear.js';
import { COSTUMES, FACINGS, figure } from './models/figures.js';
import type { Angle, Costume, Pose, Weapon } from './models/figures.js';
import { plain } from './paint/materials.js';
import { LEAF, RED, ROCK } from './paint/palette.js';
import { Picture } from './paint/picture.js';
import { paintSolids } from './paint/ray-caster.js';
import type { Surface } from './paint/ray-caster.js';
import { ball, limb, UP } from './paint/solids.js';
import type { Solid } from './paint/solids.js';
import { WALK_FRAMES, WALK_FRAME_SECONDS } from './people.js';
import type { Sheet } from './sheet.js';

const GOBLIN: Costume = {
  coat: ROCK,
  legs: LEAF,
  hair: LEAF,
  skin: LEAF,
  eyes: plain(RED, 2),
  weapon: club,
  extras: (at) => [
    ...[-1, 1].flatMap((side) =>
      limb(at(0, side * 6, 27), at(-1, side * 11, 31), [2.2, 0.6], plain(LEAF, 1)),
    ),
    ball(at(6.2, 0, 24.5), 1.6, plain(LEAF, 1.4)),
  ],
};

/** Where the weapon points in each frame. Both land on the fourth. */
// prettier-ignore
const SLASH: Angle[] = [[-80, 10], [-115, 25], [-55, 10], [5, 0], [55, -10], [30, -25]];
// prettier-ignore
const SMASH: Angle[] = [[-30, 35], [-40, 75], [-40, 110], [10, -5], [10, -35], [0, -30]];
const CARRIED: Angle = [-20, -25];

const GEAR: Record<string, { weapon?: Weapon; body?: Costume['extras'] }> = {
  stick: { weapon: stick },
  sword: { weapon: sword },
  armor: { body: armor },
};

type Painter = (phase: number | null, angle?: Angle) => Picture;

/**
 * The action example's art: `hero-attack-<facing>`, the layers that the hero can wear, the same as loot,
 * and a goblin's `idle`, `walk` and `attack`, with the mask `goblin.skin`.
 */
export function addFighters(sheet: Sheet): void {
  const phases = (count: number): number[] => Array.from({ length: count }, (_, i) => i / count);
  FACINGS.forEach((name, facing) => {
    const slash = (paint: Painter): Picture[] => SLASH.map((angle) => paint(0.1, angle));
    const hero: Painter = (phase, angle) =>
      paintFigure(figure(COSTUMES.hero, facing, phase, angle));
    sheet.add(`hero-attack-${name}`, slash(hero), 0.05);
    for (const [item, gear] of Object.entries(GEAR)) {
      const paint: Painter = (phase, angle) => paintGear(gear, facing, phase, angle);
      const walk = phases(WALK_FRAMES).map((phase) => paint(phase));
      sheet.add(`${item}-attack-${name}`, slash(paint), 0.05);
      sheet.add(`${item}-walk@${name}`, walk, WALK_FRAME_SECONDS);
      sheet.add(`${item}-idle@${name}`, [paint(null)]);
    }
    for (const [stem, show] of Object.entries({ goblin: paintFigure, 'goblin.skin': paintSkin })) {
      const paint: Painter = (phase, angle = CARRIED) => show(figure(GOBLIN, facing, phase, angle));
      sheet.add(
        `${stem}-attack-${name}`,
        SMASH.map((angle) => paint(0.1, angle)),
        0.15,
      );
      sheet.add(
        `${stem}-walk-${name}`,
        phases(6).map((phase) => paint(phase)),
        0.11,
      );
      sheet.add(`${stem}-idle-${name}`, [paint(null)]);
    }
  });
  const lowered: Pose = (forward, left, up) => [
    (forward - left) / 2,
    (forward + left) / 2,
    (up - 5) / UP,
  ];
  sheet.add('loot-armor', [paintFigure(armor(lowered))]);
  sheet.add('loot-sword', [
    paintFigure(sword((pixels) => lowered(0, 8 - 0.8 * pixels, 8 + 0.9 * pixels))),
  ]);
}

function paintFigure(
  solids: Solid[],
  onSurface?: (sx: number, sy: number, surface: Surface) => void,
): Picture {
  return paintSolids(solids, [0, 0, 0], { blob: 9, outline: 1.8, onSurface });
}

/** Paints a figure, and keeps only the pixels that show some of its surfaces. */
function paintOnly(solids: Solid[], isKept: (surface: Surface) => boolean): Picture {
  const kept = new Set<string>();
  const whole = paintFigure(
    solids,
    (sx, sy, surface) => isKept(surface) && kept.add(`${sx} ${sy}`),
  );
  const part = new Picture(whole.width, whole.height, whole.anchor);
  part.forEach((x, y, sx, sy) => {
    const at = 4 * (y * whole.width + x);
    if (kept.has(`${sx} ${sy}`)) part.data.set(whole.data.subarray(at, at + 4), at);
  });
  return part;
}

/** What the hero hides of it is left out, so that it can lie over him in every facing. */
function paintGear(
  { weapon, body }: (typeof GEAR)[string],
  facing: number,
  phase: number | null,
  angle?: Angle,
): Picture {
  const own = new Set<Solid>();
  const owned = (solids: Solid[] = []): Solid[] => solids.filter((solid) => own.add(solid));
  const costume: Costume = {
    ...COSTUMES.hero,
    weapon: (along) => owned(weapon?.(along)),
    extras: (at) => [...COSTUMES.hero.extras(at), ...owned(body?.(at))],
  };
  return paintOnly(figure(costume, facing, phase, angle), ({ solid }) => own.has(solid));
}

function paintSkin(solids: Solid[]): Picture {
  const isSkin = ({ solid, point, normal }: Surface): boolean =>
    solid.material(point, normal)[0] === LEAF;
  const mask = paintOnly(solids, isSkin);
  mask.forEach((x, y) => mask.set(x, y, [255, 255, 255], mask.alphaAt(x, y)));
  return mask;
}
