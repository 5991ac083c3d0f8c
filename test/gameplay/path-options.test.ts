import { castRay, checkPlacement, groundHeight, Motion, Pathfinder, pick } from 'dimetric/core';
import { snapFootprint, type Point3 } from 'dimetric/core';
import { describe, expect, test } from 'vitest';
import { keyOf, PlainSearch, type PlainRules } from './plain-search.js';
import { RandomWorld, seeded } from './random-world.js';
import { board, bridge, flat, run } from './scenes.js';

const listOf = (points: Point3[] | undefined) => points?.map(({ x, y, z }) => [x, y, z]);
const RULES: PlainRules = { neighbors: 8, maxClimb: 1, maxDrop: 2, climbCost: 1.5, height: 1 };

describe('smooth', () => {
  test('open ground is one straight line, and the cells are still there', () => {
    const path = new Pathfinder(board(flat(40))).findPath([0, 0], [39, 11], { smooth: true })!;
    expect(listOf(path.points)).toEqual([
      [0.5, 0.5, 0],
      [39.5, 11.5, 0],
    ]);
    expect(path.cells).toHaveLength(40);
  });

  test('a thin walker cuts a corner that a wide one cannot', () => {
    const count = (side: number) => {
      const scene = board(['0000#', '#0000']);
      const unit = scene.add({ position: [0.5, 0.5], size: [side, side, 1] });
      return new Pathfinder(scene).findPath(unit, [4, 1], { smooth: true })!.points.length;
    };
    // It is at y = 0.625 + h / 4 when its box, h to each side, leaves the wall: h = 0.3 just touches.
    expect([count(0.59), count(0.61) > 2]).toEqual([2, true]);
  });

  test('it keeps to a road, and out of cells that stepCost forbids', () => {
    const scene = board(flat(8));
    scene.terrain.fill({ minX: 0, minY: 1, maxX: 6, maxY: 7 }, { cost: 9 });
    const { points } = new Pathfinder(scene).findPath([0, 0], [7, 7], { smooth: true })!;
    expect(listOf(points)).toEqual([
      [0.5, 0.5, 0],
      [6.5, 0.5, 0],
      [7.5, 1.5, 0],
      [7.5, 7.5, 0],
    ]);

    const stepCost = (_: Point3, to: Point3, cost: number) =>
      to.x === 3 && to.y < 6 ? Infinity : cost;
    const round = new Pathfinder(board(flat(8)), { stepCost, smooth: true }).findPath(
      [0, 0],
      [7, 0],
    )!;
    expect(Math.max(...round.points!.map(({ y }) => y))).toBe(6.5);
  });

  test('a mover walks the straight line, in the time that its length takes', async () => {
    const scene = board(flat(13), { id: 'hero', position: [0.5, 0.5], size: [0.5, 0.5, 1] });
    const [hero] = scene.entities;
    const motion = new Motion(scene);
    const mover = motion.addMover(hero, { speed: 13 });
    const walk = mover.follow(new Pathfinder(scene).findPath(hero, [12, 5], { smooth: true })!);
    run(motion, 0.5);
    expect([hero.x, hero.y]).toEqual([expect.closeTo(6.5), expect.closeTo(3)]);
    run(motion, 0.52);
    expect([await walk, hero.position]).toEqual(['arrived', [12.5, 5.5, 0]]);
  });

  test('in random worlds the line is no longer than the cells, and is walked on open floors', async () => {
    let pulled = 0;
    for (let seed = 0; seed < 340; seed++) {
      const random = seeded(seed);
      const world = new RandomWorld(random);
      const plain = new PlainSearch(world, RULES);
      const start = random.of(plain.floors());
      const side = random.of([0.2, 0.5, 0.9]);
      const position = [start.x + 0.5, start.y + 0.5, start.z] as const;
      const hero = world.scene.add({ position, size: [side, side, 1] });
      const wanted = random.of(plain.floors());
      const costs = plain.costsFrom(start);
      const reached = plain.floors().filter((floor) => costs.has(keyOf(floor)));
      const goal = costs.has(keyOf(wanted)) ? wanted : random.of(reached);
      const path = new Pathfinder(world.scene, RULES).findPath(hero, goal, { smooth: true })!;
      const lengthOf = (list: Point3[]) =>
        list
          .slice(1)
          .reduce((sum, { x, y }, i) => sum + Math.hypot(x - list[i].x, y - list[i].y), 0);
      expect(lengthOf(path.points)).toBeLessThan(lengthOf(path.cells) + 1e-9);
      pulled += path.cells.length - path.points.length;

      const motion = new Motion(world.scene);
      const mover = motion.addMover(hero);
      const walk = mover.follow(path);
      for (let frame = 0; mover.following && frame < 2000; frame++) {
        motion.update(1 / 60);
        const floors = plain.floorsOf(Math.floor(hero.x), Math.floor(hero.y));
        expect(Math.min(...floors.map(({ cost }) => cost)), `seed ${seed}`).toBeLessThan(Infinity);
      }
      expect([await walk, hero.position], `seed ${seed}`).toEqual([
        'arrived',
        [goal.x + 0.5, goal.y + 0.5, goal.z],
      ]);
    }
    expect(pulled).toBeGreaterThan(50);
  });

  test('a walk ends when a floor along its line has gone', async () => {
    const scene = board(flat(12, 3), { position: [0.5, 0.5], size: [0.5, 0.5, 1] });
    const [hero] = scene.entities;
    const motion = new Motion(scene);
    const walk = motion
      .addMover(hero)
      .follow(new Pathfinder(scene).findPath(hero, [11, 2], { smooth: true })!);
    scene.terrain.fill({ minX: 6, minY: 0, maxX: 6, maxY: 2 }, { blocked: true });
    run(motion, 5);
    expect([await walk, hero.x < 6]).toEqual(['blocked', true]);
  });
});

