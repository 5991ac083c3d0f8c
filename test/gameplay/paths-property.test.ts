import { parseScene, Pathfinder, type Point3 } from 'dimetric/core';
import { expect, test } from 'vitest';
import { leastCost, walkingCost } from '../bench/path-grid.js';
import { keyOf, PlainSearch, type PlainRules } from './plain-search.js';
import { RandomWorld, seeded, type Random } from './random-world.js';

function randomRules(random: Random): PlainRules {
  const maxClimb = random.of([0, 1, 1, 2]);
  return {
    neighbors: random.of([4, 8]),
    maxClimb,
    maxDrop: random.of([maxClimb, maxClimb, 0, 4]),
    climbCost: random.of([0, 1, 1.5]),
    height: random.of([0.5, 1, 1.75]),
  };
}

/** Calls `check` on seeded worlds, with one `Pathfinder` for each, between rounds of edits. */
function forEachQuery(
  worlds: number,
  check: (query: ReturnType<typeof makeQuery> & { paths: Pathfinder; random: Random }) => void,
) {
  for (let seed = 0; seed < worlds; seed++) {
    const random = seeded(seed);
    const world = new RandomWorld(random);
    const paths = new Pathfinder(world.scene);
    for (let round = 0; round < 4; round++) {
      check({ ...makeQuery(world, `seed ${seed}, round ${round}`), paths, random });
      for (let edits = 1 + random.below(4); edits > 0; edits--) world.edit();
    }
  }
}

function makeQuery(world: RandomWorld, label: string) {
  const rules = randomRules(world.random);
  const decks = world.slabs.filter((slab) => slab.walkable);
  const { x, y, z } = world.random.of(new PlainSearch(world, rules, decks).floors());
  const start = { x, y, z };
  return { label, rules, start, plain: new PlainSearch(world, rules).from(start) };
}

test('paths are legal and as cheap as can be, on several floors and after edits', () => {
  const seen = { found: 0, none: 0, overAnother: 0 };
  forEachQuery(120, ({ paths, plain, start, rules, random, label }) => {
    const costs = plain.costsFrom(start);
    const floors = plain.floors();
    for (let i = 0; i < 8; i++) {
      const goal = random.of(floors);
      const path = paths.findPath(start, goal, rules);
      const least = costs.get(keyOf(goal));
      expect(path !== null, label).toBe(least !== undefined);
      seen[path ? 'found' : 'none']++;
      if (!path) continue;
      expect([path.cells[0], path.cells.at(-1)!].map(keyOf)).toEqual([start, goal].map(keyOf));
      expect(path.cost, label).toBeCloseTo(least!, 9);
      expect(plain.walkingCost(path.cells), label).toBeCloseTo(least!, 9);
      const isUpstairs = ({ x, y, z }: Point3) => plain.floorsOf(x, y).some((low) => low.z < z);
      if (path.cells.some(isUpstairs)) seen.overAnother++;
    }
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(100);
});

test('a range holds exactly the floors within its budget, each with its path', () => {
  forEachQuery(80, ({ paths, plain, start, rules, random, label }) => {
    const budget = random.of([0, 2, 4, 7.5, Infinity]);
    const costs = new Map([...plain.costsFrom(start)].filter(([, cost]) => cost <= budget + 1e-9));
    const range = paths.range(start, budget, rules);
    expect(range.map(keyOf).sort(), label).toEqual([...costs.keys()].sort());
    const errors = range.flatMap((cell) => [
      cell.cost - costs.get(keyOf(cell))!,
      cell.cost - plain.walkingCost(range.pathTo(cell)!.cells),
    ]);
    expect(Math.max(...errors.map(Math.abs)), label).toBeLessThan(1e-9);
  });
});

test('several goals, own step costs and places to stop still give the cheapest path', () => {
  const stepCost = (from: Point3, to: Point3, cost: number) =>
    (from.x + 2 * to.y) % 7 === 0 ? Infinity : to.x % 3 === 0 ? cost / 16 : cost + 1;
  const canStop = ({ x, y }: Point3) => (x + y) % 3 !== 0;
  forEachQuery(60, ({ paths, plain, start, rules, random, label }) => {
    const floors = plain.floors();
    const goals = Array.from({ length: 4 }, () => random.of(floors));
    for (const own of [undefined, stepCost]) {
      const costs = plain.costsFrom(start, own);
      const least = Math.min(
        ...goals.filter(canStop).map((at) => costs.get(keyOf(at)) ?? Infinity),
      );
      const path = paths.findPath(start, goals, { ...rules, stepCost: own, canStop });
      expect(path?.cost ?? Infinity, label).toBeCloseTo(least, 9);
    }
  });
});

test('a large unit goes where a small one would, were the walls thicker by its size', () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = seeded(seed);
    const [width, length] = [1 + random.below(3), 1 + random.below(3)];
    const walls = Array.from({ length: 40 }, () =>
      Array.from({ length: 40 }, () => Number(random.chance(0.2 / (width * length)))),
    );
    const isFree = (x: number, y: number) =>
      Array.from({ length: width * length }).every(
        (_, i) => walls[y + Math.floor(i / width)]?.[x + (i % width)] === 0,
      );
    const thick = walls.map((row, y) => row.map((_, x) => Number(!isFree(x, y))));
    const heights = walls.map((row) => row.map((wall) => (wall ? null : 0)));
    const paths = new Pathfinder(parseScene({ version: 1, terrain: { heights } }));
    for (let i = 0; i < 5; i++) {
      const [from, to] = [0, 1].map(() => ({ x: random.below(40), y: random.below(40) }));
      const path = paths.findPath(from, to, { size: [width, length] });
      const least = thick[from.y][from.x] ? Infinity : leastCost(thick, from, to);
      expect(path?.cost ?? Infinity, `seed ${seed}`).toBeCloseTo(least, 9);
      if (path) expect(walkingCost(thick, path.cells, from, to)).toBeCloseTo(least, 9);
    }
  }
});

test('long searches through a maze of walls agree with Dijkstra, found or not', () => {
  const random = seeded(1);
  const walls = Array.from({ length: 100 }, () =>
    Array.from({ length: 100 }, () => Number(random.chance(0.36))),
  );
  const heights = walls.map((row) => row.map((wall) => wall * 5));
  const paths = new Pathfinder(parseScene({ version: 1, terrain: { heights } }));
  const open = walls.flatMap((row, y) => row.flatMap((wall, x) => (wall ? [] : [{ x, y }])));
  const costs = Array.from({ length: 80 }, () => {
    const [from, to] = [random.of(open), random.of(open)];
    const cost = leastCost(walls, from, to);
    expect(paths.findPath(from, to)?.cost ?? Infinity).toBeCloseTo(cost, 9);
    return cost;
  });
  expect(new Set(costs.map(Number.isFinite)).size).toBe(2);
});

test('a pathfinder that has followed edits gives the very path that a new one does', () => {
  for (let seed = 0; seed < 30; seed++) {
    const world = new RandomWorld(seeded(seed));
    const old = new Pathfinder(world.scene);
    for (let round = 0; round < 10; round++) {
      world.edit();
      const [from, to] = [0, 1]
        .map(() => world.random.of(world.cells()))
        .map(([x, y]) => ({ x, y }));
      expect(old.findPath(from, to)).toEqual(new Pathfinder(world.scene).findPath(from, to));
    }
  }
});
