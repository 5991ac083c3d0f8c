/** Maps that are large enough, and asked about often enough, for spans, landmarks and regions to come in. */
import { Pathfinder, Scene, type Path, type Point3 } from 'dimetric/core';
import { expect, test } from 'vitest';
import { PathGraph, USUAL_RULES } from '../bench/path-graph.js';
import { PATH_MAPS, PathMap } from '../bench/path-maps.js';
import { seeded, type Random } from './random-world.js';

const SIDE = 80;
const KINDS = Object.entries(PATH_MAPS);

/** A map in a scene, off the pages' edges and on both sides of the origin or far from it. */
class Land {
  readonly scene = new Scene();
  readonly x: number;
  readonly y: number;

  constructor(
    readonly map: PathMap,
    readonly random: Random,
  ) {
    [this.x, this.y] = [0, 1].map(() => random.of([-45, -200_013, 240_007]));
    map.prepare(this.x, this.y)(this.scene);
  }

  toScene = ({ x, y, z }: Point3) => ({ x: x + this.x, y: y + this.y, z });
  toMap = ({ x, y, z }: Point3) => ({ x: x - this.x, y: y - this.y, z });

  /** Builds or clears a wall, digs or raises ground, or changes costs. It keeps away from decks. */
  edit(canRaise = true): void {
    const { map, random } = this;
    const size = random.of([[1, 1], [3, 3], [40, 1], [2, 40], [12, 9]]); // prettier-ignore
    const patch = random.of<{ blocked?: boolean; cost?: number; height?: number }>([
      { blocked: true },
      { blocked: false },
      { cost: random.of([0.5, 1, 4]) },
      canRaise ? { height: random.of([0, 1, 3]) } : { blocked: false },
    ]);
    map.forEach([random.below(SIDE), random.below(SIDE), ...size], (cell, x, y) => {
      const isCovered = map.decks.some(
        (deck) => x >= deck.x && x < deck.x + deck.width && y >= deck.y && y < deck.y + deck.length,
      );
      if (isCovered) return;
      map.blocked[cell] = Number(patch.blocked ?? map.blocked[cell]);
      map.costs[cell] = patch.cost ?? map.costs[cell];
      map.heights[cell] = patch.height ?? map.heights[cell];
      this.scene.terrain.set(x + this.x, y + this.y, patch);
    });
  }
}

const floorsOf = (graph: PathGraph) => [...graph.levels.keys()].filter((i) => graph.levels[i] >= 0);

function expectCheapest(
  land: Land,
  graph: PathGraph,
  path: Path | null,
  least: number,
  label: string,
) {
  expect(path?.cost ?? Infinity, label).toBeCloseTo(least, 8);
  if (path) expect(graph.walkingCost(path.cells.map(land.toMap)), label).toBeCloseTo(least, 8);
}

test.each(KINDS)('on %s, paths are the cheapest by any rules, with edits between', (_, make) => {
  const seen = { found: 0, none: 0 };
  const variants = [{}, { neighbors: 4, climbCost: 0 }, { maxClimb: 0, maxDrop: 4, height: 3 }];
  for (const [seed, variant] of variants.entries()) {
    const random = seeded(seed);
    const land = new Land(make(SIDE, seed), random);
    const rules = { ...USUAL_RULES, ...variant };
    const paths = new Pathfinder(land.scene, rules as never);
    for (let round = 0; round < 6; round++) {
      const graph = new PathGraph(land.map, rules);
      const floors = floorsOf(graph);
      const placeOf = (node: number) => land.toScene(graph.cellOf(node));
      for (let i = 0; i < 18; i++) {
        const label = `seed ${seed}, round ${round}, query ${i}`;
        const start = random.of(floors);
        const costs = graph.costsFrom(start);
        const goals = Array.from({ length: random.of([1, 1, 1, 3]) }, () => random.of(floors));
        const maxCost = random.of([Infinity, Infinity, Infinity, 70.5]);
        const least = Math.min(...goals.map((goal) => costs[goal]));
        const query = [placeOf(start), goals.map(placeOf), { maxCost }] as const;
        const path = paths.findPath(...query);
        expectCheapest(land, graph, path, least <= maxCost ? least : Infinity, label);
        seen[path ? 'found' : 'none']++;
        // Of equal paths it gives the same one, whatever it has been asked before.
        if (i % 9 !== 0) continue;
        expect(path, label).toEqual(new Pathfinder(land.scene, rules as never).findPath(...query));
        const [shared] = paths.findPaths([query[0]], query[1]);
        expectCheapest(land, graph, shared, least, label);
      }
      for (let edits = 0; edits < 4; edits++) land.edit();
    }
  }
  expect(Math.min(seen.found, seen.none)).toBeGreaterThan(10);
});

