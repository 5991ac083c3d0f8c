import { Motion, Pathfinder, Scene, type PathRequest } from 'dimetric/core';
import { expect, test } from 'vitest';
import { PathGraph } from '../bench/path-graph.js';
import { PATH_MAPS } from '../bench/path-maps.js';
import { seeded } from './random-world.js';
import { board, flat, run } from './scenes.js';

const SIDE = 96;

function sceneOf(kind: keyof typeof PATH_MAPS) {
  const map = PATH_MAPS[kind](SIDE, 2);
  const scene = new Scene();
  map.prepare()(scene);
  const graph = new PathGraph(map);
  const floors = [...graph.levels.keys()].filter((node) => graph.levels[node] >= 0);
  return { map, scene, cells: floors.map((node) => graph.cellOf(node)) };
}

/** Updates until a request has ended, and gives the number of frames. */
function wait(paths: Pathfinder, request: PathRequest, between = () => {}): number {
  let frames = 0;
  for (; request.status === 'pending'; frames++) {
    expect(frames).toBeLessThan(2000);
    if (frames > 0) between();
    paths.update(300);
  }
  return frames;
}

test.each(['rooms', 'hills'] as const)(
  'on %s a request gives the very path of findPath, with other queries between',
  (kind) => {
    const { scene, cells } = sceneOf(kind);
    const random = seeded(1);
    const crate = scene.add({ position: [50, 50, 0], size: [20, 2, 40], solid: true });
    const paths = new Pathfinder(scene);
    const other = new Pathfinder(scene);
    const variants = [{}, { smooth: true }, { size: 2, nearest: true }, { ignore: [crate] }];
    let most = 0;
    for (let i = 0; i < 24; i++) {
      const query = [random.of(cells), random.of(cells), variants[i % 4]] as const;
      const request = paths.requestPath(...query);
      let asks = 3;
      const ask = () =>
        asks-- > 0 && paths.findPath(random.of(cells), random.of(cells), variants[(i + asks) % 4]);
      most = Math.max(most, wait(paths, request, ask));
      expect(request.path, `query ${i}`).toEqual(other.findPath(...query));
    }
    expect(most).toBeGreaterThan(5);
  },
);

test('while the scene keeps changing, a request ends with a path that can be walked then', () => {
  const { map, scene, cells } = sceneOf('hills');
  const random = seeded(2);
  const paths = new Pathfinder(scene);
  const ground = cells.filter(
    ({ x, y }) =>
      !map.decks.some((deck) => Math.abs(deck.x + 5 - x) < 8 && Math.abs(deck.y + 4 - y) < 8),
  );
  const [shut, found] = [[] as number[], [] as boolean[]];
  const block = (cell: number, blocked: boolean) => {
    map.blocked[cell] = Number(blocked);
    scene.terrain.set(cell % SIDE, Math.floor(cell / SIDE), { blocked });
  };
  const churn = () => {
    for (const { x, y } of Array.from({ length: 20 }, () => random.of(ground))) {
      block(shut[shut.push(y * SIDE + x) - 1], true);
    }
    while (shut.length > 200) block(shut.shift()!, false);
  };
  for (let i = 0; i < 12; i++) {
    const [from, to] = [random.of(ground), random.of(ground)];
    const request = paths.requestPath(from, to);
    wait(paths, request, churn);
    const { path } = request;
    const graph = new PathGraph(map);
    const [start, goal] = [graph.nodeOf(from), graph.nodeOf(to)];
    found.push(path !== null);
    if (path === null) expect(graph.costsFrom(start)[goal]).toBe(Infinity);
    else {
      expect([path.cells[0], path.cells.at(-1)]).toEqual([from, to]);
      expect(graph.walkingCost(path.cells)).toBeCloseTo(path.cost, 8);
    }
  }
  expect(found.filter(Boolean).length).toBeGreaterThan(6);
});

test('a request outlives the clearing of the ground that it has searched', () => {
  const scene = board(flat(1280, 64));
  const paths = new Pathfinder(scene);
  const request = paths.requestPath([0, 0], [1279, 0]);
  paths.update(1500);
  expect(request.status).toBe('pending');
  scene.terrain.fill({ minX: 32, minY: 0, maxX: 63, maxY: 31 }, { height: null });
  wait(paths, request);
  expect(request.path).toEqual(new Pathfinder(scene).findPath([0, 0], [1279, 0]));
});

test('a mover that walks on meanwhile gets a path from where it is, and arrives', async () => {
  const scene = board(flat(1280, 8), {
    id: 'hero',
    position: [0.5, 0.5],
    size: [0.5, 0.5],
    solid: true,
  });
  const hero = scene.get('hero')!;
  const [paths, motion] = [new Pathfinder(scene), new Motion(scene)];
  const mover = motion.addMover(hero, { speed: 30 });
  mover.steer(-1, 1);
  const request = paths.requestPath(hero, [1279, 0]);
  expect(wait(paths, request, () => motion.update(1 / 60))).toBeGreaterThan(3);
  const path = (await request.result)!;
  expect(path.cells[0]).toEqual({ x: Math.floor(hero.x), y: Math.floor(hero.y), z: 0 });
  expect(path.cells[0].y).toBeGreaterThan(0);
  const arrival = mover.follow(path);
  run(motion, 60);
  expect(await arrival).toBe('arrived');
});

test('requests are served in order, and one that is cancelled or fails holds up no other', async () => {
  const paths = new Pathfinder(board(flat(1000, 3)));
  const [cancelled, failed, served] = [{}, { stepCost: () => -1 }, {}].map((options) =>
    paths.requestPath([0, 0], [999, 0], options),
  );
  paths.update(1);
  cancelled.cancel();
  wait(paths, served);
  served.cancel();
  expect([cancelled, failed, served].map(({ status }) => status)).toEqual([
    'cancelled',
    'failed',
    'done',
  ]);
  expect(await cancelled.result).toBeNull();
  await expect(failed.result).rejects.toThrow('stepCost: expected it to return 0 or more');
  expect((await served.result)?.cost).toBe(999);
});

test('bad input is refused when it is given', () => {
  const paths = new Pathfinder(board(flat(3)));
  expect(() => paths.requestPath([NaN, 0], [1, 1])).toThrow('from[0]: expected a number');
  expect(() => paths.requestPath([0, 0], null as never)).toThrow('to: expected a point');
  expect(() => paths.requestPath([0, 0], [1, 1], { size: 0 })).toThrow('size: expected');
  expect(() => paths.update(-1)).toThrow('cells: expected');
});
