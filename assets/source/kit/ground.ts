import { paintCliff } from '../ground/cliffs.js';
import { grain, grass, paving, type Spot } from '../ground/tops.js';
import { wrap } from '../paint/noise.js';
import { colorOf, EARTH, PLASTER, ROCK, SAND, type Paint } from '../paint/palette.js';
import { Picture } from '../paint/picture.js';
import type { Sheet } from '../sheet.js';

type Surface = (spot: Spot, variant: number) => Paint;

const speckled =
  (shades: Paint[0], tone: number): Surface =>
  (spot, variant) => {
    const fine = grain(spot, 16, 7 + variant);
    return [shades, tone + (fine > 0.7 ? 0.5 : fine < -0.7 ? -0.5 : 0)];
  };

/** Ground that fills a cell, and how many variants it has. */
const GROUNDS: Record<string, [Surface, number]> = {
  grass: [(spot, variant) => grass(spot, [0, 1, 2, 3, 1, 2, 0, 4][variant]), 8],
  flowers: [(spot, variant) => grass(spot, 4 + variant), 3],
  sand: [speckled(SAND, 3.5), 3],
  earth: [speckled(EARTH, 3), 3],
  rock: [speckled(ROCK, 3), 3],
  snow: [speckled(PLASTER, 5), 3],
};

/** Ground that lies on other ground, and joins its neighbours. */
const PATCHES: Record<string, Surface> = {
  path: speckled(EARTH, 4),
  paving,
  field: (spot) => [EARTH, wrap(spot.y * 4, 1) < 0.4 ? 1.5 : 2.3 + grain(spot, 16, 7) / 4],
};

/** Round the cell from +x, edges and corners in turn. Bit n of a patch's number says that it joins the nth. */
const AROUND = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
];

function paintDiamond(paint: (spot: Spot) => Paint | null): Picture {
  const picture = new Picture(64, 32, [32, 16]);
  picture.forEach((column, row, sx, sy) => {
    const spot = { x: sy / 32 + sx / 64 + 0.5, y: sy / 32 - sx / 64 + 0.5, column, row };
    if (Math.min(spot.x, spot.y) < 0 || Math.max(spot.x, spot.y) > 1) return;
    const found = paint(spot);
    if (found) picture.set(column, row, colorOf(found));
  });
  return picture;
}

/** How far a spot lies within a patch that joins the sides in `mask`. */
function depthIn(mask: number, { x, y }: Spot): number {
  const [dx, dy] = [x < 0.5 ? -1 : 1, y < 0.5 ? -1 : 1];
  const joins = (u: number, v: number): boolean =>
    Boolean((mask >> AROUND.findIndex(([a, b]) => a === u && b === v)) & 1);
  const [u, v] = [Math.min(x, 1 - x), Math.min(y, 1 - y)];
  if (joins(dx, dy)) return 1;
  if (joins(dx, 0) && joins(0, dy)) return Math.hypot(u, v);
  if (joins(dx, 0)) return v;
  return joins(0, dy) ? u : 0.5 - Math.hypot(0.5 - u, 0.5 - v);
}

function isPossible(mask: number): boolean {
  const has = (bit: number): boolean => Boolean((mask >> (bit % 8)) & 1);
  return [1, 3, 5, 7].every((corner) => !has(corner) || (has(corner - 1) && has(corner + 1)));
}

export function addGround(sheet: Sheet): void {
  for (const [name, [surface, count]] of Object.entries(GROUNDS)) {
    for (let variant = 0; variant < count; variant++) {
      sheet.add(`kit/ground/${name}/${variant}`, [paintDiamond((spot) => surface(spot, variant))]);
    }
  }
  for (const [name, surface] of Object.entries(PATCHES)) {
    for (const mask of [...Array(256).keys()].filter(isPossible)) {
      const picture = paintDiamond((spot) => {
        const depth = depthIn(mask, spot) + grain(spot, 8, 3) * 0.035;
        if (depth < 0.09) return null;
        return depth < 0.14 ? [EARTH, 3.5] : surface(spot, mask % 3);
      });
      sheet.add(`kit/patch/${name}/${mask}`, [picture]);
    }
  }
  // The second turn's faces are the most alike in tone, which suits a scene that lights them.
  sheet.add('kit/part/cliff', [paintCliff(8, 0, true, 2)]);
}
