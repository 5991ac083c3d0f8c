import { castRay, checkPlacement, fieldOfView, groundHeight, lineOfSight } from 'dimetric/core';
import { Motion, parseScene, Pathfinder, Scene, serializeScene } from 'dimetric/core';
import { expect, test } from 'vitest';
import { seeded } from './random-world.js';
import { run } from './scenes.js';

const SIDE = 9;

/** Land with no cliffs, and its height by barycentric weights on the shorter-rising diagonal. */
function rolling(seed: number) {
  const random = seeded(seed);
  const relief = random.of([1, 2, 3]);
  const levels = Array.from({ length: SIDE + 1 }, () =>
    Array.from({ length: SIDE + 1 }, () =>
      random.chance(0.4) ? 1 : (relief * random.below(5)) / 4,
    ),
  );
  const cornersOf = (x: number, y: number) =>
    [
      [x, y],
      [x + 1, y],
      [x + 1, y + 1],
      [x, y + 1],
    ].map(([px, py]) => [px, py, levels[py][px]]);
  const scene = new Scene();
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const [a, b, c, d] = cornersOf(x, y).map(([, , z]) => z);
      const height = Math.min(a, b, c, d);
      scene.terrain.set(x, y, { height, slope: [a - height, b - height, c - height, d - height] });
    }
  }
  const heightAt = (x: number, y: number): number => {
    const [a, b, c, d] = cornersOf(Math.floor(x), Math.floor(y));
    const isMain = Math.abs(a[2] - c[2]) <= Math.abs(b[2] - d[2]);
    const area = (p: number[], q: number[]) => (p[0] - x) * (q[1] - y) - (p[1] - y) * (q[0] - x);
    for (const [p, q, r] of isMain
      ? [
          [a, b, c],
          [a, c, d],
        ]
      : [
          [a, b, d],
          [b, c, d],
        ]) {
      const weights = [area(q, r), area(r, p), area(p, q)];
      if (Math.min(...weights) > -1e-12)
        return weights[0] * p[2] + weights[1] * q[2] + weights[2] * r[2];
    }
    return NaN;
  };
  const somewhere = () =>
    [0.5 + (SIDE - 1) * random.next(), 0.5 + (SIDE - 1) * random.next()] as const;
  return { scene, heightAt, random, somewhere };
}

test('the triangles meet on the diagonal whose ends differ less', () => {
  const middle = (slope: [number, number, number, number]) => {
    const scene = new Scene();
    scene.terrain.set(0, 0, { height: 2, slope });
    return groundHeight(scene, [0.5, 0.5]);
  };
  expect([middle([1, 0, 0, 0]), middle([0, 1, 0, 0]), middle([1, 0, 1, 0])]).toEqual([2, 2, 3]);
  expect([middle([0, 1, 0, 1]), middle([0, 1, 1, 1]), middle([1, 1, 1, 1])]).toEqual([2, 3, 3]);
});

test('groundHeight, rays and sight meet the same triangles', () => {
  let hits = 0;
  for (let seed = 0; seed < 12; seed++) {
    const { scene, heightAt, random, somewhere } = rolling(seed);
    for (let i = 0; i < 25; i++) {
      const [[x, y], [toX, toY]] = [somewhere(), somewhere()];
      expect(groundHeight(scene, [x, y])).toBeCloseTo(heightAt(x, y), 9);
      const [z, toZ] = [heightAt(x, y) + 0.01 + random.next(), 2.5 * random.next() + 0.01];
      const clearance = (t: number) =>
        z + (toZ - z) * t - heightAt(x + (toX - x) * t, y + (toY - y) * t);
      const hit = castRay(scene, [x, y, z], [toX, toY, toZ]);
      const before = Array.from({ length: 200 }, (_, k) =>
        clearance(((hit?.fraction ?? 1) * k) / 200),
      );
      expect(Math.min(...before), `seed ${seed}`).toBeGreaterThan(-1e-6);
      if (hit === null) continue;
      expect([hit.face, clearance(hit.fraction)]).toEqual(['top', expect.closeTo(0, 6)]);
      hits++;
    }
    const [x, y] = somewhere();
    const eye = [x, y, heightAt(x, y) + 1] as const;
    const seen = Array.from({ length: SIDE * SIDE }, (_, i) => [i % SIDE, Math.floor(i / SIDE)])
      .map(([cellX, cellY]) => ({ x: cellX, y: cellY, z: heightAt(cellX + 0.5, cellY + 0.5) }))
      .filter((cell) => lineOfSight(scene, eye, [cell.x + 0.5, cell.y + 0.5, cell.z + 0.5]));
    expect(fieldOfView(scene, eye)).toEqual(seen);
  }
  expect(hits).toBeGreaterThan(100);
});

