import { Motion, Pathfinder, type Entity, type Point2, type Scene } from 'dimetric/core';
import { describe, expect, test } from 'vitest';
import { seeded } from './random-world.js';
import { board, flat, run } from './scenes.js';

interface Trip {
  from: Point2;
  to: Point2;
}

/** Four columns of six cells. */
const block = (x: number, y: number): Point2[] =>
  Array.from({ length: 24 }, (_, i) => ({ x: x + (i & 3), y: y + (i >> 2) }));

const trips = (starts: Point2[], ends: Point2[]): Trip[] =>
  starts.map((from, i) => ({ from, to: ends[i] }));

/** A wall along x = 10, with a door at y = 5. */
const rooms = (wall = '9'): Scene =>
  board(flat(21, 12).map((row, y) => (y === 5 ? row : `${row.slice(11)}${wall}${row.slice(11)}`)));

function overlaps(units: Entity[]): string[] {
  const boxes = units.map((unit) => unit.getBox());
  return boxes.flatMap((a, i) =>
    boxes.slice(0, i).flatMap((b, j) => {
      const depths = [a.x1 - b.x0, b.x1 - a.x0, a.y1 - b.y0, b.y1 - a.y0, a.z1 - b.z0, b.z1 - a.z0];
      return Math.min(...depths) > 1e-6 ? [`${j} and ${i}`] : [];
    }),
  );
}

/** Walks every trip at once, and holds each frame to the rules that a crowd never breaks. */
async function march(scene: Scene, all: Trip[], { side = 0.6, solid = true, smooth = false } = {}) {
  const motion = new Motion(scene);
  const units = all.map(({ from }) =>
    scene.add({ position: [from.x + 0.5, from.y + 0.5, 0], size: [side, side, 2], solid }),
  );
  const movers = units.map((unit) => motion.addMover(unit, { avoid: true }));
  const paths = new Pathfinder(scene, { ignore: units, smooth });
  const walks = movers.map((mover, i) => mover.follow(paths.findPath(units[i], all[i].to)!));
  let frames = 0;
  const faults: string[] = [];
  const frame = () => {
    const before = units.map(({ x, y }) => ({ x, y }));
    motion.update(1 / 60);
    for (const [i, { x, y, z }] of units.entries()) {
      const { blocked, height } = scene.terrain.get(Math.floor(x), Math.floor(y));
      if (blocked || height !== z) faults.push(`${i} is off the floor`);
      if (Math.hypot(x - before[i].x, y - before[i].y) > 0.0501) faults.push(`${i} is too fast`);
    }
    const now = units.map(({ x, y }) => ({ x, y }));
    for (let i = 0; i < now.length; i++) {
      for (let j = 0; j < i; j++) {
        const apart = Math.max(Math.abs(now[i].x - now[j].x), Math.abs(now[i].y - now[j].y));
        if (apart < side - 1e-6) faults.push(`${i} overlaps`);
      }
    }
    return units.some(({ x, y }, i) => x !== before[i].x || y !== before[i].y);
  };
  for (; movers.some((mover) => mover.following) && frames < 60 * 120; frames++) frame();
  // Those that made room go back.
  let after = 0;
  for (let still = 0; still < 30 && after < 60 * 30; after++) still = frame() ? 0 : still + 1;
  expect(faults.slice(0, 3)).toEqual([]);
  expect(movers.filter((mover) => mover.following).length).toBe(0);
  expect(await Promise.all(walks)).toEqual(all.map(() => 'arrived'));
  const misses = units.map(({ x, y }, i) =>
    Math.hypot(x - all[i].to.x - 0.5, y - all[i].to.y - 0.5),
  );
  return { units, motion, seconds: frames / 60, worstMiss: Math.max(...misses) };
}

describe('two groups of 24', () => {
  const [west, east] = [block(1, 3), block(16, 3)];
  const swap = [...trips(west, east), ...trips(east, west)];

  test.each([{ side: 0.5 }, { side: 0.8, smooth: true }, { solid: false }])(
    'cross head-on, and each ends on its own cell: %o',
    async (options) => {
      const { seconds, worstMiss } = await march(board(flat(21, 12)), swap, options);
      expect(worstMiss).toBeLessThan(1e-6);
      // Alone, each would need 15 cells at 3 a second.
      expect(seconds).toBeLessThan(4 * 5);
    },
  );

  test.each([
    ['9', { side: 0.6 }],
    ['#', { side: 0.8, smooth: true }],
  ])('get through a door one cell wide, both ways at once: %s %o', async (wall, options) => {
    expect((await march(rooms(wall), swap, options)).worstMiss).toBeLessThan(1e-6);
  });
});