test('a large unit goes the cheapest way, paying for its costliest cell, with edits between', () => {
  for (const [seed, size] of [
    [2, 2],
    [1, 3],
  ].entries()) {
    // prettier-ignore
    const random = seeded(seed);
    const land = new Land(
      PATH_MAPS.coasts(SIDE, seed).blockWhere(() => random.chance(0.02)),
      random,
    );
    const paths = new Pathfinder(land.scene, { size: size as never });
    for (let round = 0; round < 8; round++) {
      const thick = new PathMap(SIDE).blockWhere(
        (x, y) => x + size[0] > SIDE || y + size[1] > SIDE,
      );
      thick.forEach([0, 0, SIDE, SIDE], (corner, x, y) => {
        thick.costs[corner] = 0;
        thick.forEach([x, y, ...size], (cell) => {
          thick.blocked[corner] |= land.map.blocked[cell];
          thick.costs[corner] = Math.max(thick.costs[corner], land.map.costs[cell]);
        });
      });
      const graph = new PathGraph(thick);
      const floors = floorsOf(graph);
      for (let i = 0; i < 12; i++) {
        const [from, to] = [random.of(floors), random.of(floors)];
        const path = paths.findPath(
          land.toScene(graph.cellOf(from)),
          land.toScene(graph.cellOf(to)),
        );
        expectCheapest(
          land,
          graph,
          path,
          graph.costsFrom(from)[to],
          `seed ${seed}, round ${round}`,
        );
      }
      for (let edits = 0; edits < 4; edits++) land.edit(false);
    }
  }
});

test('solids that move, or are ignored by some queries, leave paths the cheapest', () => {
  const random = seeded(5);
  const land = new Land(PATH_MAPS.rooms(SIDE, 5), random);
  const { map, scene } = land;
  const walls = map.blocked.slice();
  const crates = Array.from({ length: 12 }, () => scene.add({ size: [6, 2, 1], solid: true }));
  const paths = new Pathfinder(scene);
  for (let round = 0; round < 24; round++) {
    for (const crate of crates.filter(() => round === 0 || random.chance(0.3))) {
      crate.moveTo(land.x + random.below(SIDE), land.y + random.below(SIDE));
    }
    const ignore = crates.filter(() => random.chance(0.4));
    map.blocked.set(walls);
    for (const { x, y } of crates.filter((crate) => !ignore.includes(crate))) {
      map.forEach([x - land.x - 3, y - land.y - 1, 6, 2], (cell) => (map.blocked[cell] = 1));
    }
    const graph = new PathGraph(map);
    const floors = floorsOf(graph);
    for (let i = 0; i < 5; i++) {
      const [from, to] = [random.of(floors), random.of(floors)];
      const [start, goal] = [from, to].map((node) => land.toScene(graph.cellOf(node)));
      const path = paths.findPath(start, goal, { ignore });
      expectCheapest(land, graph, path, graph.costsFrom(from)[to], `round ${round}`);
    }
  }
});

