import { Journal, Motion, Pathfinder, Scene } from 'dimetric/core';
import type { Entity, Mover } from 'dimetric/core';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { gather } from '../bench/crowds.js';
import { seeded } from './random-world.js';
import { board, flat, run } from './scenes.js';

afterEach(() => vi.restoreAllMocks());

/** How many pairs of some units, which are all 0.6 wide and on one storey, overlap. */
function overlapping(units: Entity[]): number {
  const sorted = units.map(({ x, y }) => ({ x, y })).sort((a, b) => a.x - b.x);
  let pairs = 0;
  for (const [i, a] of sorted.entries()) {
    for (let j = i + 1; sorted[j]?.x - a.x < 0.6 - 1e-6; j++) {
      if (Math.abs(sorted[j].y - a.y) < 0.6 - 1e-6) pairs++;
    }
  }
  return pairs;
}

/** How many boxes the movers compare with one another's in a job. */
function comparisons(motion: Motion, job: () => void): number {
  const { grid } = (motion as any).commons;
  let count = 0;
  grid.overlaps = (...args) => (count++, Object.getPrototypeOf(grid).overlaps.apply(grid, args));
  job();
  delete grid.overlaps;
  return count;
}

const unit = (scene: Scene, x: number, y: number, z = 0) =>
  scene.add({ position: [x, y, z], size: [0.6, 0.6, 2], solid: true });

describe.each(['open', 'walls', 'hills', 'crossing'] as const)('a crowd of 200, %s', (kind) => {
  test('all arrive, and never overlap', async () => {
    const { motion, units, walks } = gather(kind, 200);
    let ended = 0;
    for (const walk of walks) void walk.then(() => ended++);
    for (let second = 0; second < 120 && ended < 200; second++) {
      let pairs = 0;
      run(motion, 1, () => (pairs += overlapping(units)));
      expect(pairs).toBe(0);
      await Promise.resolve();
    }
    expect(ended).toBe(200);
    expect(new Set(await Promise.all(walks))).toEqual(new Set(['arrived']));
  });

  test('goes the same way, whatever else a game does to its picture', () => {
    const [plain, busy] = [gather(kind, 200), gather(kind, 200)];
    run(plain.motion, 2);
    let frame = 0;
    run(busy.motion, 2, () => {
      for (const each of busy.units) each.opacity = ++frame % 7 === 0 ? 0.5 : 1;
      busy.units[0].scene.shade = frame % 3 === 0;
    });
    expect(busy.units.map((each) => each.position)).toEqual(
      plain.units.map((each) => each.position),
    );
  });

  test('asks the scene about each cell once, and not in every step', () => {
    const { motion, units } = gather(kind, 200);
    const searches = vi.spyOn(units[0].scene as any, 'findInBox');
    run(motion, 2);
    // The land has 34 × 34 cells, and the crowd takes 24,000 steps.
    expect(searches.mock.calls.length).toBeLessThan(36 * 36 + 200);
  });
});

test('open ground is walked just as the same ground is under a roof', () => {
  for (let seed = 0; seed < 12; seed++) {
    const [open, roofed] = [false, true].map((hasRoof) => {
      const random = seeded(seed);
      const scene = new Scene();
      const levels = Array.from({ length: 81 }, () => random.of([0, 0, 0, 0.5, 1.5]));
      for (let cell = 0; cell < 64; cell++) {
        const [x, y] = [cell & 7, cell >> 3];
        const corners = [0, 1, 10, 9].map((corner) => levels[9 * y + x + corner]);
        const slope = seed % 2 === 0 ? (corners as [number, number, number, number]) : null;
        const height = random.chance(0.1) ? random.of([0.25, 2]) : 0;
        if (random.chance(0.95)) scene.terrain.set(x, y, { height, slope });
      }
      // Under anything at all, every stride goes by the blocks.
      if (hasRoof) scene.add({ position: [4, 4, 50], size: [12, 12, 1], solid: true });
      const motion = new Motion(scene);
      const movers = [1.5, 3.5, 5.5].map((x) => motion.addMover(unit(scene, x, 3.5, 4)));
      const trace: number[] = [];
      for (let turn = 0; turn < 10; turn++) {
        for (const mover of movers) mover.steer(2 * random.next() - 1, 2 * random.next() - 1);
        run(motion, 0.5, () => trace.push(...movers.flatMap(({ entity }) => entity.position)));
      }
      return trace;
    });
    const worst = Math.max(...open.map((value, i) => Math.abs(value - roofed[i])));
    expect(worst, `seed ${seed}`).toBeLessThan(1e-6);
  }
});

