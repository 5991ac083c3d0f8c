import { facingOf, gridVelocity, Motion, Pathfinder, Projection, Scene } from 'dimetric/core';
import type { Entity, MoverOptions, Position } from 'dimetric/core';
import { describe, expect, test } from 'vitest';
import { RandomWorld, seeded } from './random-world.js';
import { board, bridge, flat, run, village } from './scenes.js';

/** Screen directions that go along the grid's axes. */
const [PLUS_X, PLUS_Y, MINUS_X] = [
  [1, 1],
  [-1, 1],
  [-1, -1],
] as const;
const KEYS = [
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
  [1, 0],
] as const;

function walker(scene: Scene, position: Position, options?: MoverOptions) {
  const hero = scene.add({ position, size: [0.5, 0.5, 2] });
  const motion = new Motion(scene);
  return { hero, motion, mover: motion.addMover(hero, options) };
}

function expectAt(entity: Entity, position: number[]) {
  expect(entity.position).toEqual(position.map((value) => expect.closeTo(value, 9)));
}

describe('directions', () => {
  const projection = new Projection();

  test('eight keys give eight facings, and the diagonals follow the grid', () => {
    const moves = KEYS.map(([x, y]) => gridVelocity(projection, { x, y }, 2));
    expect(moves.map(({ x, y }) => facingOf(x, y)).join()).toBe('se,s,sw,w,nw,n,ne,e');
    expect(moves[0]).toEqual({ x: 2, y: 0 });
    expect(gridVelocity(projection, { x: 0, y: 0 }, 2)).toEqual({ x: 0, y: 0 });
    expect(gridVelocity(projection, { x: 0.3, y: 0.3 }, 1).x).toBeCloseTo(0.3 * Math.SQRT2, 12);
  });

  test.each(KEYS)('(%i, %i) keeps its speed on the ground, or on the screen', (x, y) => {
    const travel = (speedOn: 'ground' | 'screen') => {
      const { hero, motion, mover } = walker(board(flat(9)), [4.5, 4.5], { speed: 2, speedOn });
      mover.steer(x, y);
      motion.update(1);
      return { x: hero.x - 4.5, y: hero.y - 4.5 };
    };
    expect(Math.hypot(...Object.values(travel('ground')))).toBeCloseTo(2, 9);
    const pixels = projection.toScreen(travel('screen'));
    expect(Math.hypot(pixels.x, pixels.y)).toBeCloseTo(2 * Math.hypot(32, 16), 9);
  });

  test('four facings do not flicker on a diagonal', () => {
    expect([facingOf(1, 1, 4, 'sw'), facingOf(1, 1, 4, 'se'), facingOf(1, 1, 4, 'nw')]).toEqual([
      'sw',
      'se',
      'se',
    ]);
    expect([facingOf(-1, 0.9, 4), facingOf(0, 0, 4, 'ne')]).toEqual(['nw', 'ne']);
  });

  test('the image follows the action and the facing, and a turn keeps the stride', () => {
    const scene = board(flat(9));
    const images = { idle: 'idle-{facing}', walk: 'walk-{facing}', jump: 'leap' };
    const { hero, motion, mover } = walker(scene, [4.5, 4.5], { images });
    const after = (act: () => unknown) => {
      act();
      scene.time += 0.1;
      motion.update(0.1);
      return [hero.image, scene.time - hero.animationTime];
    };
    expect(hero.image).toBe('idle-se');
    expect(after(() => mover.steer(-1, 0))).toEqual(['walk-w', 0.1]);
    expect(after(() => mover.steer(0, -1))).toEqual(['walk-n', 0.1]);
    expect(after(() => mover.stop())[0]).toBe('idle-n');
    expect(after(() => (mover.facing = 'e'))[0]).toBe('idle-e');
    expect(after(() => mover.jump())[0]).toBe('leap');
  });
});

