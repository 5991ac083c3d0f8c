import { faceCoordinates, masonry, plain, planks, roofTiles, thatch } from '../paint/materials.js';
import { hash, noise, randomStream, wrap } from '../paint/noise.js';
import { AMBER, CLAY, GLOW, GRASS, IRON, LEAF, PLASTER } from '../paint/palette.js';
import { RED, SEA, SLATE, STONE, STRAW, WOOD, type Shades } from '../paint/palette.js';
import { ball, block, column, dot, limb, unit } from '../paint/solids.js';
import type { Material, Plane, Solid, Vec } from '../paint/solids.js';
import { gabledRoof } from './house-parts.js';
import { around, cells, type Model } from './model.js';

const timber = plain(WOOD, -0.2);

function post(x: number, y: number, top: number): Solid {
  return block([x - 1, y - 1, 0], [x + 1.5, y + 1.5, top], timber);
}

/** A braced crate, `width` units square. */
export function crate(width: number, height: number): Model {
  const boards = planks(5, WOOD, -0.3);
  const material: Material = (point, normal) => {
    const [u, v] = faceCoordinates(point, normal);
    const span = normal[2] > 0.8 ? width : height;
    const edge = Math.min(u, v, width - 1 - u, span - 1 - v);
    const brace = normal[2] < 0.8 && Math.abs((u * span) / width - v) < 1.8;
    if (edge < 3 || brace) return [WOOD, 0.5];
    return edge === 3 ? [WOOD, -1.1] : boards(point, normal);
  };
  const box = cells(width / 32, width / 32, height / 16);
  return { solids: [block(...box, material)], box };
}

export function barrel(): Model {
  const staves: Material = ([x, y, z], normal) => {
    if (normal[2] > 0.8) return [WOOD, x * x + y * y > 20 ? 0.4 : -0.8];
    if (Math.abs(Math.abs(z - 10) - 5) < 1) return [IRON, 0.4];
    return [WOOD, wrap(x - y, 4) < 1 ? -0.5 : 0.2];
  };
  return {
    solids: [column([0, 0, 0], 10, [5.8, 7.2], staves), column([0, 0, 10], 10, [7.2, 5.8], staves)],
    box: around(8, 20),
  };
}

export function well(): Model {
  const rim: Material = (point, normal) => {
    const inside = normal[2] > 0.8 && point[0] ** 2 + point[1] ** 2 < 72;
    return inside ? [SEA, -2] : masonry(4, 4, 6)(point, normal);
  };
  return {
    solids: [
      column([0, 0, 0], 13, [12, 12], rim),
      ...[-12, 11].map((x) => post(x, 0, 40)),
      ...limb([-12, 0, 27], [12, 0, 27], [1.6, 1.6], timber),
      column([0, 0, 16], 5, [2, 2.6], plain(IRON, 1)),
      ...gabledRoof({
        from: [-16, -12, 36],
        to: [16, 12],
        rise: 10,
        cover: roofTiles(CLAY),
        gable: timber,
        ridge: CLAY,
      }),
    ],
    box: around(16, 52),
  };
}

/** A market stall on 2 × 1 cells, under a striped awning. */
export function stall(stripe: Shades): Model {
  const awning: Material = ([x]) => (wrap(x, 16) < 8 ? [stripe, -0.4] : [PLASTER, 0]);
  const produce = Array.from({ length: 36 }, (_, i) => {
    const shades = [RED, LEAF, AMBER][Math.floor(i / 12)];
    const x = 9 + Math.floor(i / 3) * 3.7 + Math.floor(i / 12) * 2.5;
    return ball([x, 19 + (i % 3) * 4, 15 + hash(i) * 2], 2.6, plain(shades, 0.7));
  });
  const valance = Array.from({ length: 8 }, (_, i) =>
    block([i * 8 + 1, 25, 34], [i * 8 + 7, 26, 38], awning),
  );
  return {
    solids: [
      block([3, 15, 0], [61, 31, 14], planks()),
      ...[3, 60].flatMap((x) => [post(x, 2, 45), post(x, 23, 38)]),
      block([0, 0, 36], [64, 26, 48], awning, [
        [[0, 0.35, 1], 48],
        [[0, -0.35, -1], -46],
      ]),
      ...valance,
      ...produce,
    ],
    box: cells(2, 1, 3),
  };
}

