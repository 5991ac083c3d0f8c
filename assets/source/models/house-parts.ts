import { faceCoordinates, masonry, plain, planks } from '../paint/materials.js';
import { hash } from '../paint/noise.js';
import { BLOSSOM, GLOW, IRON, LEAF, RED, STONE, WOOD, type Shades } from '../paint/palette.js';
import {
  ball,
  block,
  mirrored,
  type Material,
  type Plane,
  type Solid,
  type Vec,
} from '../paint/solids.js';

// Every part here is for a wall that faces +y or a ridge along x; `turned` gives the other way.

/** A lit window with shutters and a flower box. `at` is the middle of its sill. */
export function casement([x, y, z]: Vec, shutters: Shades): Solid[] {
  const panes: Material = (point, normal) => {
    const [u, v] = faceCoordinates(point, normal);
    const [across, up] = [u - x, v - z];
    const bar = across <= -5 || across >= 4 || across === 0 || up <= 0 || up === 6 || up >= 12;
    return bar || normal[1] < 0.9 ? [WOOD, -1.3] : [GLOW, 0.9 - up / 7];
  };
  const flowers = [-4, -2, 0, 2, 4].map((dx, i) => {
    const shades = i % 2 ? LEAF : hash(x, z) < 0.5 ? RED : BLOSSOM;
    return ball([x + dx, y + 2, z + 0.5], 1.7, plain(shades, 0.7));
  });
  return [
    block([x - 5, y, z], [x + 5, y + 1, z + 13], panes),
    block([x - 9, y, z], [x - 5, y + 1, z + 13], planks(4, shutters, 0.2)),
    block([x + 5, y, z], [x + 9, y + 1, z + 13], planks(4, shutters, 0.2)),
    block([x - 6, y, z - 3], [x + 6, y + 3, z], plain(WOOD)),
    ...flowers,
  ];
}

/** The same in a wall that faces -y. */
export function backCasement(at: Vec, shutters: Shades): Solid[] {
  return casement(at, shutters).map((solid) => mirrored(solid, at[1]));
}

/** A round-topped door in a stone frame. `at` is the middle of its threshold. */
export function door([x, y]: Vec, shades: Shades): Solid[] {
  const arched = (half: number, top: number, depth: number, material: Material): Solid =>
    block([x - half, y, 0], [x + half, y + depth, top], material, [
      [[1, 0, 1], x + half + top - 4],
      [[-1, 0, 1], half - x + top - 4],
    ]);
  return [
    arched(10, 34, 1, masonry(0, 5, 7)),
    arched(7, 31, 1.5, planks(4, shades, -0.3)),
    ball([x + 4, y + 2, 15], 1.2, plain(GLOW)),
    block([x - 10, y, 0], [x + 10, y + 5, 2], plain(STONE)),
  ];
}

export interface Roof {
  /** The back corner of the eaves, and their front corner. */
  from: Vec;
  to: readonly [number, number];
  rise: number;
  cover: Material;
  gable: Material;
  ridge: Shades;
}

/** How far eaves stand out from the walls. */
export const EAVES = 5;

export function gabledRoof({ from, to, rise, cover, gable, ridge }: Roof): Solid[] {
  const [[x0, y0, z], [x1, y1]] = [from, to];
  const [middle, slope, thickness] = [(y0 + y1) / 2, (rise * 2) / (y1 - y0), 4];
  const under = (side: number, drop: number): Plane => [
    [0, side * slope, 1],
    side * slope * middle + z + rise + thickness - drop,
  ];
  const over = (side: number): Plane => [[0, -side * slope, -1], -under(side, thickness)[1]];
  const top = z + rise + thickness;
  return [
    block([x0 + EAVES, y0 + EAVES, z], [x1 - EAVES, y1 - EAVES, top], gable, [
      under(1, 2),
      under(-1, 2),
    ]),
    block([x0, middle, z], [x1, y1, top], cover, [under(1, 0), over(1)]),
    block([x0, y0, z], [x1, middle, top], cover, [under(-1, 0), over(-1)]),
    block([x0, middle - 2, top - 2], [x1, middle + 2, top + 1], planks(8, ridge, -0.3)),
  ];
}

export function chimney([x, y, z]: Vec, top: number): Solid[] {
  return [
    block([x - 5, y - 5, z], [x + 5, y + 5, top - 3], masonry(0, 4, 6)),
    block([x - 6, y - 6, top - 3], [x + 6, y + 6, top], plain(STONE)),
    block([x - 3, y - 3, top - 1], [x + 3, y + 3, top], plain(IRON, -3)),
  ];
}