describe('steering', () => {
  test('stops half its width from a cliff, and slides along it', () => {
    const { hero, motion, mover } = walker(board(['002', '002', '002', '002']), [1.5, 0.5]);
    mover.steer(0, 1);
    run(motion, 1);
    expectAt(hero, [1.75, 0.5 + 3 / Math.SQRT2, 0]);
  });

  test.each([1 / 60, 0.25, 5])('does not tunnel through a thin wall in frames of %f s', (frame) => {
    const scene = board(flat(40, 1), { position: [20, 0.5], size: [0.01, 1, 2], solid: true });
    const { hero, motion, mover } = walker(scene, [0.5, 0.5], { speed: 900 });
    mover.steer(...PLUS_X);
    for (let i = 0; i < 5; i++) motion.update(frame);
    expectAt(hero, [19.745, 0.5, 0]);
  });

  test('case 29: does not slip between cells that touch at a corner', () => {
    for (const rows of [
      ['0#', '#0'],
      ['0 ', ' 0'],
      ['05', '50'],
    ]) {
      const { hero, motion, mover } = walker(board(rows), [0.5, 0.5]);
      mover.steer(0, 1);
      run(motion, 2, () => mover.jump());
      expect([hero.x, hero.y]).toEqual([0.75, 0.75].map((value) => expect.closeTo(value, 9)));
    }
  });

  test('crosses water and holes on a deck only, unless it may fall in', () => {
    const deck = { position: [2, 0.5], size: [2, 1, 0.25], walkable: true } as const;
    const { hero, motion, mover } = walker(board(['0# 0', '0# 0'], deck), [0.5, 0.5]);
    hero.y = 1.5;
    mover.steer(...PLUS_X);
    run(motion, 1);
    expectAt(hero, [0.75, 1.5, 0]);
    hero.position = [0.5, 0.5];
    run(motion, 2);
    expectAt(hero, [3.75, 0.5, 0]);
    hero.position = [2.5, 0.5, 0.25];
    mover.steer(...PLUS_Y);
    run(motion, 1);
    expectAt(hero, [2.5, 0.75, 0.25]);
    mover.fallsIntoHoles = true;
    run(motion, 20);
    expect([hero.z, mover.grounded]).toEqual([-1024, false]);
  });

  test('walks off a ledge no higher than maxDrop', () => {
    const { hero, motion, mover } = walker(board(['4300']), [0.5, 0.5, 4], { maxDrop: 1 });
    mover.steer(...PLUS_X);
    run(motion, 3);
    expect([Math.floor(hero.x), hero.z]).toEqual([1, 3]);
  });

  test('passes under a deck only if it fits', () => {
    const { hero, motion, mover } = walker(bridge(), [3.5, 0.5]);
    hero.size = [0.5, 0.5, 2.6];
    mover.steer(...PLUS_Y);
    run(motion, 2);
    expectAt(hero, [3.5, 1.75, 0]);
    hero.size = [0.5, 0.5, 2.5];
    run(motion, 2);
    expectAt(hero, [3.5, 4.75, 0]);
  });

  test.each([0.5, 1, 3])('keeps to a slope of %f a cell, across cells, up and down', (rise) => {
    const scene = board(flat(5, 1));
    for (const x of [1, 2, 3])
      scene.terrain.set(x, 0, { height: (x - 1) * rise, ramp: '+x', rise });
    scene.terrain.set(4, 0, { height: 3 * rise });
    const { hero, motion, mover } = walker(scene, [0.5, 0.5], { stepHeight: 0 });
    const check = () => {
      // Once its edge is over the flat top, it stands on that.
      const expected = hero.x > 3.75 + 1e-6 ? 3 * rise : Math.max(0, hero.x - 1) * rise;
      expect(hero.z).toBeCloseTo(expected, 9);
      expect(mover.grounded).toBe(true);
    };
    mover.steer(...PLUS_X);
    run(motion, 2, check);
    expectAt(hero, [4.75, 0.5, 3 * rise]);
    mover.steer(...MINUS_X);
    run(motion, 2, check);
    expectAt(hero, [0.25, 0.5, 0]);
  });
});