export function lamp(): Model {
  return {
    solids: [
      column([0, 0, 0], 5, [3, 1.6], plain(IRON, 0.3)),
      column([0, 0, 5], 30, [1.1, 1.1], plain(IRON, 0.3)),
      column([0, 0, 35], 8, [2.2, 3.2], plain(GLOW, 0.8)),
      column([0, 0, 43], 5, [4, 0.4], plain(IRON)),
    ],
    box: around(4, 48),
  };
}

/** A faceted, mossy boulder. */
export function boulder(reach: number, seed: number): Model {
  const random = randomStream(seed);
  const facets = Array.from({ length: 22 }, (_, i): Plane => {
    const normal = unit([Math.cos(i * 2.4), Math.sin(i * 2.4), random(0, 1.3)]);
    return [normal, reach * random(0.72, 0.95)];
  });
  const material: Material = ([x, y, z], normal) =>
    normal[2] + noise(x / 4, y / 4, seed) * 0.5 > 1.05
      ? [GRASS, -0.8]
      : [STONE, -0.3 + noise((x - y) / 5, z / 2, seed) * 0.25];
  const box = around(reach, reach + 4);
  return { solids: [block(...box, material, facets)], box };
}

export function haystack(): Model {
  const straw = thatch(STRAW);
  const material: Material = ([x, y, z], normal) => [STRAW, straw([x - y, 0, z], normal)[1] + 0.6];
  return {
    solids: [
      column([0, 0, 0], 12, [11.5, 11], material),
      ball([0, 0, 14], 15, material, 1.05),
      post(0, 0, 32),
    ],
    box: around(12, 32),
  };
}

/** A sailing boat along x, on 2 × 1 cells. */
export function boat(): Model {
  const hull: Material = ([x, y, z], normal) => {
    if (normal[2] < 0.8) return z > 7 ? [PLASTER, 1] : [SLATE, wrap(z, 3) < 1 ? 0 : 0.8];
    const inside = Math.abs(y - 16) < halfBeam(x) - 2.2 && x > 5;
    return [WOOD, !inside ? 0.4 : wrap(x, 16) < 4 ? 0 : -1.9];
  };
  const halfBeam = (x: number): number => 12 * (1 - ((x - 26) / 37) ** 2);
  const sides = [4, 12, 20, 28, 36, 44, 52, 60].flatMap((x) =>
    [-1, 1].map((side): Plane => {
      const normal: Vec = [halfBeam(x - 0.5) - halfBeam(x + 0.5), side, -0.35];
      return [normal, dot(normal, [x, 16 + side * halfBeam(x), 10])];
    }),
  );
  const canvas: Material = ([x, , z]) =>
    Math.abs(z - 30) < 3 ? [RED, 0.2] : [PLASTER, wrap(x, 7) < 1 ? 0.5 : 1];
  return {
    solids: [
      block([3, 0, 0], [64, 32, 10], hull, sides),
      post(38, 16, 68),
      block([6, 15, 17], [38, 17, 19], timber),
      block([7, 16, 19], [37, 17, 66], canvas, [[[-1.55, 0, 1], 9]]),
      block([41, 16, 15], [61, 17, 60], canvas, [[[2.2, 0, 1], 150]]),
    ],
    box: cells(2, 1, 4.25),
  };
}

export function table(): Model {
  return {
    solids: [
      column([0, 0, 0], 12, [4, 2], timber),
      column([0, 0, 12], 2, [11, 11], planks(5, WOOD, 0.2)),
      column([-3, 2, 14], 4, [1.8, 1.8], plain(STONE, 0.5)),
      ball([4, -2, 15], 3, plain(AMBER, 0.6), 0.7),
    ],
    box: around(12, 20),
  };
}

/** A bed along x, on 2 × 1 cells. */
export function bed(): Model {
  const quilt: Material = ([x, y]) => [RED, (Math.floor(x / 6) + Math.floor(y / 6)) % 2 ? 0 : -0.6];
  return {
    solids: [
      block([0, 0, 0], [3, 24, 16], planks()),
      block([3, 0, 0], [48, 24, 6], timber),
      block([3, 1, 6], [46, 23, 9], plain(PLASTER, 0.3)),
      block([16, 0, 5], [47, 24, 10], quilt),
      ...limb([9, 7, 10], [9, 17, 10], [4, 4], plain(PLASTER, 1)),
    ],
    box: cells(1.5, 0.75, 1),
  };
}
