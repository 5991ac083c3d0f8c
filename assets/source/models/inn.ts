import { halfTimber, masonry, plain, planks, roofTiles } from '../paint/materials.js';
import { CLAY, GLOW, IRON, RED, SLATE, WOOD } from '../paint/palette.js';
import { add, ball, block, turned, type Material, type Solid, type Vec } from '../paint/solids.js';
import { backCasement, casement, chimney, EAVES, gabledRoof } from './house-parts.js';
import type { Model } from './model.js';

// The origin is the back corner of the rooms, which cover 4 × 3 cells. The walls stand outside them.
const [WIDTH, DEPTH, STOREY] = [128, 96, 48];
/** A wall's box is thicker than the wall, to hold the shutters and flower boxes. */
const [WALL, BOX] = [4, 8];
const DOORWAY = [64, 96];

const stone = masonry(6);
const timber = halfTimber(STOREY, -2, 0);
const boards = planks(6, WOOD, -0.3);

function slab(min: Vec, max: Vec): Model {
  // A floor of no thickness still needs some for a ray to meet.
  return { solids: [block(add(min, [0, 0, -0.01]), max, boards)], box: [min, max] };
}

function frontWall(from: number, to: number, z: [number, number], fittings: Solid[]): Model {
  const [left, right] = [Math.max(from, -WALL), Math.min(to, WIDTH + WALL)];
  const material = z[0] < STOREY ? stone : timber;
  return {
    solids: [block([left, DEPTH, z[0]], [right, DEPTH + WALL, z[1]], material), ...fittings],
    box: [
      [from, DEPTH, z[0]],
      [to, DEPTH + BOX, z[1]],
    ],
  };
}

/** The three walls of a storey that have no door. */
function closedWalls(name: string, z: number): Record<string, Model> {
  const [top, material] = [z + STOREY, z === 0 ? stone : timber];
  const windows = [38, 64].flatMap((y) => casement([y, WIDTH + WALL, z + 18], RED)).map(turned);
  const farWindows = (...places: number[]): Solid[] =>
    places.flatMap((along) => backCasement([along, -WALL, z + 18], RED));
  const plasteredInside: Material = (point, normal) =>
    (normal[0] + normal[1] < 0 ? material : timber)(point, normal);
  const wall = (min: Vec, max: Vec, fittings: Solid[]): Model => ({
    solids: [block(min, max, plasteredInside), ...fittings],
    box: [min, max],
  });
  return {
    [`${name}-back`]: wall([-WALL, -WALL, z], [WIDTH, 0, top], farWindows(38, 90)),
    [`${name}-left`]: wall([-WALL, 0, z], [0, DEPTH, top], farWindows(64).map(turned)),
    [`${name}-right`]: {
      solids: [block([WIDTH, -WALL, z], [WIDTH + WALL, DEPTH, top], material), ...windows],
      box: [
        [WIDTH, -WALL, z],
        [WIDTH + BOX, DEPTH, top],
      ],
    },
  };
}

function roof(): Model {
  const [reach, z] = [WALL + EAVES, STOREY * 2];
  const tiles = roofTiles(SLATE);
  const dormer = [
    ...gabledRoof({
      from: [52, 44, z + 26],
      to: [DEPTH + 4, 84],
      rise: 15,
      cover: tiles,
      gable: timber,
      ridge: SLATE,
    }).map(turned),
    block([49, 60, z + 4], [79, DEPTH - 1, z + 28], planks(5)),
    ...casement([64, DEPTH - 1, z + 16], RED),
  ];
  return {
    solids: [
      ...gabledRoof({
        from: [-reach, -reach, z],
        to: [WIDTH + reach, DEPTH + reach],
        rise: 42,
        cover: tiles,
        gable: timber,
        ridge: CLAY,
      }),
      ...dormer,
      ...casement([51, WIDTH + WALL, z + 10], RED).map(turned),
      ...chimney([18, 48, z + 30], z + 60),
    ],
    box: [
      [-10, -10, z],
      [WIDTH + 10, DEPTH + 10, z + 60],
    ],
  };
}

/** A two-storey inn in separate pieces, so that a game can enter it and cut its roof away. */
export function innPieces(): Record<string, Model> {
  const face = DEPTH + WALL;
  const windows = (z: number, xs: number[]): Solid[] =>
    xs.flatMap((x) => casement([x, face, z + 18], RED));
  const post = (x: number): Solid => block([x, DEPTH, 0], [x + 3, face + 1, 40], plain(WOOD, -0.6));
  const lantern = [
    ball([104, face + 2, 29], 2.8, plain(GLOW, 1), 1.3),
    block([102, face, 32], [106, face + 4, 34], plain(IRON)),
  ];
  const top = roof();
  const upperFront = frontWall(
    -WALL,
    WIDTH + BOX,
    [STOREY, STOREY * 2],
    [...windows(STOREY, [12, 38, 90, 116])],
  );
  return {
    floor: slab([0, 0, 0], [WIDTH, DEPTH, 0]),
    ...closedWalls('lower', 0),
    'lower-front': frontWall(-WALL, DOORWAY[0], [0, STOREY], [...windows(0, [16, 42]), post(61)]),
    'lower-corner': frontWall(DOORWAY[1], WIDTH + BOX, [0, STOREY], [...lantern, post(96)]),
    lintel: frontWall(
      DOORWAY[0],
      DOORWAY[1],
      [40, STOREY],
      [block([64, DEPTH, 40], [96, face + 1, 44], plain(WOOD, -0.6))],
    ),
    // The stairs rise towards -x along the back wall, and arrive on the landing.
    landing: slab([0, 0, STOREY - 4], [32, 32, STOREY]),
    'upper-floor': slab([0, 32, STOREY - 4], [WIDTH, DEPTH, STOREY]),
    ...closedWalls('upper', STOREY),
    'upper-front': { ...upperFront, shadedBy: top.solids },
    roof: top,
  };
}
