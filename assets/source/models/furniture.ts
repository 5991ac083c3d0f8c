/** Furniture, each piece with its feet at the origin and its front toward +y. */
import { masonry, plain, planks } from '../paint/materials.js';
import { hash } from '../paint/noise.js';
import { AMBER, CLAY, GLOW, IRON, LEAF, PLASTER, PLUM, RED } from '../paint/palette.js';
import { SEA, SLATE, STRAW, WOOD, type Shades } from '../paint/palette.js';
import { ball, block, column, limb, type Material, type Solid } from '../paint/solids.js';
import type { Extent, Model } from './model.js';

const wood = plain(WOOD, -0.3);
const dark = plain(WOOD, -1.2);

function boxOf(halfX: number, back: number, front: number, top: number): Extent {
  return [
    [-halfX, back, 0],
    [halfX, front, top],
  ];
}

function legs(halfX: number, halfY: number, top: number): Solid[] {
  return [-halfX, halfX - 2].flatMap((x) =>
    [-halfY, halfY - 2].map((y) => block([x, y, 0], [x + 2, y + 2, top], dark)),
  );
}

function table(): Model {
  return {
    solids: [
      ...legs(13, 10, 12),
      block([-15, -12, 12], [15, 12, 14], planks(6, WOOD, 0.3)),
      ...[-8, 8].map((x) => column([x, x / 3, 14], 1, [4, 4.5], plain(PLASTER, 0.8))),
      ball([-8, -3, 16], 3, plain(AMBER, 0.4), 0.7),
      column([0, -5, 14], 6, [2, 1.5], plain(SLATE, 0.4)),
    ],
    box: boxOf(15, -12, 12, 14),
  };
}

function chair(): Model {
  return {
    solids: [
      ...legs(6, 6, 7),
      block([-6, -6, 7], [6, 6, 9], plain(RED, -0.3)),
      ...[-6, 4].map((x) => block([x, -6, 9], [x + 2, -4, 21], dark)),
      block([-6, -6, 15], [6, -4, 20], wood),
    ],
    box: boxOf(6, -6, 6, 21),
    parts: [boxOf(6, -6, -4, 21), boxOf(6, -4, 6, 9)],
  };
}

function sofa(): Model {
  const cloth = plain(SEA, -1.5);
  return {
    solids: [
      block([-22, -13, 0], [22, 7, 7], dark),
      block([-22, -13, 3], [22, -7, 19], cloth),
      ...[-22, 17].map((x) => block([x, -13, 3], [x + 5, 7, 13], cloth)),
      ...[-17, 0.5].map((x) => block([x, -7, 5], [x + 16.5, 7, 9], plain(SEA, -1))),
      ball([-12, -5, 13], 6, plain(STRAW, 0.2), 0.8),
    ],
    box: boxOf(22, -13, 7, 19),
    parts: [boxOf(22, -13, -7, 19), boxOf(22, -7, 7, 11)],
  };
}

/** Its head is against the wall behind its cell, and it reaches over the next. */
function bed(cover: Shades): Model {
  const quilt: Material = ([x, y]) => [
    cover,
    (Math.floor(x / 6) + Math.floor(y / 6)) % 2 ? 0 : -0.6,
  ];
  return {
    solids: [
      block([-13, -14, 0], [13, -11, 20], planks()),
      block([-13, -11, 0], [13, 36, 6], dark),
      block([-12, -11, 6], [12, 34, 10], plain(PLASTER, 0.3)),
      block([-13, 2, 5], [13, 35, 11], quilt),
      ...limb([-5, -5, 11], [5, -5, 11], [4.5, 4.5], plain(PLASTER, 1)),
    ],
    box: boxOf(13, -14, 36, 20),
    parts: [boxOf(13, -14, -11, 20), boxOf(13, -11, 36, 11)],
  };
}

function shelves(): Model {
  const covers = [RED, SLATE, LEAF, STRAW, PLUM];
  const books = [2, 13, 24].flatMap((z) =>
    Array.from({ length: 7 }, (_, i) => {
      const paint = plain(covers[Math.floor(hash(i, z) * covers.length)], -0.3);
      return block([3 * i - 11, -13, z], [3 * i - 8, -7, z + 6 + 3 * hash(z, i)], paint);
    }),
  );
  return {
    solids: [
      block([-13, -14, 0], [13, -13, 35], planks(6, WOOD, -1)),
      ...[-13, 11].map((x) => block([x, -14, 0], [x + 2, -6, 34], wood)),
      ...[0, 11, 22, 33].map((z) => block([-13, -13, z], [13, -6, z + 2], wood)),
      ...books,
    ],
    box: boxOf(13, -14, -6, 35),
  };
}

function dresser(): Model {
  const drawers = [2, 9].flatMap((z) => [
    block([-11, 0, z], [11, 1, z + 6], plain(WOOD, 0.3)),
    ...[-5, 5].map((x) => ball([x, 1, z + 3], 1.3, plain(STRAW, 1))),
  ]);
  return {
    solids: [
      block([-13, -14, 0], [13, 0, 16], dark),
      block([-14, -14, 16], [14, 1, 18], wood),
      ...drawers,
      column([6, -7, 18], 5, [2.5, 3.5], plain(PLASTER, 0.6)),
      ball([-6, -7, 20], 3.5, plain(LEAF, 0.2), 0.8),
    ],
    box: boxOf(14, -14, 1, 18),
  };
}

function stove(): Model {
  const bricks = masonry(0, 4, 8);
  return {
    solids: [
      block([-14, -14, 0], [14, 4, 16], bricks),
      block([-15, -14, 16], [15, 5, 18], plain(IRON)),
      block([-7, 4, 2], [7, 4.5, 12], plain(IRON, -1)),
      block([-5, 4, 3], [5, 5, 9], ([, , z]) => [GLOW, 1.5 - z / 3]),
      column([5, -4, 18], 6, [4, 5], plain(CLAY)),
      column([-8, -9, 18], 16, [2.5, 2.5], plain(IRON)),
    ],
    box: boxOf(15, -14, 5, 18),
  };
}

function lamp(): Model {
  return {
    solids: [
      column([0, 0, 0], 2, [4, 3], dark),
      column([0, 0, 2], 22, [1, 1], dark),
      column([0, 0, 24], 8, [6, 3.5], plain(GLOW, 1)),
    ],
    box: boxOf(4, -4, 4, 32),
  };
}

function rug(): Model {
  const weave: Material = ([x, y]) => {
    const fromEdge = Math.min(36 - Math.abs(x), 26 - Math.abs(y));
    if (fromEdge >= 3 && fromEdge < 6) return [STRAW, -0.6];
    const ring = Math.floor((Math.abs(x) + 1.4 * Math.abs(y)) / 6);
    return fromEdge >= 6 && ring % 2 === 0 && ring < 4 ? [STRAW, -0.9] : [RED, -1.5];
  };
  return { solids: [block([-36, -26, -0.01], [36, 26, 0], weave)], box: boxOf(36, -26, 26, 0) };
}

export function furniture(): Record<string, Model> {
  const beds = { bed: bed(RED), cot: bed(SLATE) };
  const storage = { shelves: shelves(), dresser: dresser() };
  return {
    table: table(),
    chair: chair(),
    sofa: sofa(),
    ...beds,
    ...storage,
    stove: stove(),
    lamp: lamp(),
    rug: rug(),
  };
}