test('a ramp does not help it onto a ledge beside it', () => {
  const scene = board(['0', '2'], { position: [0.5, 0.5], size: [1, 1, 2], ramp: '+x' });
  const { hero, motion, mover } = walker(scene, [0.5, 0.5, 1]);
  mover.steer(...PLUS_Y);
  run(motion, 1);
  expectAt(hero, [0.5, 0.75, 1]);
});

describe('gravity', () => {
  test.each([1 / 144, 1 / 30, 0.5])('a fall is 10·t² levels in frames of %f s', (frame) => {
    const { hero, motion } = walker(board(['0']), [0.5, 0.5, 30]);
    for (let i = 0; i < Math.round(1 / frame); i++) motion.update(frame);
    expect(hero.z).toBeCloseTo(20, 9);
  });

  test('lands on the real surface: terrain, a ramp, a crate, a barrel or a thin deck', () => {
    const scene = board(
      ['20000'],
      { position: [1.5, 0.5], ramp: '-x' },
      { position: [2.5, 0.5], size: [0.75, 0.75, 1], walkable: true },
      { position: [3.5, 0.5], size: [0.5, 0.5, 1.25], solid: true },
      { position: [4.5, 0.5, 5], size: [1, 1, 0], walkable: true },
    );
    const fallen = [0.5, 1.5, 2.5, 3.5, 4.5].map((x) => {
      const { hero, motion } = walker(scene, [x, 0.5, 900]);
      motion.update(20);
      return hero.z;
    });
    expect(fallen).toEqual([2, 0.5, 1, 1.25, 5]);
  });

  test('a jump rises by its height, or to the ceiling, and only from the ground', () => {
    const peakAt = (y: number) => {
      const { hero, motion, mover } = walker(bridge(), [3.5, y]);
      expect([mover.jump(2.5), mover.jump()]).toEqual([true, false]);
      let peak = 0;
      run(motion, 1.1, () => (peak = Math.max(peak, hero.z)));
      expect([hero.z, mover.grounded]).toEqual([0, true]);
      return peak;
    };
    expect(peakAt(0.5)).toBeCloseTo(2.5, 9);
    expect(peakAt(2.5)).toBe(0.5);
  });

  test('a jump gets onto a ledge below its peak, and not onto one above', () => {
    const { hero, motion, mover } = walker(board(['0113']), [0.5, 0.5], { jumpHeight: 1.9 });
    mover.steer(...PLUS_X);
    run(motion, 1);
    expectAt(hero, [0.75, 0.5, 0]);
    run(motion, 4, () => mover.jump());
    run(motion, 1);
    expectAt(hero, [2.75, 0.5, 1]);
  });

  test('falls when its floor is taken away', () => {
    const scene = bridge();
    const { hero, motion, mover } = walker(scene, [3.5, 2.5, 3]);
    expect(mover.standingOn?.id).toBe('deck');
    scene.remove('deck');
    motion.update(1);
    expect([hero.z, mover.standingOn]).toEqual([0, null]);
  });
});