test('crowds find their cells among scattered walls, water and holes', async () => {
  // In the later ones, two have their cells in one lane, or one is pushed along the brink of a hole.
  for (const seed of [0, 1, 2, 6, 36, 399, 466, 967, 1137]) {
    const random = seeded(seed);
    const rows = flat(13).map((row, y) =>
      row.replace(/./g, (_, x) => (x % 3 === 2 && y % 3 === 2 ? random.of(['9', '#', ' ']) : '0')),
    );
    const open = rows.flatMap((row, y) =>
      row.split('').flatMap((mark, x) => (mark === '0' ? [{ x, y }] : [])),
    );
    const some = () => {
      const left = [...open];
      return Array.from({ length: 30 }, () => left.splice(random.below(left.length), 1)[0]);
    };
    const options = { side: random.of([0.4, 0.6, 0.9]), smooth: random.chance(0.5) };
    const { worstMiss } = await march(board(rows), trips(some(), some()), options);
    expect(worstMiss, `seed ${seed}`).toBeLessThan(1e-6);
  }
});

test('many bound for one cell gather round it, and come to rest', async () => {
  const all = block(1, 3).map((from) => ({ from, to: { x: 16, y: 5 } }));
  const { units, motion, worstMiss } = await march(rooms(), all);
  // Their boxes cover 8.6 cells, which is a disc of radius 1.7.
  expect(worstMiss).toBeLessThan(2 * 1.7);
  const before = units.map((unit) => unit.position);
  run(motion, 0.5);
  expect(units.map((unit) => unit.position)).toEqual(before);
});

describe('one that avoids', () => {
  function meet(rows: string[], otherAvoids: boolean) {
    const scene = board(rows);
    const y = rows.length / 2;
    const [walker, other] = [0.5, 3.5].map((x) =>
      scene.add({ position: [x, y, 0], size: [0.6, 0.6, 2], solid: true }),
    );
    const motion = new Motion(scene);
    const mover = motion.addMover(walker, { avoid: true });
    motion.addMover(other, { avoid: otherAvoids });
    const path = new Pathfinder(scene).findPath(walker, { x: 7, y }, { ignore: [other] })!;
    return { motion, mover, walker, other, path };
  }

  test('goes round one that does not, which stays where it is', async () => {
    const { motion, mover, walker, other, path } = meet(flat(8, 3), false);
    const walk = mover.follow(path);
    run(motion, 3.5, () => expect(overlaps([walker, other])).toEqual([]));
    expect([await walk, walker.x, other.x, other.y]).toEqual(['arrived', 7.5, 3.5, 1.5]);
  });

  test('does so when it is steered too', () => {
    const { motion, mover, walker } = meet(flat(8, 3), false);
    mover.steer(1, 1);
    run(motion, 3.5);
    expect(walker.x).toBeCloseTo(7.7);
  });

  test('gives up where there is no way past', async () => {
    const { motion, mover, path } = meet(flat(8, 1), false);
    const walk = mover.follow(path);
    run(motion, 5);
    expect([mover.following, await walk]).toEqual([false, 'blocked']);
  });

  test('is let through a door by one that stands in it, which then goes back', async () => {
    const { motion, mover, other, path } = meet(['00090000', '00000000', '00090000'], true);
    const walk = mover.follow(path);
    run(motion, 6);
    expect([await walk, other.x, other.y]).toEqual(['arrived', 3.5, 1.5]);
  });

  test('walks as any mover does while it is alone', () => {
    const [plain, avoiding] = [false, true].map((avoid) => {
      const scene = board(['00100', '00900', '01200']);
      const hero = scene.add({ position: [0.5, 2.5, 0], size: [0.5, 0.5, 1] });
      const motion = new Motion(scene);
      void motion.addMover(hero, { avoid }).follow(new Pathfinder(scene).findPath(hero, [4, 2])!);
      const trace: unknown[] = [];
      run(motion, 4, () => trace.push(hero.position));
      return trace;
    });
    expect(avoiding).toEqual(plain);
    expect(plain.at(-1)).toEqual([4.5, 2.5, 0]);
  });
});

test('a crowd hops up and drops down ledges', async () => {
  const scene = board(Array.from({ length: 4 }, () => '000001110000000'));
  const motion = new Motion(scene);
  const units = Array.from({ length: 12 }, (_, i) =>
    scene.add({ position: [(i >> 2) + 0.5, (i & 3) + 0.5], size: [0.6, 0.6, 2], solid: true }),
  );
  const walks = new Pathfinder(scene)
    .findPaths(units, [12, 2])
    .map((path, i) => motion.addMover(units[i], { avoid: true }).follow(path!));
  run(motion, 15, () => expect(overlaps(units)).toEqual([]));
  expect(await Promise.all(walks)).toEqual(units.map(() => 'arrived'));
  expect(units.filter(({ x, z }) => x < 8 || z !== 0)).toEqual([]);
});