test('feet neither float nor sink, whether steered or on a path', async () => {
  for (let seed = 0; seed < 24; seed++) {
    const { scene, heightAt, random, somewhere } = rolling(seed);
    const side = random.of([0.2, 0.5, 0.9]);
    const hero = scene.add({ position: [4.5, 4.5, heightAt(4.5, 4.5)], size: [side, side, 2] });
    const motion = new Motion(scene);
    const mover = motion.addMover(hero, { speed: random.of([3, 9]) });
    let worst = 0;
    const measure = () => (worst = Math.max(worst, Math.abs(hero.z - heightAt(hero.x, hero.y))));
    const goal = somewhere();
    const options = { maxClimb: 0, smooth: seed % 2 === 0, exact: true };
    const walk = mover.follow(new Pathfinder(scene).findPath(hero, goal, options)!);
    run(motion, 4, measure);
    expect([mover.following, await walk], `seed ${seed}`).toEqual([false, 'arrived']);
    expect([hero.x, hero.y]).toEqual(goal);
    // Toward the middle, so that only the land could stop it.
    const [fromX, fromY, dx, dy] = [hero.x, hero.y, 4.5 - hero.x, 4.5 - hero.y];
    const length = Math.hypot(dx - dy, dx + dy);
    mover.set({ speed: 3 }).steer((dx - dy) / length, (dx + dy) / length);
    run(motion, 1, measure);
    expect(Math.hypot(hero.x - fromX, hero.y - fromY), `seed ${seed}`).toBeCloseTo(3, 6);
    expect(worst, `seed ${seed}`).toBeLessThan(1e-6);
  }
});

test('edges that differ are a cliff, for paths and for movers', () => {
  const scene = new Scene();
  scene.terrain.set(0, 0, { height: 0, slope: [0, 1, 1, 0] });
  scene.terrain.set(1, 0, { height: 3, slope: [0, 1, 0, 0] });
  const reaches = (maxClimb: number) =>
    !!new Pathfinder(scene).findPath([0, 0], [1, 0], { maxClimb });
  expect([reaches(1.9), reaches(2)]).toEqual([false, true]);
  const hero = scene.add({ position: [0.5, 0.5, 0.5], size: [0.5, 0.5, 1] });
  const motion = new Motion(scene);
  motion.addMover(hero).steer(1, 1);
  run(motion, 1);
  expect([hero.x, hero.z]).toEqual([expect.closeTo(0.75), expect.closeTo(0.75)]);
});

test('nothing is built on a slope, unless all its corners are level', () => {
  const scene = new Scene();
  scene.terrain.set(0, 0, { height: 0, slope: [1, 0, 1, 0] });
  scene.terrain.set(1, 0, { height: 0, slope: [2, 2, 2, 2] });
  expect(checkPlacement(scene, [0.5, 0.5], [1, 1]).reason).toBe('uneven');
  expect(checkPlacement(scene, [1.5, 0.5], [1, 1])).toMatchObject({
    ok: true,
    position: [1.5, 0.5, 2],
  });
});

test('a slope is saved, takes the place of a ramp, and is refused when it is bad', () => {
  const terrain = { heights: [[1, 0]], slopes: [[1, 0, [0, 0.5, 1, 0]]] };
  const scene = parseScene({ version: 1, terrain });
  expect(serializeScene(scene)).toMatchObject({ terrain });
  const shape = () => [scene.terrain.get(1, 0).ramp, scene.terrain.get(1, 0).slope];
  scene.terrain.set(1, 0, { ramp: '+x' });
  expect(shape()).toEqual(['+x', null]);
  scene.terrain.set(1, 0, { slope: [1, 0, 0, 0] });
  expect(shape()).toEqual([null, [1, 0, 0, 0]]);
  scene.terrain.set(1, 0, { slope: [0, 0, 0, 0] });
  expect(shape()).toEqual([null, null]);

  expect(() => scene.terrain.set(0, 0, { slope: [0, -1, 0, 0] })).toThrow('slope[1]: expected');
  const both = { ...terrain, ramps: [[1, 0, '+x']] };
  expect(() => parseScene({ version: 1, terrain: both })).toThrow(/slopes\[0\].*also have a ramp/);
});
