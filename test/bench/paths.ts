import { leastCost, walkingCost, type Cell, type Walls } from './path-grid.js';
import { PATH_LIBRARIES } from './path-libraries.js';
import { noise } from './random.js';
import { median, round } from './stats.js';

const SIZE = 512;
const WALL_SHARE = 0.2;
const QUERIES = 50;

export interface PathRow {
  engine: string;
  medianMs: number;
  /** Every path was legal and as short as can be. */
  optimal: boolean;
  setUpMs: number;
}

function reachableQueries(walls: Walls): { from: Cell; to: Cell; cost: number }[] {
  const cell = (i: number, salt: number): Cell => ({
    x: Math.floor(noise(i, -salt) * SIZE),
    y: Math.floor(noise(i, -salt - 1) * SIZE),
  });
  const queries = [];
  for (let i = 0; queries.length < QUERIES; i++) {
    const [from, to] = [cell(i, 2), cell(i, 4)];
    const cost = walls[from.y][from.x] ? Infinity : leastCost(walls, from, to);
    if (cost < Infinity) queries.push({ from, to, cost });
  }
  return queries;
}

/** The libraries take turns on each query. */
export function measurePaths(): PathRow[] {
  const walls = Array.from({ length: SIZE }, (_row, y) =>
    Array.from({ length: SIZE }, (_cell, x) => Number(noise(x, y) < WALL_SHARE)),
  );
  const queries = reachableQueries(walls);
  const libraries = Object.entries(PATH_LIBRARIES).map(([engine, prepare]) => {
    const start = performance.now();
    const search = prepare(walls);
    const setUpMs = round(performance.now() - start);
    return { engine, search, setUpMs, optimal: true, times: [] as number[] };
  });
  for (const { from, to, cost } of queries) {
    for (const library of libraries) {
      const start = performance.now();
      const path = library.search(from, to) ?? [];
      library.times.push(performance.now() - start);
      library.optimal &&= Math.abs(walkingCost(walls, path, from, to) - cost) < 1e-6;
    }
  }
  return libraries.map(({ engine, times, optimal, setUpMs }) => ({
    engine,
    medianMs: round(median(times)),
    optimal,
    setUpMs,
  }));
}