describe('following a path', () => {
  function setOff(scene: Scene, goal: { x: number; y: number }) {
    const walk = walker(scene, [0.5, 0.5]);
    const path = new Pathfinder(scene).findPath(walk.hero, goal)!;
    return { ...walk, path, arrival: walk.mover.follow(path) };
  }

  test('keeps its speed round corners, and arrives in the middle of the cell', async () => {
    const { hero, motion, mover, arrival } = setOff(board(['000', '##0', '##0']), { x: 2, y: 2 });
    motion.update(0.9);
    expectAt(hero, [2.5, 1.2, 0]);
    expect([mover.following, mover.facing]).toEqual([true, 'sw']);
    motion.update(0.5);
    expect([await arrival, hero.position]).toEqual(['arrived', [2.5, 2.5, 0]]);
  });

  test.each(['stop', 'steer', 'follow', 'remove', 'leave'] as const)(
    '%s cancels it',
    async (how) => {
      const scene = board(flat(9, 1));
      const { hero, motion, mover, path, arrival } = setOff(scene, { x: 8, y: 0 });
      motion.update(0.5);
      mover.steer(0, 0);
      expect(mover.following).toBe(true);
      if (how === 'stop') mover.stop();
      if (how === 'steer') mover.steer(1, 0);
      if (how === 'follow') void mover.follow(path);
      if (how === 'remove') motion.remove(hero);
      if (how === 'leave') scene.remove(hero);
      motion.update(0);
      expect(await arrival).toBe('cancelled');
      expectAt(hero, [2, 0.5, 0]);
    },
  );

  test('is blocked by a door that closes, a wall that rises or a floor that goes', async () => {
    const changes = [
      (scene: Scene) => scene.add({ position: [3.5, 0.5], solid: true }),
      (scene: Scene) => scene.terrain.set(3, 0, { height: 4 }),
      (scene: Scene) => scene.terrain.remove(3, 0),
    ];
    for (const change of changes) {
      const scene = board(flat(6, 1));
      const { hero, motion, arrival } = setOff(scene, { x: 5, y: 0 });
      change(scene);
      motion.update(5);
      expect([await arrival, Math.floor(hero.x), hero.z]).toEqual(['blocked', 2, 0]);
    }
  });

  test('walks through the entities that it is told to ignore', async () => {
    const scene = board(flat(3, 1), { position: [1.5, 0.5], solid: true });
    const options = { ignore: scene.entities };
    const { hero, motion, mover } = walker(scene, [0.5, 0.5]);
    const path = new Pathfinder(scene).findPath(hero, { x: 2, y: 0 }, options)!;
    const arrival = mover.follow(path, options);
    motion.update(1);
    expect(await arrival).toBe('arrived');
  });

  test('the villagers can walk their rounds', async () => {
    const scene = village();
    const [paths, motion] = [new Pathfinder(scene), new Motion(scene)];
    for (const id of ['hero', 'guard', 'farmer', 'witch', 'baker']) {
      const entity = scene.get(id)!;
      const mover = motion.addMover(entity);
      const { route } = entity.data as { route: number[][] };
      for (const [x, y, z] of [...route.slice(1), route[0]]) {
        const arrival = mover.follow(paths.findPath(entity, { x, y, z })!);
        motion.update(15);
        expect([await arrival, entity.position]).toEqual(['arrived', [x + 0.5, y + 0.5, z]]);
      }
    }
  });
});