test('a way far from both its ends is found: round a long wall, and along a distant road', () => {
  const map = new PathMap(256);
  map.forEach([128, 0, 1, 250], (cell) => (map.blocked[cell] = 1));
  const scene = new Scene();
  map.prepare()(scene);
  const paths = new Pathfinder(scene);
  const expectLeast = (from: number[], to: number[]) => {
    const graph = new PathGraph(map);
    const least = graph.costsFrom(256 * from[1] + from[0])[256 * to[1] + to[0]];
    const path = paths.findPath(from as never, to as never)!;
    expect(path.cost).toBeCloseTo(least, 8);
    expect(graph.walkingCost(path.cells)).toBeCloseTo(least, 8);
    expect(paths.findPath(from as never, to as never, { maxCost: least - 0.01 })).toBeNull();
  };
  expectLeast([126, 3], [130, 3]);

  map.forEach([128, 60, 1, 1], (cell) => (map.blocked[cell] = 0));
  map.forEach([0, 120, 256, 1], (cell) => (map.costs[cell] = 0.01));
  map.forEach([128, 120, 1, 1], (cell) => (map.blocked[cell] = 0));
  map.prepare()(scene);
  expectLeast([10, 20], [250, 20]);
});

test.each([{}, { neighbors: 4 }, { size: 2 }] as const)(
  'among thin walls and posts that come and go, a path by %j costs what a range says',
  (rules) => {
    const random = seeded(3);
    const scene = new Scene();
    new PathMap(48).prepare(-20, -20)(scene);
    const build = () => {
      const size = random.of([[0.1, 0.1, 2], [0.1, 6, 2], [4, 0.1, 2], [2, 2, 2], [1, 3, 0.5]]); // prettier-ignore
      const position = [random.below(48) - 20, random.below(48) - 20, 0];
      return scene.add({ position, size, [size[2] < 1 ? 'walkable' : 'solid']: true } as never);
    };
    const things = Array.from({ length: 90 }, build);
    const paths = new Pathfinder(scene, rules);
    let found = 0;
    for (let round = 0; round < 30; round++) {
      const from = { x: random.below(48) - 20, y: random.below(48) - 20 };
      const cells = [...new Pathfinder(scene, rules).range(from, Infinity)];
      for (let i = 0; i < 8 && cells.length > 0; i++) {
        const { cost, ...to } = random.of(cells);
        const path = paths.findPath(from, to);
        expect(path?.cost, `round ${round}`).toBeCloseTo(cost, 8);
        if (i === 0) expect(path).toEqual(new Pathfinder(scene, rules).findPath(from, to));
        found++;
      }
      if (round % 3 > 0) continue;
      scene.remove(things.shift()!);
      things.push(build());
    }
    expect(found).toBeGreaterThan(150);
  },
);

/** How many updates of 1,000 cells a request takes. */
function updatesFor(paths: Pathfinder, ...query: Parameters<Pathfinder['requestPath']>) {
  const request = paths.requestPath(...query);
  let updates = 0;
  for (; request.status === 'pending'; updates++) paths.update(1000);
  return { updates, path: request.path };
}

test('a goal beyond a drop or a shut door is known to be out of reach without a search', () => {
  const scene = new Scene();
  const map = PATH_MAPS.scattered(192, 1);
  map.forEach([0, 0, 96, 192], (cell) => (map.heights[cell] = 3));
  map.forEach([90, 90, 12, 12], (cell) => (map.blocked[cell] = 0));
  const graph = new PathGraph(map, { ...USUAL_RULES, maxDrop: 3 });
  const costs = graph.costsFrom(95 * 192 + 95);
  const reached = floorsOf(graph).filter((node) => costs[node] < Infinity);
  const [high, low] = [reached[0], reached.at(-1)!].map((node) => graph.cellOf(node));
  map.prepare()(scene);
  const paths = new Pathfinder(scene, { maxDrop: 3 });
  expect(paths.findPath(low, high)).toBeNull();
  expect(paths.findPath(high, low)).not.toBeNull();
  expect(updatesFor(paths, low, high)).toEqual({ updates: 1, path: null });

  scene.terrain.set(96, 95, { height: 2 });
  scene.terrain.set(97, 95, { height: 1 });
  expect(paths.findPath(low, high)).not.toBeNull();
  scene.terrain.set(96, 95, { blocked: true });
  const { updates, path } = updatesFor(paths, low, high);
  expect(path).toBeNull();
  // To search the low half would take ten or more.
  expect(updates).toBeLessThan(5);
});

