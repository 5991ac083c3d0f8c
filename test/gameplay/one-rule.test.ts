import { groundHeight, Journal, Motion, Pathfinder, raiseCells } from 'dimetric/core';
import type { Arrival, Entity, Mover, Path, PathOptions, Position, Scene } from 'dimetric/core';
import { describe, expect, test } from 'vitest';
import { clutteredWorld } from './cluttered-world.js';
import { board, flat, run, village } from './scenes.js';

const MODES = [{}, { smooth: true }, { exact: true }, { smooth: true, exact: true }];

/** The first seeds, and later ones whose worlds hold a rare case. */
function seeds(count: number, rare: number[]): number[] {
  return [...Array(count).keys(), ...rare];
}

function walker(scene: Scene, position: Position, side: number) {
  const hero = scene.add({ position, size: [side, side, 1] });
  const motion = new Motion(scene);
  return { hero, motion, mover: motion.addMover(hero) };
}

/** A walk that has not ended after a minute is `cancelled`. */
function walk(motion: Motion, mover: Mover, path: Path, frame = 1 / 60): Promise<Arrival> {
  const arrival = mover.follow(path);
  for (let time = 0; time < 60 && mover.following; time += frame) motion.update(frame);
  mover.stop();
  return arrival;
}

describe('a mover stands on the ground', () => {
  test('that is raised under it, or put back by an undo', () => {
    const scene = board(flat(7).map(() => '2222222'));
    const hero = scene.add({ position: [3.5, 3.5, 2], size: [0.5, 0.5, 2], transient: true });
    const motion = new Motion(scene);
    const mover = motion.addMover(hero);
    const journal = new Journal(scene);
    const after = (change: () => unknown) => {
      change();
      motion.update(2);
      return [hero.z, mover.grounded];
    };
    expect(after(() => raiseCells(scene, [3, 3], 1))).toEqual([3, true]);
    journal.commit();
    expect(after(() => raiseCells(scene, [3, 3], -2))).toEqual([1, true]);
    expect(after(() => journal.undo())).toEqual([3, true]);
    expect(after(() => scene.terrain.remove(3, 3))[1]).toBe(false);
    expect(after(() => journal.undo())).toEqual([3, true]);
    mover.jump();
    expect(after(() => scene.terrain.set(3, 3, { height: 9, blocked: true }))).toEqual([9, true]);
  });

  test('that it is put into, and on what lies on that, but not on a deck overhead', () => {
    const scene = board(
      ['333'],
      { position: [1.5, 0.5, 3], size: [1, 1, 0.75], walkable: true },
      { position: [2.5, 0.5, 5], size: [1, 1, 0.25], walkable: true },
    );
    const added = [0.5, 1.5, 2.5].map((x) => walker(scene, [x, 0.5], 0.5));
    expect(added.map(({ hero }) => hero.z)).toEqual([3, 3.75, 3]);
    const [{ hero, motion }] = added;
    hero.position = [1.5, 0.5, 0];
    motion.update(1);
    expect(hero.z).toBe(3.75);
  });

  test.each([{ height: 4 }, { height: null }, { blocked: true }])(
    'and does not go on into a cell that becomes %o beside its feet',
    (change) => {
      const scene = board(['000']);
      const { hero, motion, mover } = walker(scene, [0.9, 0.5], 0.5);
      scene.terrain.set(1, 0, change);
      mover.steer(1, 1);
      run(motion, 1);
      expect(hero.position).toEqual([0.9, 0.5, 0]);
      mover.steer(-1, -1);
      run(motion, 1);
      expect(hero.x).toBeCloseTo(0.25, 9);
    },
  );
});

test('a mover whose feet are past an edge keeps to `maxDrop`, along the edge and back', () => {
  const { hero, motion, mover } = walker(board(['20', '20', '20']), [1.1, 0.5, 2], 0.5);
  mover.maxDrop = 1;
  const after = (x: number, y: number) => {
    mover.steer(x, y);
    run(motion, 1);
    return hero.position.map((value) => Number(value.toFixed(9)));
  };
  expect(after(1, 1)).toEqual([1.1, 0.5, 2]);
  expect(after(-1, 1)).toEqual([1.1, 2.75, 2]);
  expect(after(-1, -1)).toEqual([0.25, 2.75, 2]);
});

test('a unit that is teleported in the middle of a step walks its new path', async () => {
  const scene = board(['000', '033']);
  const { hero, motion, mover } = walker(scene, [0.5, 0.5], 0.5);
  const paths = new Pathfinder(scene);
  void mover.follow(paths.findPath(hero, [2, 0])!);
  run(motion, 0.1);
  hero.position = [0.5, 1.7, 0];
  const arrival = await walk(motion, mover, paths.findPath(hero, [2, 0])!);
  expect([arrival, hero.position]).toEqual(['arrived', [2.5, 0.5, 0]]);
});

