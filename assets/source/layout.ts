import { MODELS } from './catalog.js';

/** One thing in the village. */
export interface Placement {
  /** A key of `MODELS`. */
  model: string;
  /** Where the model's origin goes: the middle of a round thing, or the back corner of a square one. */
  at: readonly [x: number, y: number, z?: number];
  /** Numbered after the model if absent. */
  id?: string;
  /** `solid` unless given. A floor is solid too, with a top that can be walked on. */
  role?: 'solid' | 'floor' | 'decal';
  /** The direction in which its top rises. */
  ramp?: '-x' | '-y';
  shadow?: false;
}

/** Puts a round model in the middle of each of some cells. */
function inCells(model: string, ...cells: [number, number][]): Placement[] {
  return cells.map(([x, y]) => ({ model, at: [x + 0.5, y + 0.5] }));
}

/** The back corner of the inn's rooms. */
export const INN_AT = [20, 13, 1] as const;

const INN_ROLES: Record<string, Placement['role']> = {
  'inn-floor': 'decal',
  'inn-landing': 'floor',
  'inn-upper-floor': 'floor',
};

const INN_PIECES: Placement[] = [
  ...Object.keys(MODELS)
    .filter((model) => model.startsWith('inn-'))
    .map((model): Placement => ({ id: model, model, at: INN_AT, role: INN_ROLES[model] })),
  { id: 'inn-stairs', model: 'wooden-stairs', at: [21, 13], role: 'floor', ramp: '-x' },
  { id: 'inn-table', model: 'table', at: [20.5, 15.5] },
  { id: 'inn-barrel', model: 'barrel', at: [20.5, 13.5] },
  { id: 'inn-bed', model: 'bed', at: [22.25, 15.125, 4] },
];

/** The inn casts one shadow, as a whole. */
const INN = INN_PIECES.map((piece): Placement => ({ ...piece, shadow: false }));

const BRIDGE: Placement[] = [
  { id: 'bridge-west', model: 'bridge-arch', at: [14, 7, 3.5], role: 'floor' },
  { id: 'bridge-pier', model: 'bridge-pier', at: [17, 7], role: 'floor' },
  { id: 'bridge-east', model: 'bridge-arch', at: [18, 7, 3.5], role: 'floor' },
  // The rails stand just outside the deck's cells, so that they leave it free to walk on.
  { id: 'bridge-back-rail', model: 'bridge-rail', at: [14, 6.875, 5], shadow: false },
  { id: 'bridge-front-rail', model: 'bridge-rail', at: [14, 8, 5], shadow: false },
];

const WAYS_UP: Placement[] = [
  { id: 'stairs', model: 'stone-stairs', at: [11, 12], role: 'floor', ramp: '-y' },
  { id: 'south-ramp', model: 'ramp-y', at: [15, 26], role: 'floor', ramp: '-y' },
  { id: 'east-ramp', model: 'ramp-x', at: [25, 18], role: 'floor', ramp: '-x' },
  { id: 'lift', model: 'lift', at: [14, 10], role: 'floor', shadow: false },
  { id: 'lift-mast', model: 'lift-mast', at: [14, 9.75] },
];

const BUILDINGS: Placement[] = [
  { id: 'farmhouse', model: 'farmhouse', at: [4, 17] },
  { id: 'hill-cottage', model: 'thatched-cottage', at: [10, 4] },
  { id: 'lighthouse', model: 'lighthouse', at: [23, 6] },
  { id: 'long-wall', model: 'long-wall', at: [7, 22.25] },
  { id: 'well', model: 'well', at: [16.5, 19.5] },
  { id: 'jetty', model: 'jetty', at: [27, 21], role: 'floor' },
  { id: 'boat', model: 'boat', at: [28.5, 19.75] },
  { model: 'red-stall', at: [16, 16] },
  { model: 'blue-stall', at: [13, 17] },
];

const PROPS: Placement[] = [
  { id: 'crate-0', model: 'crate', at: [19.125, 20.125], role: 'floor' },
  { id: 'crate-1', model: 'crate', at: [20.125, 20.125], role: 'floor' },
  { id: 'crate-2', model: 'crate', at: [20.125, 20.125, 2], role: 'floor', shadow: false },
  { id: 'crate-3', model: 'crate', at: [26.125, 20.125], role: 'floor' },
  { model: 'fence-x', at: [8, 25.25] },
  { model: 'fence-y', at: [13.25, 23] },
  ...inCells('table', [24, 17]),
  ...inCells('barrel', [13, 19], [8, 19], [20, 21], [16, 3], [13, 5]),
  ...inCells('lamp', [16, 12], [14, 22], [19, 17], [12, 20], [12, 8], [21, 19]),
  ...inCells('haystack', [6, 24], [5, 22]),
  ...inCells('boulder', [5, 13], [26, 9], [19, 3], [9, 10], [22, 28]),
  ...inCells('rock', [4, 14], [27, 5], [25, 9], [23, 24], [12, 28], [27, 16], [6, 9]),
];

const PLANTS: Placement[] = [
  ...inCells('pine', [7, 5], [5, 7], [3, 9], [9, 3], [4, 11]),
  ...inCells('fir', [8, 6], [4, 8], [6, 6], [25, 5], [13, 4], [3, 11]),
  ...inCells('oak', [3, 22], [25, 13], [9, 26]),
  ...inCells('elm', [5, 10], [16, 4]),
  ...inCells('maple', [9, 6], [9, 15]),
  ...inCells('cherry', [23, 20]),
  ...inCells('apple', [19, 24]),
  ...inCells('bush', [12, 11], [17, 11], [25, 16], [23, 9], [7, 25], [26, 7], [17, 25]),
  ...inCells('roses', [9, 18], [12, 14], [12, 6], [20, 17], [4, 21], [24, 8]),
  ...inCells('elder', [7, 15], [13, 12], [16, 23], [5, 12]),
  ...[8, 9, 10, 11, 12].flatMap((x) =>
    [23, 24].map((y): Placement => ({ model: 'wheat', at: [x + 0.5, y + 0.5], shadow: false })),
  ),
];

export const PLACEMENTS = [...BRIDGE, ...WAYS_UP, ...BUILDINGS, ...INN, ...PROPS, ...PLANTS];

type Point = readonly [x: number, y: number, z: number];

/** The people, each with the cells that it walks between. It starts on the first. */
export const VILLAGERS: Record<string, Point[]> = {
  hero: [
    [15, 19, 1],
    [22, 7, 5],
    [15, 14, 1],
    [22, 17, 1],
  ],
  guard: [
    [16, 7, 5],
    [23, 7, 5],
    [11, 7, 5],
  ],
  farmer: [
    [10, 21, 1],
    [7, 20, 1],
    [14, 24, 1],
    [7, 24, 1],
    [14, 21, 1],
  ],
  witch: [
    [15, 9, 1],
    [15, 4, 1],
    [15, 17, 1],
  ],
  baker: [
    [21, 18, 1],
    [17, 17, 1],
    [24, 23, 0],
    [15, 24, 1],
  ],
};