describe('in random worlds', () => {
  /** What the entity's box is inside of. It may dip into a slope, but its feet may not. */
  function intruder({ ground, slabs }: RandomWorld, hero: Entity): string | undefined {
    const { x0, y0, z0, x1, y1, z1 } = hero.getBox();
    const overlap = (a0: number, a1: number, b0: number, b1: number) =>
      Math.min(a1, b1) - Math.max(a0, b0) > 1e-6;
    const slab = slabs.find(
      ({ x, y, width, length, bottom, top }) =>
        overlap(x0, x1, x, x + width) &&
        overlap(y0, y1, y, y + length) &&
        overlap(z0, z1, bottom, top),
    );
    if (slab) return slab.entity.id;
    for (let y = Math.floor(y0 + 1e-6); y < y1 - 1e-6; y++) {
      for (let x = Math.floor(x0 + 1e-6); x < x1 - 1e-6; x++) {
        const { height = null, ramp, rise = 0 } = ground.get(`${x},${y}`) ?? {};
        if (height === null) continue;
        const [u, v] = [hero.x - x, hero.y - y];
        const share = ramp ? { '+x': u, '-x': 1 - u, '+y': v, '-y': 1 - v }[ramp] : 0;
        const top = height + rise * Math.min(1, Math.max(ramp ? -0.5 : 0, share));
        if (z0 < top - 1e-6) return `cell ${x},${y} from ${hero.position.join()}`;
      }
    }
    return undefined;
  }

  function enter(seed: number) {
    const random = seeded(seed);
    const world = new RandomWorld(random);
    const side = random.of([0.25, 0.5, 0.9, 1]);
    const [x, y] = random.of(
      world.cells().filter(([x, y]) => world.ground.get(`${x},${y}`)!.height !== null),
    );
    const hero = world.scene.add({
      position: [x + 0.5, y + 0.5, 9],
      size: [side, side, random.of([1, 1.75])],
    });
    const motion = new Motion(world.scene);
    const mover = motion.addMover(hero, { speed: random.of([3, 8]) });
    motion.update(2);
    return { random, world, hero, motion, mover };
  }

  test('every path can be walked, without entering anything', async () => {
    for (let seed = 0; seed < 300; seed++) {
      const { random, world, hero, motion, mover } = enter(seed);
      const maxClimb = random.of([0, 1, 2]);
      const paths = new Pathfinder(world.scene, { maxClimb, maxDrop: random.of([maxClimb, 4]) });
      for (let trip = 0; trip < 4; trip++) {
        const range = paths.range(hero, 30);
        const { x, y, z } = random.of(range);
        const arrival = mover.follow(range.pathTo({ x, y, z })!);
        let inside: string | undefined;
        for (let frame = 0; frame < 3000 && mover.following; frame++) {
          motion.update(1 / 60);
          inside ??= intruder(world, hero);
        }
        mover.stop();
        expect
          .soft([await arrival, inside, hero.position], `seed ${seed}`)
          .toEqual(['arrived', undefined, [x + 0.5, y + 0.5, z]]);
      }
    }
  });

  test('no steering or jumping, at any frame rate, enters anything or leaves the map', () => {
    for (let seed = 0; seed < 150; seed++) {
      const { random, world, hero, motion, mover } = enter(seed);
      let inside: string | undefined;
      for (let frame = 0; frame < 200; frame++) {
        const [x, y] = random.of(KEYS);
        if (random.chance(0.2)) mover.steer(x, y);
        if (random.chance(0.1)) mover.jump();
        motion.update(random.of([1 / 144, 1 / 60, 1 / 20, 0.3]));
        inside ??= intruder(world, hero);
      }
      expect.soft([inside, hero.z >= 0], `seed ${seed}`).toEqual([undefined, true]);
    }
  });
});