describe('movers that stand still', () => {
  test('take no step, although a lift runs and somebody walks by', () => {
    const { motion, units } = gather('standing', 400);
    const scene = units[0].scene as Scene;
    const lift = scene.add({ position: [50, 50, 0], size: [1, 1, 0.25], walkable: true });
    motion.addPlatform(lift, { stops: [[50, 50, 9]] });
    const walker = unit(scene, 0.5, 42.5);
    motion.addMover(walker, { avoid: true }).steer(1, 1);
    run(motion, 0.1);
    const moves = vi.spyOn(Object.getPrototypeOf(lift), 'moveTo');
    expect(comparisons(motion, () => run(motion, 1))).toBeLessThan(400);
    expect(new Set(moves.mock.contexts)).toEqual(new Set([lift, walker]));
  });

  function atRest(prepare: (scene: Scene) => unknown = () => {}, z = 0) {
    const scene = board(flat(5));
    prepare(scene);
    const motion = new Motion(scene);
    const mover = motion.addMover(unit(scene, 2.5, 2.5, z), { avoid: true });
    run(motion, 1);
    const after = (change: () => unknown): number[] => {
      change();
      run(motion, 2);
      return mover.entity.position.map((value) => Number(value.toFixed(9)));
    };
    return { scene, motion, mover, after };
  }

  test('wake for the ground, a tile that reaches from afar, and an undo', () => {
    const { scene, mover, after } = atRest();
    mover.entity.transient = true;
    const journal = new Journal(scene);
    expect(after(() => scene.terrain.set(2, 2, { height: 2 }))[2]).toBe(2);
    journal.commit();
    expect(after(() => journal.undo())[2]).toBe(0);
    const deck = scene.tiles.add({ image: 'deck.png', size: [13, 1, 0.25], walkable: true });
    const layer = scene.addTileLayer({ band: 'actor' });
    expect(after(() => {})[2]).toBe(0);
    expect(after(() => layer.setTile(8, 2, deck))[2]).toBe(0.25);
    expect(after(() => layer.setTile(8, 2, null))[2]).toBe(0);
  });

  test('fall into a gap over which their path was cancelled', () => {
    const scene = board(['0 0']);
    const motion = new Motion(scene);
    for (const x of [0.5, 2.5]) scene.add({ position: [x, 0.5], size: [1, 1, 1], walkable: true });
    const hero = scene.add({ position: [0.5, 0.5, 1], size: [0.25, 0.25, 1] });
    const mover = motion.addMover(hero);
    void mover.follow({ cells: [0, 2].map((x) => ({ x, y: 0, z: 1 })) });
    run(motion, 1 / 3);
    expect([hero.x, hero.z]).toEqual([expect.closeTo(1.5), 1]);
    mover.stop();
    run(motion, 1);
    expect(hero.z).toBeLessThan(0);
  });

  test('wake when what they stand on becomes a mover, walks off, or is removed', () => {
    const crate = { id: 'crate', position: [2.5, 2.5], size: [1, 1, 1], solid: true } as const;
    const { scene, motion, after } = atRest((each) => each.add(crate), 1);
    let carrier: Mover;
    expect(after(() => (carrier = motion.addMover(scene.get('crate')!)))).toEqual([2.5, 2.5, 1]);
    expect(after(() => carrier.steer(1, 1))).toEqual([4.5, 2.5, 1]);
    expect(after(() => scene.remove('crate'))).toEqual([4.5, 2.5, 0]);
  });

  test('stop at a solid that is no longer a mover, and step onto one that has become a floor', () => {
    const { scene, motion, mover, after } = atRest();
    const crate = scene.add({ position: [4.5, 2.5], size: [1, 1, 0.25], solid: true });
    motion.addMover(crate);
    expect(after(() => mover.set({ avoid: false }).steer(1, 1))).toEqual([3.7, 2.5, 0]);
    expect(after(() => motion.remove(crate))).toEqual([3.7, 2.5, 0]);
    expect(after(() => motion.addMover(crate))).toEqual([3.7, 2.5, 0]);
    expect(after(() => (crate.walkable = true))).toEqual([4.7, 2.5, 0.25]);
  });
});