describe('exact', () => {
  function walkTo(rows: string[], goal: readonly [number, number], smooth: boolean) {
    const scene = board(rows, { position: [0.4, 0.7], size: [0.5, 0.5, 1] });
    const [hero] = scene.entities;
    const motion = new Motion(scene);
    const path = new Pathfinder(scene).findPath(hero, goal, { exact: true, smooth })!;
    void motion.addMover(hero).follow(path);
    run(motion, 4);
    return { points: listOf(path.points)!, end: hero.position };
  }

  test.each([false, true])('ends on the point, without passing it; smooth: %s', (smooth) => {
    const { points, end } = walkTo(flat(6, 2), [4.1, 0.8], smooth);
    expect([points[0], end]).toEqual([
      [0.4, 0.7, 0],
      [4.1, 0.8, 0],
    ]);
    expect(Math.max(...points.map(([x]) => x))).toBe(4.1);
    expect(walkTo(flat(2), [0.9, 0.3], smooth).points).toEqual([
      [0.4, 0.7, 0],
      [0.9, 0.3, 0],
    ]);
  });

  test('stops half its width from a wall', () => {
    expect(walkTo(['0009', '0009'], [2.95, 0.9], true).end).toEqual([2.75, 0.9, 0]);
  });

  test('ends where a click was, on the floor that was clicked', () => {
    const scene = bridge();
    const hit = pick(scene, scene.projection.toScreen({ x: 3.25, y: 2.5, z: 3 }))!;
    const { points } = new Pathfinder(scene).findPath([0, 2], hit, { exact: true })!;
    expect(listOf(points)?.at(-1)).toEqual([expect.closeTo(3.25), expect.closeTo(2.5), 3]);
  });
});

test('nearest ends on the reachable floor nearest the goal, by the cheapest way', () => {
  let cutOff = 0;
  for (let seed = 0; seed < 60; seed++) {
    const random = seeded(seed);
    const world = new RandomWorld(random);
    const rules = { ...RULES, maxClimb: random.of([0, 1]), maxDrop: 0 };
    const plain = new PlainSearch(world, rules);
    const start = random.of(plain.floors());
    const costs = plain.costsFrom(start);
    const goal = { x: random.below(18) - 9, y: random.below(18) - 9 };
    const path = new Pathfinder(world.scene, rules).findPath(start, goal, { nearest: true })!;
    const away = ({ x, y }: Point3) => Math.hypot(x - goal.x, y - goal.y);
    const reached = plain.floors().filter((floor) => costs.has(keyOf(floor)));
    const least = Math.min(...reached.map(away));
    expect(away(path.cells.at(-1)!), `seed ${seed}`).toBeCloseTo(least, 9);
    expect(plain.walkingCost(path.cells)).toBeCloseTo(path.cost, 9);
    if (least === 0) continue;
    cutOff++;
    const ties = reached.filter((floor) => away(floor) < least + 1e-9);
    expect(path.cost).toBeCloseTo(Math.min(...ties.map((floor) => costs.get(keyOf(floor))!)), 9);
  }
  expect(cutOff).toBeGreaterThan(30);
});

test('nearest does not search a large map for a way into a small yard', () => {
  const scene = board([]);
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 299, maxY: 299 }, { height: 0 });
  scene.terrain.fill({ minX: 18, minY: 18, maxX: 22, maxY: 22 }, { height: 5 });
  let steps = 0;
  const stepCost = (_from: Point3, _to: Point3, cost: number) => (steps++, cost);
  const paths = new Pathfinder(scene, { stepCost, leastStepCost: 1, nearest: true });
  expect(paths.findPath([0, 20], [20, 20])?.cells.at(-1)).toEqual({ x: 17, y: 20, z: 0 });
  expect(steps).toBeLessThan(20_000);
});