describe('platforms', () => {
  function ride(rows: string[], stops: Position[], rider: Position = [0.5, 0.5, 0.25]) {
    const scene = board(rows);
    const lift = scene.add({ position: stops[0], size: [1, 1, 0.25], walkable: true });
    const walk = walker(scene, rider);
    return {
      ...walk,
      scene,
      lift,
      platform: walk.motion.addPlatform(lift, { stops, speed: 2, wait: 1 }),
    };
  }
  const SHAFT: Position[] = [
    [0.5, 0.5, 0],
    [0.5, 0.5, 4],
  ];

  test('a platform goes round its stops, waiting at each', () => {
    const { lift, platform, motion } = ride(['0'], SHAFT);
    const log = [0.5, 1, 2, 1, 2].map((seconds) => {
      motion.update(seconds);
      return [lift.z, platform.stop];
    });
    const expected = [
      [0, 0],
      [1, null],
      [4, 1],
      [3, null],
      [0, 0],
    ];
    expect(log).toEqual(expected.map(([z, stop]) => [expect.closeTo(z!, 9), stop]));
    platform.paused = true;
    motion.update(10);
    expect(lift.z).toBe(0);
  });

  test.each([1 / 144, 1 / 60, 0.37])(
    'a rider is exactly on top in every frame of %f s',
    (frame) => {
      const { hero, lift, motion, mover } = ride(
        ['0'],
        [
          [0.5, 0.5, 0],
          [3.3, 0.5, 4.1],
          [-2, 5, 9],
        ],
        [0.6, 0.4, 0.25],
      );
      for (let time = 0; time < 20; time += frame) {
        motion.update(frame);
        expect([hero.z, mover.standingOn]).toEqual([lift.getBox().z1, lift]);
        expectAt(hero, [lift.x + 0.1, lift.y - 0.1, hero.z]);
      }
    },
  );

  test('any walkable entity carries its riders, however it is moved', () => {
    const { hero, lift, motion } = ride(flat(9), SHAFT);
    motion.remove(lift);
    for (const position of [
      [5.5, 3.5, 7],
      [1.5, 0.5, 1],
    ] as const) {
      lift.position = position;
      motion.update(1 / 60);
      expectAt(hero, [position[0], position[1], position[2] + 0.25]);
    }
  });

  test('a rider steps off at the top, and is left there', () => {
    const { hero, lift, motion, mover } = ride(
      ['04'],
      [
        [0.5, 0.5, 0],
        [0.5, 0.5, 3.75],
      ],
    );
    mover.steer(...PLUS_X);
    run(motion, 6);
    expectAt(hero, [1.75, 0.5, 4]);
    expect(lift.z).toBe(0);
  });

  test('a wall scrapes a rider off', () => {
    const { hero, scene, motion } = ride(flat(6, 1), [
      [0.5, 0.5, 0],
      [5.5, 0.5, 0],
    ]);
    scene.add({ position: [3.5, 0.5, 1], solid: true });
    run(motion, 4);
    expectAt(hero, [2.75, 0.5, 0]);
  });

  test('a lift waits rather than crush anyone', () => {
    const below = ride(['00'], SHAFT.toReversed(), [0.5, 0.5, 0]);
    below.motion.update(10);
    expect(below.lift.z).toBeGreaterThanOrEqual(2 - 1e-6);
    below.mover.steer(...PLUS_X);
    below.motion.update(1.5);
    expect(below.lift.z).toBe(0);

    const { hero, scene, lift, motion } = ride(['0'], SHAFT);
    scene.add({ position: [0.5, 0.5, 5], solid: true });
    motion.update(10);
    expect([hero.z, Math.round(hero.z), hero.z <= 3]).toEqual([lift.z + 0.25, 3, true]);
  });
});

test('bad input is refused by name', () => {
  const scene = board(flat(2));
  const { hero, motion, mover } = walker(scene, [0.5, 0.5]);
  const floor = scene.add({ walkable: true });
  expect(() => motion.update(NaN)).toThrow('seconds: expected a number from 0 to 3600');
  expect(() => motion.addMover(hero)).toThrow('is being moved already');
  expect(() => motion.addMover(undefined as never)).toThrow('entity: expected an entity');
  expect(() => motion.addMover(floor, { sped: 1 } as never)).toThrow(
    'sped: no such option; did you mean speed?',
  );
  expect(() => motion.addPlatform(floor, { stops: [[0, NaN]] })).toThrow('stops[0][1]: expected');
  expect(() => motion.addPlatform(scene.add(), { stops: [[0, 0]] })).toThrow('must be walkable');
  expect(() => (mover.speed = -1)).toThrow('speed: expected');
  expect(() => mover.steer(NaN, 0)).toThrow('x: expected');
  expect(() => mover.follow(null as never)).toThrow('path: expected a path, got null');
  expect(() => mover.follow({ cells: [{ x: 0, y: 0 }] } as never)).toThrow('path.cells[0].z');
  motion.remove(hero);
  expect(() => mover.follow({ cells: [{ x: 0, y: 0, z: 0 }] })).toThrow('was removed');
});
