/** Pieces to build a house from, each with its feet at the origin. Walls run along x, and face +y. */
import { faceCoordinates, masonry, plain, planks, roofTiles } from '../paint/materials.js';
import { hash, noise, wrap } from '../paint/noise.js';
import { CLAY, IRON, LEAF, PLASTER, STONE, STRAW, WOOD } from '../paint/palette.js';
import { ball, block, type Material, type Plane, type Solid } from '../paint/solids.js';
import { chimney } from './house-parts.js';
import type { Extent, Model } from './model.js';

const STOREY = 48;
const WALL: Extent = [
  [-16, -2, 0],
  [16, 2, STOREY],
];
const beam = plain(WOOD, -0.8);

const timber: Material = (point, normal) => {
  if (normal[2] > 0.8) return [WOOD, -1.2];
  const [along, up] = faceCoordinates(point, normal);
  const fromPost = Math.min(wrap(along + 16, 32), 31 - wrap(along + 16, 32));
  const isBeam = fromPost < 2 || up < 3 || up >= STOREY - 6 || (up >= 14 && up < 16);
  const isBrace = Math.abs(up - fromPost - STOREY + 14) < 1.5;
  if (isBeam || isBrace || Math.abs(normal[0]) > 0.8)
    return [WOOD, -0.9 + noise(along / 2, up / 5, 1) * 0.25];
  return [PLASTER, 0.2 + noise(along / 6, up / 4, 2) * 0.25];
};

const stone: Material = (point, normal) =>
  normal[2] > 0.8 ? [STONE, -0.9] : masonry(0, 6, 16)(point, normal);

/** The boxes of a wall round a hole. */
function around(half: number, sill: number, head: number): Extent[] {
  const span = (x0: number, x1: number, z0: number, z1: number): Extent => [
    [x0, -2, z0],
    [x1, 2, z1],
  ];
  const below = sill > 0 ? [span(-half, half, 0, sill)] : [];
  return [
    span(-16, -half, 0, STOREY),
    span(half, 16, 0, STOREY),
    span(-half, half, head, STOREY),
    ...below,
  ];
}

function walls(name: string, material: Material): Record<string, Model> {
  const built = (parts: Extent[]): Solid[] => parts.map((part) => block(...part, material));
  const window = around(7, 18, 36);
  const casement = [
    block([-0.5, -0.5, 18], [0.5, 0.5, 36], beam),
    block([-7, -0.5, 27], [7, 0.5, 28], beam),
    block([-9, -3, 16], [9, 3, 18], plain(WOOD, 0.2)),
    ...[-12, 7].map((x) => block([x, -3, 18], [x + 5, 3, 36], planks(5, LEAF, -0.9))),
  ];
  const doorway = around(11, 0, 39);
  const frame = [
    ...built(doorway),
    block([-13, -2.5, 39], [13, 2.5, 42], beam),
    ...[-13, 11].map((x) => block([x, -2.5, 0], [x + 2, 2.5, 39], beam)),
  ];
  const boards = planks(4, CLAY, -0.9);
  const leaves = [-11, 9].map((x): Extent => [
    [x, 0, 0],
    [x + 2, 8, 39],
  ]);
  const shut = [
    block([-11, -1, 0], [11, 1, 39], boards),
    ...[8, 30].map((z) => block([-11, -1.5, z], [11, 1.5, z + 1], plain(IRON))),
    ...[-2, 2].map((x) => ball([x, 0, 19], 2.6, plain(STRAW, 0.6), 0.5)),
  ];
  return {
    [`${name}Wall`]: { solids: built([WALL]), box: WALL },
    [`${name}Window`]: { solids: [...built(window), ...casement], box: WALL, parts: window },
    [`${name}Door`]: { solids: [...frame, ...shut], box: WALL },
    [`${name}DoorOpen`]: {
      solids: [...frame, ...leaves.map((leaf) => block(...leaf, boards))],
      box: WALL,
      parts: [...doorway, ...leaves],
    },
  };
}

function railing(): Model {
  const bars = [-14, -6, 2, 10].map((x) => block([x + 1, -1, 0], [x + 3, 1, 13], plain(WOOD)));
  const rails = [0, 13].map((z) => block([-16, -2, z], [16, 2, z + 2], plain(WOOD, -0.4)));
  return { solids: [...bars, ...rails], box: [WALL[0], [16, 2, 15]] };
}

function floor(material: Material): Model {
  const box: Extent = [
    [-16, -16, -4],
    [16, 16, 0],
  ];
  return { solids: [block(...box, material)], box };
}

const flags: Material = ([x, y]) => {
  const [column, row] = [Math.floor(x / 16), Math.floor(y / 16)];
  if (wrap(x, 16) < 1 || wrap(y, 16) < 1) return [CLAY, -1.4];
  return (column + row) % 2 === 0 ? [CLAY, -0.5] : [PLASTER, -0.6 + hash(column, row) * 0.3];
};

/** One cell of a flight, which rises one level toward -y. */
function stairs(): Model {
  const tread: Material = (_, normal) => [WOOD, normal[2] > 0.8 ? 0.7 : -0.7];
  const steps = [0, 1, 2, 3].map((i) =>
    block([-13, 8 - 8 * i, 4 * i], [13, 16 - 8 * i, 4 * i + 4], tread),
  );
  const slope = (side: number, limit: number): Plane => [[0, side * 0.5, side], limit];
  const strings = [-14, 12].map((x) =>
    block([x, -16, 0], [x + 2, 16, 22], beam, [slope(1, 13), slope(-1, -3)]),
  );
  return {
    solids: [...steps, ...strings],
    box: [
      [-16, -16, 0],
      [16, 16, 16],
    ],
  };
}

/** Half a gabled roof for 7 × 5 cells, which rises toward -y. Its ridge is 2.75 cells from its eaves. */
function roof(): Model {
  const [half, reach, rise] = [120, 44, 55];
  const pitch = rise / (2 * reach);
  const under = (drop: number): Plane => [[0, pitch, 1], rise / 2 - drop];
  const over: Plane = [[0, -pitch, -1], 4 - rise / 2];
  const gable: Material = (point, normal) => {
    const [along, up] = faceCoordinates(point, normal);
    const isBeam = wrap(along + reach + 1, 16) < 2 || up < 2 || (up >= 24 && up < 27);
    return isBeam ? [WOOD, -0.9] : [PLASTER, 0.2 + noise(along / 6, up / 4, 2) * 0.25];
  };
  return {
    solids: [
      block([-114, -reach, 0], [114, reach - 6, rise], gable, [under(2)]),
      block([-half, -reach, -4], [half, reach, rise], roofTiles(CLAY), [under(0), over]),
      block([-half, -reach, rise - 2], [half, 3 - reach, rise + 1], planks(8, CLAY, -0.9)),
    ],
    box: [
      [-half, -reach, 0],
      [half, reach, rise],
    ],
  };
}

export function houseKit(): Record<string, Model> {
  return {
    ...walls('stone', stone),
    ...walls('timber', timber),
    railing: railing(),
    planks: floor(planks(8, WOOD, -0.3)),
    tiles: floor(flags),
    stairs: stairs(),
    roof: roof(),
    chimney: {
      solids: chimney([0, 0, 0], 40),
      box: [
        [-6, -6, 0],
        [6, 6, 40],
      ],
    },
  };
}