describe.each(MODES)('with %o', (options: PathOptions) => {
  async function expectToArrive(scene: Scene, hero: Entity, goal: [number, number, number]) {
    const motion = new Motion(scene);
    const path = new Pathfinder(scene).findPath(hero, goal, options)!;
    const arrival = await walk(motion, motion.addMover(hero), path);
    expect([arrival, hero.position]).toEqual(['arrived', goal]);
    return path;
  }
  const unitAt = (scene: Scene, position: Position, side: number) =>
    scene.add({ position, size: [side, side, 1] });

  test('a unit away from the middle of its cell gets between two ledges', async () => {
    const scene = board(['000000', '000000', '000000', '000010', '000100', '000000']);
    await expectToArrive(scene, unitAt(scene, [3.75, 3.05], 0.5), [4.5, 4.5, 0]);
  });

  test('a unit as wide as a cell gets round the corner that it overhangs', async () => {
    const scene = board(['000000', '000000', '000020', '000000', '000000']);
    await expectToArrive(scene, unitAt(scene, [3.53, 3.5], 1), [3.5, 2.5, 0]);
  });

  test.each([0.3, 1])('a unit %f wide goes up a ramp that stands on a solid', async (side) => {
    const scene = board(
      ['0002'],
      { position: [1.5, 0.5, 0], size: [1, 1, 1], ramp: '+x' },
      { position: [2.5, 0.5, 1], size: [1, 1, 1], ramp: '+x' },
      { position: [2.5, 0.5, 0], size: [1, 1, 1], solid: true },
    );
    await expectToArrive(scene, unitAt(scene, [0.5, 0.5], side), [3.5, 0.5, 2]);
  });

  test.each([
    [20.6, 16.6, 1],
    [24.5, 13.5, 1],
    [22.5, 9.2, 5],
  ])('the hero of the village gets to the square from (%f, %f, %f)', async (x, y, z) => {
    const scene = village();
    const hero = scene.get('hero')!.set({ position: [x, y, z] });
    const { cells } = await expectToArrive(scene, hero, [15.5, 19.5, 1]);
    const strides = cells
      .slice(1)
      .map((cell, i) => Math.max(Math.abs(cell.x - cells[i].x), Math.abs(cell.y - cells[i].y)));
    expect(new Set(strides)).toEqual(new Set([1]));
  });

  test('a unit beside a solid in its own cell goes round it', async () => {
    const scene = board(flat(5, 3), { position: [2.5, 1], size: [0.2, 2, 3], solid: true });
    const path = await expectToArrive(scene, unitAt(scene, [2.15, 0.5], 0.3), [4.5, 0.5, 0]);
    expect(Math.max(...path.cells.map(({ y }) => y))).toBe(2);
  });

  test('a unit on a solid gets down, however high that is', async () => {
    const scene = board(flat(4), { position: [1.5, 1.5], size: [1, 1, 4], solid: true });
    await expectToArrive(scene, unitAt(scene, [1.5, 1.5, 4], 0.5), [3.5, 3.5, 0]);
  });

  test('a unit that is sent anew in every frame still gets over ledges and round corners', () => {
    const scene = board(['0010#0', '#01010', '##0100']);
    const { hero, motion, mover } = walker(scene, [0.5, 0.5], 0.5);
    const paths = new Pathfinder(scene, options);
    run(motion, 8, () => void mover.follow(paths.findPath(hero, [5.5, 0.5])!));
    expect(hero.position).toEqual([5.5, 0.5, 0]);
  });
});

test('only a unit that goes anywhere squeezes out from among posts', async () => {
  const scene = board(flat(7));
  for (const x of [2.5, 3.5, 4.5]) {
    for (const y of [2.5, 3.5, 4.5]) {
      if (x !== 3.5 || y !== 3.5) scene.add({ position: [x, y], size: [0.2, 0.2, 3], solid: true });
    }
  }
  const { hero, motion, mover } = walker(scene, [3.5, 3.5], 0.5);
  const paths = new Pathfinder(scene);
  expect([paths.findPath(hero, [0, 0]), paths.range(hero, 9).length]).toEqual([null, 1]);
  const [path] = paths.findPaths([hero], [0, 0], { smooth: true });
  expect([await walk(motion, mover, path!), hero.position]).toEqual(['arrived', [0.5, 0.5, 0]]);
});

