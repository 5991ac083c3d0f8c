import { groundHeight, Motion, type Entity, type EntityOptions } from 'dimetric/core';
import { RandomWorld, seeded, type Random } from './random-world.js';

const RAMPS = ['+x', '-x', '+y', '-y'] as const;

/** A thing that takes no notice of the grid, standing at (x, y, z). */
function randomProp(random: Random, x: number, y: number, z: number): EntityOptions[] {
  const length = 1 + random.below(4);
  const position = [x, y, z] as const;
  const middle = [Math.floor(x) + 0.5, Math.floor(y) + 0.5] as const;
  return random.of<EntityOptions[]>([
    [{ position, size: [0.125, length, 3], solid: true }],
    [{ position, size: [length, 0.125, 3], solid: true }],
    [{ position, size: [0.25, 0.25, 3], solid: true }],
    [{ position: [...middle, z], size: [0.75, 0.75, 1.25], solid: true }],
    [{ position, size: [0.75, 0.75, random.of([0.25, 0.5, 1])], walkable: true }],
    [{ position: [x, y, z + random.of([0, 0.75, 2])], size: [length, 1.4, 0.25], walkable: true }],
    [{ position, size: [1, 1.5, 1], ramp: random.of(RAMPS) }],
    [
      { position: [middle[0] - 1, middle[1], z], size: [1, 1, 1], ramp: '+x' },
      { position: [...middle, z + 1], size: [1, 1, 1], ramp: '+x' },
      { position: [...middle, z], size: [1, 1, 1], solid: true },
    ],
  ]);
}

/** A random world with slopes, walls, posts, crates and planks, and a mover dropped into it. */
export function clutteredWorld(seed: number, sides: readonly number[]) {
  const random = seeded(seed);
  const { scene, min, side } = new RandomWorld(random);
  const somewhere = () =>
    [0, 1].map(() => min + 1 + (side - 2) * random.next()) as [number, number];
  for (let count = random.below(6); count > 0; count--) {
    const [x, y] = somewhere().map(Math.floor);
    const slope = [0, 1, 2, 3].map(() => random.of([0, 0, 0.5, 1]));
    scene.terrain.set(x, y, { height: 0, slope: slope as [number, number, number, number] });
  }
  for (let count = random.below(12); count > 0; count--) {
    const [x, y] = somewhere();
    for (const prop of randomProp(random, x, y, groundHeight(scene, [x, y]) ?? 0)) scene.add(prop);
  }
  let place = somewhere();
  while (groundHeight(scene, place) === null) place = somewhere();
  const width = random.of(sides);
  const size = [width, width, random.of([1, 1.75])] as const;
  const hero: Entity = scene.add({ position: [...place, 12], size });
  const motion = new Motion(scene);
  const mover = motion.addMover(hero, { speed: random.of([1.5, 3, 8]) });
  motion.update(2);

  /** Steers and jumps at random, and then comes to stand. */
  const wander = (): void => {
    for (let turn = 0; turn < 3; turn++) {
      mover.steer(2 * random.next() - 1, 2 * random.next() - 1);
      if (random.chance(0.3)) mover.jump();
      motion.update(0.5 * random.next());
    }
    mover.stop();
    for (let frame = 0; frame < 120 && !mover.grounded; frame++) motion.update(1 / 60);
  };
  return { random, scene, hero, motion, mover, somewhere, wander };
}
