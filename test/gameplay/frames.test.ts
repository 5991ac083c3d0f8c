import { compareModes, Motion, Pathfinder, pick, renderReference } from 'dimetric/core';
import type { Entity, Rect, Scene } from 'dimetric/core';
import { compare, loadScene, render } from 'dimetric/testing';
import { describe, expect, test } from 'vitest';
import { board, flat, VILLAGE } from './scenes.js';

/** A colour that no art has, and that shows wherever the walker does. */
const MARK = [255, 0, 255];

function marked({ data }: { data: ArrayLike<number> }): number {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (MARK.every((value, channel) => data[at + channel] === value)) count++;
  }
  return count;
}

function viewAround({ scene, x, y, z }: Entity): Rect {
  const feet = scene.projection.toScreen({ x, y, z });
  return { x: Math.round(feet.x) - 32, y: Math.round(feet.y) - 52, width: 64, height: 72 };
}

/** Runs until `isDone`, and pauses at every few frames. */
function* frames(motion: Motion, every: number, isDone: () => boolean): Generator<void> {
  for (let frame = 0; !isDone(); frame++) {
    if (frame > 3000) throw new Error('the walk never ended');
    motion.update(1 / 60);
    if (frame % every === 0) yield;
  }
}

function walk(hero: Entity, goal: { x: number; y: number; z: number }, every: number) {
  const motion = new Motion(hero.scene);
  const images = { idle: 'hero-idle-{facing}', walk: 'hero-walk-{facing}' };
  const mover = motion.addMover(hero, { images: hero.image?.startsWith('hero') ? images : null });
  void mover.follow(new Pathfinder(hero.scene, { maxClimb: 0 }).findPath(hero, goal)!);
  return frames(motion, every, () => !mover.following);
}

function rideLift(scene: Scene, hero: Entity, every: number) {
  const motion = new Motion(scene);
  const lift = scene.get('lift')!;
  motion.addMover(hero);
  const platform = motion.addPlatform(lift, { stops: [[lift.x, lift.y, 4.75]], speed: 1.7 });
  return frames(motion, every, () => platform.stop === 0);
}

describe('frames in the village match the reference', () => {
  const WALKS = {
    'under the bridge': [[15.5, 9.5, 1], { x: 15, y: 5, z: 1 }],
    'over the bridge': [[12.5, 7.5, 5], { x: 18, y: 7, z: 5 }],
    'up the stairs': [[11.5, 16.5, 1], { x: 11, y: 11, z: 5 }],
    'up a ramp': [[26.5, 18.5, 0], { x: 24, y: 18, z: 1 }],
    'on the lift': [[14.5, 10.5, 1.25], null],
  } as const;

  test.each(Object.entries(WALKS))('%s', async (_name, [position, goal]) => {
    const scene = await loadScene(VILLAGE);
    const hero = scene.get('hero')!.set({ position });
    let count = 0;
    for (const _ of goal ? walk(hero, goal, 17) : rideLift(scene, hero, 17)) {
      scene.time += 17 / 60;
      const { pairs } = await compare(scene, { against: 'reference', view: viewAround(hero) });
      // Several translucent surfaces on one pixel are outside what zbuffer promises.
      const faults = pairs.filter(({ cause }) => cause !== 'translucent order');
      expect(faults, `at ${hero.position.join()}`).toEqual([]);
      count++;
    }
    expect(count).toBeGreaterThan(2);
    expect(hero.z).toBe(goal?.z ?? 5);
  });
});

