import { findRooms, Motion, Pathfinder, roomAt, type Entity } from 'dimetric/core';
import { expect, test } from 'vitest';
import { CELLS, HIGH, LOW, Maze, Square, type Cell } from './maze.js';

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
/** `null` is a start that is no entity. */
const SIDES = [null, 0.25, 0.5, 0.625, 0.875, 1.5];

test.each(SEEDS)('ranges and paths are those of a plain search, through edits: seed %i', (seed) => {
  const side = SIDES[seed % SIDES.length];
  const cells = Math.ceil(side ?? 1);
  const maze = new Maze(seed, cells > 1 || seed > 6 ? 0.25 : 0.7);
  const paths = new Pathfinder(maze.scene);
  const walker = side === null ? null : maze.scene.add({ size: [side, side, 2] });
  let found = 0;
  for (let round = 0; round < 6; round++) {
    const options = { opensDoors: round % 2 === 1, neighbors: round === 0 ? 4 : 8 } as const;
    const slabs = maze.slabs((door) => door.open || (options.opensDoors && !door.locked));
    const square = new Square(slabs, Math.max(side ?? 0, cells - 0.5), cells);
    const start = maze.pick(CELLS.filter((cell) => square.fits(cell)));
    const from = walker?.set({ position: [start[0] + cells / 2, start[1] + cells / 2] }) ?? start;
    const costs = square.costsFrom(start, options.neighbors);
    const range = paths.range(from, Infinity, options);
    const rounded = (cost?: number) => cost?.toFixed(6);
    expect(new Map(range.map(({ x, y, cost }) => [`${x} ${y}`, rounded(cost)]))).toEqual(
      new Map([...costs].map(([key, cost]) => [key, rounded(cost)])),
    );
    for (let query = 0; query < 30; query++) {
      const goal = maze.pick(CELLS);
      const path = paths.findPath(from, goal, options);
      expect(rounded(path?.cost), `to ${goal.join()}`).toBe(rounded(costs.get(goal.join(' '))));
      found += Number(path !== null);
    }
    for (let i = 0; i < 5; i++) maze.edit();
  }
  expect(found).toBeGreaterThan(20);
});

test.each(SEEDS)('a mover walks each path, opens its doors and enters no wall: seed %i', (seed) => {
  const side = [0.25, 0.5, 0.625][seed % 3];
  const maze = new Maze(100 + seed, 0.5);
  const squareNow = (isOpen = (door: Entity) => door.open) => new Square(maze.slabs(isOpen), side);
  const planned = squareNow((door) => door.open || !door.locked);
  const [x, y] = maze.pick(
    CELLS.filter((cell) =>
      new Square(
        maze.slabs(() => false),
        1,
      ).fits(cell),
    ),
  );
  const hero = maze.scene.add({ position: [x + 0.5, y + 0.5], size: [side, side, 2] });
  const smooth = seed % 2 === 0;
  const paths = new Pathfinder(maze.scene, {
    opensDoors: true,
    nearest: true,
    smooth,
    exact: smooth,
  });
  const motion = new Motion(maze.scene);
  const mover = motion.addMover(hero, { opensDoors: true, speed: 6, avoid: seed > 8 });
  for (let walk = 0; walk < 8; walk++) {
    const goal = maze.pick(CELLS).map((whole) => whole + maze.random()) as [number, number];
    const path = paths.findPath(hero, goal)!;
    const points = path.points ?? path.cells.map((cell) => ({ x: cell.x + 0.5, y: cell.y + 0.5 }));
    for (let i = 1; i < points.length; i++) {
      expect(planned.glides([points[i - 1].x, points[i - 1].y], [points[i].x, points[i].y])).toBe(
        true,
      );
    }
    void mover.follow(path);
    const track: Cell[] = [];
    while (mover.following) {
      motion.update(1 / 60);
      track.push([hero.x, hero.y]);
    }
    expect([hero.x, hero.y]).toEqual([points.at(-1)!.x, points.at(-1)!.y]);
    const after = squareNow();
    expect(track.filter((point) => !after.isFreeAt(...point))).toEqual([]);
  }
});

test.each(SEEDS)('rooms are those of a plain flood, through edits: seed %i', (seed) => {
  const maze = new Maze(200 + seed, 1.6);
  let most = 0;
  for (let round = 0; round < 5; round++) {
    const square = new Square(
      maze.slabs(() => false),
      0.5,
    );
    const doors = maze.doors.map(([door, slab]) => [door, new Square([slab], 0.5)] as const);
    const seen = new Set<string>();
    const expected = [];
    for (const start of CELLS.filter((cell) => square.fits(cell))) {
      if (seen.has(start.join(' '))) continue;
      const reached = square.costsFrom(start, 4);
      for (const key of reached.keys()) seen.add(key);
      const cells = CELLS.filter((cell) => reached.has(cell.join(' ')));
      const ways = cells.flatMap(([x, y]) =>
        [
          [1, 0],
          [0, 1],
          [-1, 0],
          [0, -1],
        ].map(([dx, dy]): [Cell, Cell] => [
          [x + 0.5, y + 0.5],
          [x + 0.5 + dx, y + 0.5 + dy],
        ]),
      );
      const isOff = (point: Cell) => Math.min(...point) < LOW || Math.max(...point) > HIGH;
      if (ways.some(([from, to]) => isOff(to) && square.glides(from, to))) continue;
      const own = doors.filter(([, alone]) => ways.some((way) => !alone.glides(...way)));
      expected.push({
        cells: cells.map(([x, y]) => ({ x, y, z: 0 })),
        doors: own.map(([{ id }]) => id).toSorted(),
      });
    }
    const rooms = findRooms(maze.scene);
    expect(
      rooms.map(({ cells, doors: own }) => ({ cells, doors: own.map(({ id }) => id).toSorted() })),
    ).toEqual(expected);
    for (const room of rooms) expect(roomAt(maze.scene, room.cells.at(-1)!)).toBe(room);
    most = Math.max(most, rooms.length);
    for (let i = 0; i < 1 + 8 * round; i++) maze.edit();
  }
  expect(most).toBeGreaterThan(3);
});