describe('movers that are added on one point', () => {
  test('spread out, with work that grows as their number does', () => {
    for (const count of [250, 1000]) {
      const { motion, units } = gather('heap', count);
      const updates = Array.from({ length: 600 }, () =>
        comparisons(motion, () => motion.update(1 / 60)),
      );
      // Each looks into four buckets, of which none can hold more than 16 that are apart.
      expect(Math.max(...updates)).toBeLessThan(4 * 16 * count);
      expect(overlapping(units)).toBe(0);
      expect(comparisons(motion, () => run(motion, 1))).toBe(0);
      // A disc of this radius holds them four times over.
      const middle = Math.ceil(Math.sqrt(count)) + 0.5;
      const reach = Math.max(...units.map(({ x, y }) => Math.hypot(x - middle, y - middle)));
      expect(reach).toBeLessThan(Math.sqrt((4 * count * 0.36) / Math.PI));
    }
  });

  test('get out of a room by its door, and then walk their paths', async () => {
    const scene = board(['0009000000000', '0000000000000', '0009000000000']);
    const motion = new Motion(scene);
    const units = Array.from({ length: 18 }, () => unit(scene, 1.5, 1.5));
    const paths = new Pathfinder(scene, { ignore: units });
    const walks = units.map((each, i) => {
      const path = paths.findPath(each, [12 - Math.floor(i / 3), i % 3])!;
      return motion.addMover(each, { avoid: true }).follow(path);
    });
    run(motion, 40);
    expect(overlapping(units)).toBe(0);
    expect(new Set(await Promise.all(walks))).toEqual(new Set(['arrived']));
  });

  test('come to rest where there is no room for them all', () => {
    const scene = board(flat(2));
    const motion = new Motion(scene);
    const units = Array.from({ length: 40 }, () => unit(scene, 1, 1));
    for (const each of units) motion.addMover(each, { avoid: true });
    run(motion, 20);
    const before = units.map((each) => each.position);
    run(motion, 1);
    expect(units.map((each) => each.position)).toEqual(before);
  });

  test('also by a teleport, while two that change places stay there', () => {
    const { motion, units } = gather('standing', 25);
    run(motion, 0.1);
    const [a, b] = [units[0].position, units[1].position];
    [units[0].position, units[1].position] = [b, a];
    for (const each of units.slice(2)) each.position = [7, 7];
    run(motion, 3);
    expect([overlapping(units), units[0].position, units[1].position]).toEqual([0, b, a]);
  });
});

test('a mover that is too wide is refused before any cell is looked at', () => {
  const scene = board(flat(4));
  const motion = new Motion(scene);
  const reads = vi.spyOn((scene.terrain as any).heights, 'get');
  const giant = scene.add({ id: 'giant', size: [20_000, 20_000, 1] });
  const fault = 'size: "giant" is 20000 × 20000 cells, and a mover may be at most';
  expect(() => motion.addMover(giant)).toThrow(fault);
  expect(reads).not.toHaveBeenCalled();
  motion.addMover(giant.set({ position: [2, 2], size: [1, 1, 1] })).steer(1, 1);
  giant.size = [20_000, 20_000, 1];
  expect(() => motion.update(1)).toThrow(fault);
  giant.size = [1, 1, 1];
  motion.update(1);
  expect(giant.x).toBeCloseTo(3.5, 9);
});