describe('a walker loses no pixel to its floor', () => {
  const [WIDTH, HEIGHT] = [24, 40];

  /** A filled rectangle that hangs six rows below its feet, so any floor could eat into it. */
  function addWalker(scene: Scene, position: readonly [number, number, number]): Entity {
    const data = new Uint8Array(WIDTH * HEIGHT * 4).map((_, i) => MARK[i % 4] ?? 255);
    scene.art.setImage('walker', { width: WIDTH, height: HEIGHT, data });
    return scene.add({ image: 'walker', anchor: [12, 34], position, size: [0.4, 0.4, 2.125] });
  }

  async function expectWhole(hero: Entity, steps: Generator<void>): Promise<void> {
    const { scene } = hero;
    let count = 0;
    for (const _ of steps) {
      const view = viewAround(hero);
      const { pictures } = compareModes(scene, { mode: 'topological', against: 'reference', view });
      const shown = [pictures.mode, pictures.against];
      if (count++ % 4 === 0) {
        for (const mode of ['zbuffer', 'topological'] as const)
          shown.push(await render(scene, { mode, view }));
      }
      expect(shown.map(marked), `at ${hero.position.join()}`).toEqual(
        shown.map(() => WIDTH * HEIGHT),
      );
    }
    expect(count).toBeGreaterThan(10);
  }

  test.each(['-x', '-y'] as const)('up and down a terrain slope toward %s', async (ramp) => {
    const scene = board([]);
    const turn = (along: number, across: number) =>
      ramp === '-x' ? { x: along, y: across } : { x: across, y: along };
    [2, 1, 0, 0].forEach((height, along) => {
      for (const across of [0, 1, 2]) {
        const { x, y } = turn(along, across);
        scene.terrain.set(x, y, { height, ramp: along === 1 || along === 2 ? ramp : null });
      }
    });
    const hero = addWalker(scene, scene.projection.cellToPosition(turn(3, 1)));
    await expectWhole(hero, walk(hero, { ...turn(0, 1), z: 2 }, 3));
    await expectWhole(hero, walk(hero, { ...turn(3, 1), z: 0 }, 3));
  });

  test.each(['+x', '+y'] as const)('up a ramp that rises toward the viewer, %s', async (ramp) => {
    const isAlongX = ramp === '+x';
    const scene = board(flat(3), { position: [3, 3], size: [6, 6, 1], ramp });
    const hero = addWalker(scene, isAlongX ? [0.5, 2.5, 1 / 12] : [2.5, 0.5, 1 / 12]);
    await expectWhole(hero, walk(hero, { x: isAlongX ? 4 : 2, y: isAlongX ? 2 : 4, z: 0.75 }, 4));
  });

  test('from a bank onto a deck', async () => {
    const scene = board(['3300033'], {
      position: [3.5, 0.5, 2.7],
      size: [3, 1, 0.3],
      walkable: true,
    });
    const hero = addWalker(scene, [0.5, 0.5, 3]);
    await expectWhole(hero, walk(hero, { x: 6, y: 0, z: 3 }, 7));
  });

  test('on a lift', async () => {
    const scene = board(flat(3), {
      id: 'lift',
      position: [1.5, 1.5],
      size: [1, 1, 0.3],
      walkable: true,
    });
    const hero = addWalker(scene, [1.4, 1.3, 0.3]);
    await expectWhole(hero, rideLift(scene, hero, 5));
  });
});

describe('seeing inside', () => {
  function house() {
    const scene = board(
      flat(5),
      { id: 'hero', position: [1.5, 1.5], size: [0.5, 0.5, 2], color: '#ff00ff' },
      { id: 'wall', position: [2, 2.6], size: [4, 0.2, 3], solid: true },
      { id: 'roof', position: [2, 1.35, 3], size: [4, 2.7, 0.5], walkable: true },
    );
    const seenAt = (z: number) =>
      pick(scene, scene.projection.toScreen({ x: 1.5, y: 1.5, z }))?.entity?.id;
    return { scene, hero: scene.get('hero')!, seenAt };
  }

  test('picks follow the cut-away and the fade, and paths do not', () => {
    const { scene, hero, seenAt } = house();
    expect([seenAt(2), seenAt(0.1)]).toEqual(['roof', 'wall']);
    scene.cutaway = { z: 3 };
    expect([seenAt(2), seenAt(0.1)]).toEqual(['hero', 'wall']);
    scene.fade = { entity: hero };
    expect([seenAt(2), seenAt(0.1)]).toEqual(['hero', 'hero']);
    expect(new Pathfinder(scene).range({ x: 0, y: 2, z: 3.5 }, 9)).toHaveLength(12);
  });

  test('a faded wall lets the hero show through by its opacity', () => {
    const { scene, hero } = house();
    scene.shade = false;
    scene.cutaway = { z: 3 };
    scene.fade = { entity: hero, opacity: 0.25 };
    const view = { x: 0, y: 44, width: 1, height: 1 };
    expect([...renderReference(scene, { view }).data]).toEqual([223, 32, 223, 255]);
  });

  test('a fade leaves alone what has a silhouette', () => {
    const scene = board(flat(4));
    const hero = scene.add({ position: [1.5, 1.5, 0], size: [0.5, 0.5, 2] });
    const enemy = scene.add({ position: [2, 2, 0], size: [0.5, 0.5, 3] });
    const chest = scene.projection.toScreen([1.5, 1.5, 1]);
    scene.fade = { entity: hero };
    expect(pick(scene, chest)?.entity).toBe(hero);
    enemy.silhouette = '#ff0000';
    expect(pick(scene, chest)?.entity).toBe(enemy);
  });

  test('a silhouette shows through', async () => {
    const { scene, hero } = house();
    const view = viewAround(hero);
    expect(marked(await render(scene, { view }))).toBe(0);
    hero.silhouette = '#ff00ff';
    // A 0.5 × 0.5 × 2 box covers 32 × 32 pixels, and a diamond of 32 × 16.
    expect(marked(await render(scene, { view }))).toBe(32 * 32 + 256);
  });
});