test('a slope that pokes through a deck is walked over, unless a roof leaves no room', async () => {
  const scene = board(['1101'], { position: [2, 0.5, 0.75], size: [4, 1, 0.25], walkable: true });
  // It is under the deck in the middle of its cell, and half a level over it at the far edge.
  scene.terrain.set(2, 0, { height: 0, slope: [0, 1.5, 1.5, 0], blocked: true });
  const { hero, motion, mover } = walker(scene, [0.5, 0.5, 1], 0.9);
  const paths = new Pathfinder(scene);
  const roof = scene.add({ position: [2, 0.5, 2.25], size: [4, 1, 1], solid: true });
  expect(paths.findPath(hero, [3, 0, 1])).toBeNull();
  roof.z = 2.5;
  const path = paths.findPath(hero, [3, 0, 1])!;
  expect([await walk(motion, mover, path), hero.position]).toEqual(['arrived', [3.5, 0.5, 1]]);
});

describe('in cluttered worlds', () => {
  const SMALL = [0.25, 0.4375, 0.5, 0.9, 1];

  /** Four times, the mover wanders off and is given somewhere to go. */
  function* trips(seed: number, sides: number[]) {
    const world = clutteredWorld(seed, sides);
    const { random, scene, hero, wander } = world;
    const maxClimb = random.of([0, 1, 1, 2]);
    const rules = { maxClimb, maxDrop: random.of([maxClimb, 4]), neighbors: random.of([4, 8]) };
    const paths = new Pathfinder(scene, rules);
    for (let trip = 0; trip < 4; trip++) {
      wander();
      const range = paths.range(hero, 12);
      const cell = random.of(range);
      const point = { x: cell.x + random.next(), y: cell.y + random.next(), z: cell.z };
      const options = { ...random.of(MODES), nearest: true };
      const findPath = () => paths.findPath(hero, point, options)!;
      yield { ...world, trip, range, cell, findPath };
    }
  }

  test.each([
    [SMALL, seeds(200, [4923])],
    [[1.2, 1.5, 2], seeds(30, [590, 928])],
  ])('units %j wide walk every path, from wherever they have got to', async (sides, worlds) => {
    let offFloors = 0;
    for (const seed of worlds) {
      for (const each of trips(seed, sides)) {
        const { random, scene, hero, motion, mover, trip, range, cell, findPath } = each;
        const path = trip === 0 ? range.pathTo(cell)! : findPath();
        if (range.pathTo(range[0])!.points) offFloors++;
        const arrival = await walk(motion, mover, path, random.of([1 / 144, 1 / 60, 0.1]));
        const end = path.points?.at(-1) ?? hero;
        expect([arrival, hero.x, hero.y], `seed ${seed}`).toEqual(['arrived', end.x, end.y]);
        expect(hero.z).toBeGreaterThanOrEqual((groundHeight(scene, [hero.x, hero.y]) ?? 0) - 1e-6);
      }
    }
    expect(offFloors).toBeGreaterThan(worlds.length / 20);
  });

  test('a unit that is sent anew every 8 frames gets there', async () => {
    for (const seed of seeds(20, [115, 165, 198, 202, 254, 820, 879, 1002])) {
      for (const { motion, mover, findPath } of trips(seed, SMALL)) {
        let arrival = mover.follow(findPath());
        for (let frame = 1; frame < 2400 && mover.following; frame++) {
          motion.update(1 / 60);
          if (frame % 8 === 0 && mover.following) arrival = mover.follow(findPath());
        }
        mover.stop();
        expect(await arrival, `seed ${seed}`).toBe('arrived');
      }
    }
  });

  test('wherever a mover has walked to, a path leads back or into open country', async () => {
    const seen = { offFloors: 0, back: 0 };
    for (const seed of seeds(200, [772, 944, 1064])) {
      const { random, scene, hero, motion, mover, somewhere } = clutteredWorld(seed, SMALL);
      const paths = new Pathfinder(scene, { smooth: true });
      const isOnFloor = () => {
        const range = paths.range(hero, 0);
        return range.pathTo(range[0])!.points === undefined;
      };
      do {
        hero.position = [...somewhere(), 12];
        motion.update(1.5);
      } while (!mover.grounded || !isOnFloor());
      const [home] = paths.range(hero, 0);
      // It steps off no ledge that it could not step up again, so it could walk back.
      mover.set({ maxDrop: 0.5, speed: 3 });
      let last = hero.position;
      for (let turn = 0; turn < 12; turn++) {
        mover.steer(2 * random.next() - 1, 2 * random.next() - 1);
        run(motion, 0.4, () => {
          if (mover.grounded) last = hero.position;
          else hero.position = last;
        });
        if (!isOnFloor()) break;
      }
      mover.stop();
      motion.update(1 / 60);
      if (!isOnFloor()) seen.offFloors++;
      const path = paths.findPath(hero, home);
      if (path === null) {
        expect(paths.range(hero, Infinity).length, `seed ${seed}`).toBeGreaterThan(8);
      } else {
        expect(await walk(motion, mover, path), `seed ${seed}`).toBe('arrived');
        seen.back++;
      }
    }
    expect(seen.offFloors).toBeGreaterThan(25);
    expect(seen.back).toBeGreaterThan(185);
  });
});
