/** The kinds of shape that are looked for. Each makes solids from a box and some numbers of its own. */
import { RAMP_DIRECTIONS } from '../../math/shapes.js';
import type { Box, RampDirection } from '../../math/shapes.js';
import type { Sighting } from './sighting.js';
import type { Solid } from './silhouette.js';

export interface Model {
  name: 'box' | 'ramp' | 'walls' | 'opening';
  /** Values of its own numbers that are worth a try, in a box. */
  starts(box: Box, firstView: Sighting): number[][];
  /** `null` where the numbers make no such shape. */
  solids(box: Box, own: readonly number[]): Solid[] | null;
}

type Range = readonly [number, number];

const [LEAST_RISE, LEAST_RAMP_WIDTH, LONGEST_STEP] = [0.4, 0.4, 0.4];
/** In cells, and then in levels. */
const [THINNEST_WALL, LEAST_OPENING_WIDTH, LEAST_WINDOW_HEIGHT, LOWEST_SILL] = [
  0.02, 0.15, 0.4, 0.2,
];
/** An arm that ends this near to the side of its box lies on that side. */
const FLUSH = 0.04;

function solid([x0, x1]: Range, [y0, y1]: Range, [z0, z1]: Range): Solid {
  return { x0, y0, z0, x1, y1, z1, slope: null };
}

function between([low, high]: Range, share: number): number {
  return low + (high - low) * share;
}

export const BOX: Model = {
  name: 'box',
  starts: () => [[]],
  solids: ({ x0, y0, z0, x1, y1, z1 }) => [solid([x0, x1], [y0, y1], [z0, z1])],
};

/** A ramp, or stairs, whose first and last steps blunt its ends. */
function ramp(toward: RampDirection): Model {
  return {
    name: 'ramp',
    starts: () => [
      [0, 0],
      [0.2, 0.2],
    ],
    solids({ x0, y0, z0, x1, y1, z1 }, [foot, landing]) {
      if (z1 - z0 < LEAST_RISE || Math.min(x1 - x0, y1 - y0) < LEAST_RAMP_WIDTH) return null;
      if (Math.min(foot, landing) < 0 || Math.max(foot, landing) > LONGEST_STEP) return null;
      return [{ x0, y0, z0, x1, y1, z1, slope: { toward, foot, landing } }];
    },
  };
}

/** Two walls that meet, as an L, a T or a cross. Its numbers are the sides of each. */
const WALLS: Model = {
  name: 'walls',
  starts({ x0, y0, x1, y1 }) {
    const places = (range: Range, thickness: number): number[][] =>
      [0, (1 - thickness) / 2, 1 - thickness].map((from) =>
        [from, from + thickness].map((share) => between(range, share)),
      );
    return [0.12, 0.3].flatMap((thickness) =>
      places([x0, x1], thickness).flatMap((xs) =>
        places([y0, y1], thickness).map((ys) => [...xs, ...ys]),
      ),
    );
  },
  solids({ x0, y0, z0, x1, y1, z1 }, own) {
    const [xa, ya] = [own[0] < x0 + FLUSH ? x0 : own[0], own[2] < y0 + FLUSH ? y0 : own[2]];
    const [xb, yb] = [own[1] > x1 - FLUSH ? x1 : own[1], own[3] > y1 - FLUSH ? y1 : own[3]];
    const isArm = (thickness: number, side: number): boolean =>
      thickness >= THINNEST_WALL && thickness <= 0.6 * side;
    if (!isArm(xb - xa, x1 - x0) || !isArm(yb - ya, y1 - y0)) return null;
    return [
      solid([x0, x1], [ya, yb], [z0, z1]),
      solid([xa, xb], [y0, ya], [z0, z1]),
      solid([xa, xb], [yb, y1], [z0, z1]),
    ].filter((arm) => arm.y1 > arm.y0);
  },
};

/** A wall with a doorway or a window. Its numbers are the two sides, the sill and the lintel. */
function opening(axis: 'x' | 'y'): Model {
  const rangesOf = ({ x0, y0, x1, y1 }: Box): [along: Range, across: Range] =>
    axis === 'x'
      ? [
          [x0, x1],
          [y0, y1],
        ]
      : [
          [y0, y1],
          [x0, x1],
        ];
  return {
    name: 'opening',
    starts(box, firstView) {
      const sides = [
        [0.1, 0.9],
        [0.22, 0.78],
        [0.32, 0.68],
        [0.1, 0.5],
        [0.5, 0.9],
      ];
      const heights = [
        [0, 0.65],
        [0, 0.85],
        [0.3, 0.8],
        [0.45, 0.85],
      ];
      const guesses = sides.flatMap((across) =>
        heights.map((up) => [
          ...across.map((share) => between(rangesOf(box)[0], share)),
          ...up.map((share) => between([box.z0, box.z1], share)),
        ]),
      );
      return [...guesses, aroundHoles(firstView, axis, rangesOf(box)[1])];
    },
    solids(box, [from, to, sill, lintel]) {
      const [[start, end], across] = rangesOf(box);
      const { z0, z1 } = box;
      if (across[1] - across[0] > 0.7 * (end - start) || to - from < LEAST_OPENING_WIDTH)
        return null;
      if (Math.min(from - start, end - to) < THINNEST_WALL) return null;
      const hasSill = sill > z0 + LOWEST_SILL;
      const isHighEnough = hasSill ? lintel - sill >= LEAST_WINDOW_HEIGHT : lintel >= (z0 + z1) / 2;
      if (!isHighEnough) return null;
      const piece = (along: Range, up: Range): Solid =>
        axis === 'x' ? solid(along, across, up) : solid(across, along, up);
      return [
        piece([start, from], [z0, z1]),
        piece([to, end], [z0, z1]),
        ...(lintel < z1 - FLUSH ? [piece([from, to], [lintel, z1])] : []),
        ...(hasSill ? [piece([from, to], [z0, sill])] : []),
      ];
    },
  };
}

/** The least window, in a wall with these two faces, through which all of an outline's holes show. */
function aroundHoles(view: Sighting, axis: 'x' | 'y', faces: Range): number[] {
  const { outline, halfWidth, halfHeight } = view;
  let [from, to, sill, lintel] = [Infinity, -Infinity, Infinity, -Infinity];
  // At the ends, the gap between a plinth and a cornice is no hole.
  const margin = Math.round((outline.right - outline.left) / 8);
  for (let x = outline.left + margin; x < outline.right - margin; x++) {
    const u = (x + 0.5 - view.x) / halfWidth;
    const [start, end] = [outline.starts[x - outline.left], outline.ends[x - outline.left]];
    for (let y = start + 1; y < end - 1; y++) {
      if (outline.within(x, y - 1, y + 2) > 0) continue;
      for (const face of faces) {
        const along = axis === 'x' ? face + u : face - u;
        const z = along + face - (y + 0.5 - view.y) / halfHeight;
        [from, to] = [Math.min(from, along), Math.max(to, along)];
        [sill, lintel] = [Math.min(sill, z), Math.max(lintel, z)];
      }
    }
  }
  return [from, to, sill, lintel];
}

/** What a thing may be, if it is no plain box. */
export const MODELS: readonly Model[] = [
  ...RAMP_DIRECTIONS.map(ramp),
  WALLS,
  opening('x'),
  opening('y'),
];
