// Cells and levels as the tools see them. A `Cell` is a square of the grid, also on a staggered map.
import { groundHeight } from 'dimetric';
import type { Box, CellRange, Corners, Footprint, Point2, Point3, Scene } from 'dimetric';

export type Cell = Point2;

/** A cell's corners, in the order of a slope's. */
export const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
] as const;

export const STEPS = { '-y': [0, -1], '+x': [1, 0], '+y': [0, 1], '-x': [-1, 0] } as const;
export type Side = keyof typeof STEPS;
/** Each is a quarter turn on from the one before. */
export const SIDES = Object.keys(STEPS) as Side[];

/** Levels closer than this are the same to the eye. */
export const HAIR = 1 / 32;

export const keyOf = ({ x, y }: Cell): string => `${x},${y}`;
export const cellAt = ({ x, y }: Point2): Cell => ({ x: Math.floor(x), y: Math.floor(y) });
export const middleOf = ({ x, y }: Cell): Point2 => ({ x: x + 0.5, y: y + 0.5 });
export const snapTo = (value: number, step: number): number => Math.round(value / step) * step + 0;
export const beside = ({ x, y }: Cell, side: Side, count = 1): Cell => ({
  x: x + count * STEPS[side][0],
  y: y + count * STEPS[side][1],
});

/** Clockwise quarter turns about the origin. */
export function turned({ x, y }: Point2, turns: number): Point2 {
  const [u, v] = turns & 1 ? [-y, x] : [x, y];
  return turns & 2 ? { x: 0 - u, y: 0 - v } : { x: u + 0, y: v + 0 };
}

/** The column and row that the terrain and the layers know a cell by. */
export function addressOf({ projection }: Scene, cell: Cell): [number, number] {
  const { x, y } = projection.gridToCell(cell);
  return [x, y];
}

/** The level of each corner of a cell of land, or `null` for a hole. */
export function cornersOf(scene: Scene, cell: Cell): number[] | null {
  const { height, slope, ramp, rise } = scene.terrain.get(...addressOf(scene, cell));
  if (height === null) return null;
  return CORNERS.map(([dx, dy], i) => {
    if (!ramp) return height + (slope?.[i] ?? 0);
    const [u, v] = STEPS[ramp];
    return height + (u * (dx - 0.5) + v * (dy - 0.5) > 0 ? rise : 0);
  });
}

export function setCorners(scene: Scene, cell: Cell, levels: number[]): void {
  const height = Math.min(...levels);
  const rises = levels.map((level) => level - height) as unknown as Corners;
  const slope = rises.some(Boolean) ? rises : null;
  scene.terrain.set(...addressOf(scene, cell), { height, ramp: null, slope });
}

/** The level of the lowest ground at a point. */
export const landAt = (scene: Scene, { x, y }: Point2): number | null =>
  groundHeight(scene, { x, y });

export const rangeBetween = (a: Cell, b: Cell): CellRange => ({
  minX: Math.min(a.x, b.x),
  minY: Math.min(a.y, b.y),
  maxX: Math.max(a.x, b.x),
  maxY: Math.max(a.y, b.y),
});

export function cellsIn({ minX, minY, maxX, maxY }: CellRange): Cell[] {
  const cells: Cell[] = [];
  for (let y = minY; y <= maxY; y++) for (let x = minX; x <= maxX; x++) cells.push({ x, y });
  return cells;
}

export const areaOf = ({ minX, minY, maxX, maxY }: CellRange): Footprint => ({
  x0: minX,
  y0: minY,
  x1: maxX + 1,
  y1: maxY + 1,
});

/** The cells that a footprint covers by more than a sliver. */
export const rangeUnder = ({ x0, y0, x1, y1 }: Footprint): CellRange => ({
  minX: Math.floor(x0 + 0.2),
  minY: Math.floor(y0 + 0.2),
  maxX: Math.floor(x1 - 0.2),
  maxY: Math.floor(y1 - 0.2),
});

/** Round an area, and back to its start. */
export const outlineOf = ({ x0, y0, x1, y1 }: Footprint): [number, number][] => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
  [x0, y0],
];

export const grown = ({ x0, y0, z0, x1, y1, z1 }: Box, by: number, up = by): Box => ({
  x0: x0 - by,
  y0: y0 - by,
  z0: z0 - up,
  x1: x1 + by,
  y1: y1 + by,
  z1: z1 + up,
});

export const centerOf = ({ x0, y0, z0, x1, y1 }: Box): Point3 => ({
  x: (x0 + x1) / 2,
  y: (y0 + y1) / 2,
  z: z0,
});

export function boxAround(boxes: readonly Box[]): Box {
  const all = { ...boxes[0] };
  for (const box of boxes) {
    for (const low of ['x0', 'y0', 'z0'] as const) all[low] = Math.min(all[low], box[low]);
    for (const high of ['x1', 'y1', 'z1'] as const) all[high] = Math.max(all[high], box[high]);
  }
  return all;
}

/** A round patch, `size` cells across. */
export function brushAt({ x, y }: Point2, size: number): Cell[] {
  const [minX, minY] = [Math.round(x - size / 2), Math.round(y - size / 2)];
  const middle = (size - 1) / 2;
  return cellsIn({ minX, minY, maxX: minX + size - 1, maxY: minY + size - 1 }).filter(
    (cell) => Math.hypot(cell.x - minX - middle, cell.y - minY - middle) <= size / 2,
  );
}

/** What a brush covers on its way between two points. Each cell shares an edge with another, so roads join. */
export function sweep(from: Point2, to: Point2, size: number): Cell[] {
  const count = Math.ceil(2 * Math.hypot(to.x - from.x, to.y - from.y));
  const cells = new Map<string, Cell>();
  const dab = (point: Point2): void => {
    for (const cell of brushAt(point, size)) cells.set(keyOf(cell), cell);
  };
  let { y } = from;
  for (let step = 0; step <= count; step++) {
    const share = count && step / count;
    const x = from.x + (to.x - from.x) * share;
    dab({ x, y });
    y = from.y + (to.y - from.y) * share;
    dab({ x, y });
  }
  return [...cells.values()];
}
