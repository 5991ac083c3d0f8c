import { halfTimber, masonry, plain, roofTiles, thatch } from '../paint/materials.js';
import { wrap } from '../paint/noise.js';
import { CLAY, GLOW, IRON, NEEDLE, PLASTER, RED, SLATE, STRAW, WOOD } from '../paint/palette.js';
import { ball, block, column, turned, type Material, type Solid } from '../paint/solids.js';
import { backCasement, casement, chimney, door, EAVES, gabledRoof } from './house-parts.js';
import { around, cells, type Model } from './model.js';

const WALL_HEIGHT = 44;
const walls = halfTimber(WALL_HEIGHT + 2, EAVES - 1);

/** Walls and a roof, two tiles deep and `length` units along x. */
function wing(length: number, cover: Material, ridge = CLAY): Solid[] {
  return [
    block([EAVES, EAVES, 0], [length - EAVES, 64 - EAVES, WALL_HEIGHT], walls),
    ...gabledRoof({
      from: [0, 0, WALL_HEIGHT - 2],
      to: [length, 64],
      rise: 28,
      cover,
      gable: walls,
      ridge,
    }),
  ];
}

/** A cottage on 3 × 2 cells. */
export function cottage(roof: 'thatch' | 'tiles'): Model {
  const thatched = roof === 'thatch';
  const trim = thatched ? NEEDLE : SLATE;
  return {
    solids: [
      ...(thatched ? wing(96, thatch(STRAW), STRAW) : wing(96, roofTiles(CLAY))),
      ...door([45, 59, 0], thatched ? RED : SLATE),
      ...casement([19, 59, 17], trim),
      ...casement([71, 59, 17], trim),
      ...[...casement([19, 91, 17], trim), ...casement([45, 91, 17], trim)].map(turned),
      ...[19, 71].flatMap((x) => backCasement([x, EAVES, 17], trim)),
      ...backCasement([45, EAVES, 17], trim).map(turned),
      ...chimney([22, 32, 60], 88),
    ],
    box: cells(3, 2, 5.5),
  };
}

/** Two wings around a courtyard that opens to the front, on 5 × 4 cells. */
export function farmhouse(): Model {
  const tiles = roofTiles(CLAY);
  return {
    solids: [
      ...wing(160, tiles),
      ...door([97, 59, 0], WOOD),
      ...casement([123, 59, 17], NEEDLE),
      ...[19, 45].flatMap((x) => casement([x, 123, 17], NEEDLE)),
      ...[
        ...wing(128, tiles),
        ...casement([97, 59, 17], NEEDLE),
        ...[19, 45].flatMap((y) => casement([y, 155, 17], NEEDLE)),
        ...[45, 97].flatMap((y) => backCasement([y, EAVES, 17], NEEDLE)),
      ].map(turned),
      ...[45, 123].flatMap((x) => backCasement([x, EAVES, 17], NEEDLE)),
      ...chimney([118, 32, 60], 88),
    ],
    box: cells(5, 4, 5.5),
    parts: [
      cells(5, 2, 5.5),
      [
        [0, 64, 0],
        [64, 128, 88],
      ],
    ],
  };
}

/** A striped lighthouse on 2 × 2 cells. */
export function lighthouse(): Model {
  const stripes: Material = ([x, y, z]) => {
    const slit = Math.abs(x - y + 5) < 2.5 && z > 50 && wrap(z, 22) > 6 && wrap(z, 22) < 15;
    if (slit) return [IRON, -1];
    return wrap(z, 44) < 22 ? [PLASTER, 0.7] : [RED, 0.2];
  };
  const lantern: Material = ([x, y, z]) => {
    const isBar = wrap((Math.atan2(y, x) / Math.PI) * 4 + 0.58, 1) < 0.16;
    return isBar ? [IRON, 0] : [GLOW, 1.3 - Math.abs(z - 112) / 6];
  };
  const railing = Array.from({ length: 20 }, (_, i) => {
    const angle = (i * Math.PI) / 10;
    return column([Math.cos(angle) * 17, Math.sin(angle) * 17, 102], 7, [0.5, 0.5], plain(IRON));
  });
  return {
    solids: [
      column([0, 0, 0], 20, [24, 22], masonry(7, 5, 8)),
      column([0, 0, 20], 76, [19.5, 13], stripes),
      column([0, 0, 94], 8, [13, 18.5], plain(PLASTER, 0.2)),
      ...railing,
      column([0, 0, 102], 18, [9, 9], lantern),
      column([0, 0, 120], 14, [13, 0.5], plain(RED, -0.2)),
      ball([0, 0, 136], 2.5, plain(STRAW, 1)),
      block([-10, 10, 0], [10, 24, 30], masonry(5, 5, 8)),
      ...door([0, 24, 0], SLATE),
    ],
    box: around(32, 140),
  };
}