describe('findPaths', () => {
  test('gives each start a legal path that is as cheap as can be', () => {
    const seen = { found: 0, none: 0 };
    for (let seed = 0; seed < 25; seed++) {
      const random = seeded(seed);
      const world = new RandomWorld(random);
      const rules = { ...RULES, maxClimb: random.of([0, 1]), neighbors: random.of([4, 8]) };
      const plain = new PlainSearch(world, rules);
      const [goal, ...starts] = Array.from({ length: 7 }, () => random.of(plain.floors()));
      const paths = new Pathfinder(world.scene, rules).findPaths(starts, goal);
      for (const [i, path] of paths.entries()) {
        const least = plain.costsFrom(starts[i]).get(keyOf(goal));
        expect(path !== null, `seed ${seed}`).toBe(least !== undefined);
        seen[path ? 'found' : 'none']++;
        if (!path) continue;
        expect([path.cells[0], path.cells.at(-1)!].map(keyOf)).toEqual(
          [starts[i], goal].map(keyOf),
        );
        expect([path.cost, plain.walkingCost(path.cells)]).toEqual(
          [0, 1].map(() => expect.closeTo(least!, 9)),
        );
      }
    }
    expect(Math.min(seen.found, seen.none)).toBeGreaterThan(10);
  });

  test('searches the map once, and lets solid units of any size through one another', () => {
    const scene = board(flat(20).map((row, y) => (y === 10 ? `${'#'.repeat(18)}00` : row)));
    const units = Array.from({ length: 30 }, (_, i) =>
      scene.add({
        position: [0.5 + (i % 6), 0.5 + Math.floor(i / 6)],
        size: [0.5, 0.5, 1],
        solid: true,
      }),
    );
    const weighed: string[] = [];
    const stepCost = (from: Point3, to: Point3, cost: number) => (
      weighed.push(keyOf(from) + keyOf(to)),
      cost
    );
    const paths = new Pathfinder(scene);
    expect(paths.findPaths(units, [0, 18], { stepCost })).not.toContain(null);
    expect(weighed.length).toBeLessThan(8 * 400);

    const carts = [2, 3].map((side) =>
      scene.add({ position: [10, 4 * side - 6], size: [side, side, 1] }),
    );
    const found = paths.findPaths([units[29], ...carts], [5, 15]);
    expect(found.map((path) => path !== null)).toEqual([true, true, false]);
  });
});

test('every call takes a point in either form', () => {
  const scene = board(flat(4), { position: [3.5, 0.5, 0], size: [0.5, 0.5, 1] });
  const [unit] = scene.entities;
  const paths = new Pathfinder(scene);
  expect(paths.findPath([0, 0], unit.position)?.cost).toBe(3);
  expect(paths.findPath([0, 0], [unit.position, [0, 2]])?.cost).toBe(2);
  expect(paths.range([0, 0], 2).pathTo([2, 0])?.cost).toBe(2);
  expect(groundHeight(scene, unit.position)).toBe(0);
  expect(castRay(scene, [1.5, 1.5, 1], [1.5, 1.5, -1])?.fraction).toBe(0.5);
  expect(snapFootprint([1.2, 1.9], [1, 1])).toEqual([1.5, 1.5]);
  expect(checkPlacement(scene, { x: 1.5, y: 1.5 }, [1, 1]).ok).toBe(true);
  const motion = new Motion(scene);
  void motion.addMover(unit).follow({ points: [[2, 2, 0]] });
  run(motion, 1);
  expect(unit.position).toEqual([2, 2, 0]);
});

test('a mover falls into a hole with its children, above and below it', () => {
  const scene = board(['0 '], { position: [0.5, 0.5, 0], size: [0.5, 0.5, 1] });
  const [hero] = scene.entities;
  const [hat, shadow] = [1.1, -0.3].map((z) =>
    scene.add({ position: [0.5, 0.5, z], parent: hero }),
  );
  const motion = new Motion(scene);
  motion.addMover(hero, { fallsIntoHoles: true }).steer(1, 1);
  motion.update(15);
  expect(hero.z).toBeLessThan(-1020);
  expect([hat.z - hero.z, shadow.z - hero.z]).toEqual([expect.closeTo(1.1), expect.closeTo(-0.3)]);
});

test('on a vast map, a search with no bound is refused early', () => {
  const scene = board([]);
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 749, maxY: 749 }, { height: 0 });
  // To fill 4097² cells would take longer than the search.
  scene.terrain.heights.count = 4097 ** 2;
  const paths = new Pathfinder(scene, { neighbors: 4 });
  expect(() => paths.range([0, 0], Infinity)).toThrow('maxCost: the search passed 524288 cells');
  expect(paths.findPath([0, 0], [749, 749])?.cost).toBe(2 * 749);
});
