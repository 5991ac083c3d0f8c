import { plain } from './paint/materials.js';
import { wrap } from './paint/noise.js';
import { GLOW, type Rgb } from './paint/palette.js';
import { Picture } from './paint/picture.js';
import { paintSolids } from './paint/ray-caster.js';
import { ball } from './paint/solids.js';
import { Sheet, type Output } from './sheet.js';

const FLAME_FRAMES = 6;
/** How much nearer the eye a halo is than its middle, in cells. */
const HALO_NEARNESS = 1;

/** The art of things that shine. */
export function addGlows(output: Output): void {
  const sheet = new Sheet('glows');
  // A flame has five tongues, so it repeats when each has risen by a fifth.
  const flames = Array.from({ length: FLAME_FRAMES }, (_, i) => paintFlame(i / FLAME_FRAMES / 5));
  sheet.add('flame', flames, 0.09);
  sheet.writeTo(output);
  addHalo(output);
}

/** Its depth map holds it in front of its lamp at every turn, so it needs no offset in the grid. */
function addHalo(output: Output): void {
  const sheet = new Sheet('halo');
  const halo = paintHalo(40, [255, 190, 110]);
  const black = new Picture(halo.width, halo.height, halo.anchor);
  const range = [HALO_NEARNESS, HALO_NEARNESS + 1] as const;
  const disc = sheet.addMapped('disc', halo, { depth: { pixels: black, range } });
  sheet.addViews('halo', () => disc);
  sheet.writeTo(output);
}

function paintFlame(phase: number): Picture {
  const tongues = [0, 1, 2, 3, 4].map((i) => {
    const rise = wrap(phase + i / 5, 1);
    const sway = Math.sin(i * 2.4 + rise * 4) * 2 * rise;
    return ball(
      [sway, -sway, 3 + 13 * rise],
      5.5 * (1 - rise) + 1,
      plain(GLOW, 1.5 - 3.5 * rise),
      1.3,
    );
  });
  return paintSolids([ball([0, 0, 3], 6, plain(GLOW, -0.5)), ...tongues], [0, 0, 0], {
    outline: 0.8,
  });
}

/** A soft disc of light, to be added to what is behind it. */
function paintHalo(radius: number, color: Rgb): Picture {
  const picture = new Picture(2 * radius, 2 * radius, [radius, radius]);
  picture.forEach((x, y, sx, sy) => {
    const closeness = Math.max(0, 1 - Math.hypot(sx, sy) / radius);
    picture.set(x, y, color, Math.round(150 * closeness ** 3));
  });
  return picture;
}