/** The numbers and references that an object holds, without those of the scene. */
function weigh(root: object, scene: Scene): number {
  const seen = new Set<unknown>([root]);
  let weight = 0;
  for (const item of seen as Set<object>) {
    if ([scene, scene.changes].includes(item as never)) continue;
    if (ArrayBuffer.isView(item)) weight += item.byteLength / 8;
    else {
      const parts = item instanceof Map || item instanceof Set ? [...item] : Object.values(item);
      weight += parts.length;
      for (const part of parts) if (typeof part === 'object' && part !== null) seen.add(part);
    }
  }
  return weight;
}

test.each([1, -1])('on an endless strip toward %d, paths stay right and memory level', (sign) => {
  const scene = new Scene();
  const paths = new Pathfinder(scene);
  const [originX, originY] = [sign * 200_000 + (sign > 0 ? 0 : 7), -sign * 150_016];
  const chunkOf = (i: number) => {
    const map = PATH_MAPS.scattered(32, i);
    map.forEach([0, 0, 32, 32], (cell, x) => (map.costs[cell] = i % 3 === 0 && x < 9 ? 0.5 : 1));
    return map;
  };
  const leftOf = (i: number) => originX + sign * 32 * i;
  const clear = (i: number) => {
    const range = { minX: leftOf(i), minY: originY, maxX: leftOf(i) + 31, maxY: originY + 31 };
    scene.terrain.fill(range, { height: null, blocked: false, cost: 1 });
  };
  const random = seeded(1);
  const weights = [];
  let found = 0;
  for (let i = 0; i < 60; i++) {
    chunkOf(i).prepare(leftOf(i), originY)(scene);
    if (i < 3) continue;
    clear(i - 3);
    const left = Math.min(leftOf(i), leftOf(i - 2));
    const held = new PathMap(96).blockWhere(() => true);
    for (const k of [i - 2, i - 1, i]) {
      const { blocked, costs } = chunkOf(k);
      held.forEach([leftOf(k) - left, 0, 32, 32], (cell, x, y) => {
        held.blocked[cell] = blocked[32 * y + (x % 32)];
        held.costs[cell] = costs[32 * y + (x % 32)];
      });
    }
    const graph = new PathGraph(held);
    const floors = floorsOf(graph);
    const placeOf = (node: number) =>
      [left + (node % 96), originY + Math.floor(node / 96)] as const;
    for (let k = 0; k < 4; k++) {
      const [from, to] = [random.of(floors), random.of(floors)];
      const path = paths.findPath(placeOf(from), placeOf(to));
      expect(path?.cost ?? Infinity, `chunk ${i}`).toBeCloseTo(graph.costsFrom(from)[to], 8);
      if (path) found++;
    }
    if (i % 5 === 4) weights.push(weigh(paths, scene));
  }
  expect(found).toBeGreaterThan(150);
  expect(Math.max(...weights.slice(6))).toBeLessThan(1.25 * Math.max(...weights.slice(0, 6)));
});

test('a new chunk leaves what is known of the rest, and a cleared map is given back', () => {
  const scene = new Scene();
  const map = PATH_MAPS.rooms(384, 1);
  map.forEach([0, 0, 384, 1], (cell) => (map.blocked[cell] = 1));
  map.prepare()(scene);
  const paths = new Pathfinder(scene);
  const first = updatesFor(paths, [2, 2], [381, 381]);
  expect(first.path).not.toBeNull();
  new PathMap(32).prepare(384, 0)(scene);
  scene.terrain.fill({ minX: 352, minY: 0, maxX: 383, maxY: 31 }, { height: null });
  expect(updatesFor(paths, [2, 2], [381, 381]).updates).toBeLessThan(first.updates / 10);

  const full = weigh(paths, scene);
  for (let y = 0; y < 384; y += 16) {
    scene.terrain.fill({ minX: 0, minY: y, maxX: 383, maxY: y + 15 }, { height: null });
    paths.update();
  }
  expect(weigh(paths, scene)).toBeLessThan(full / 4);
});
