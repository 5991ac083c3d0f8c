import { addDoor, addFloor, addWalls, addWindow, castRay, checkPlacement } from 'dimetric/core';
import { fieldOfView, findRooms, FogOfWar, Journal, lineOfSight, Motion } from 'dimetric/core';
import { Pathfinder, removeFloor, removeWalls, roomAt, watchRooms } from 'dimetric/core';
import { addLight, renderReference, setLighting } from 'dimetric/core';
import type { Path, RoomEvent } from 'dimetric/core';
import { describe, expect, test } from 'vitest';
import { board, flat, run } from './scenes.js';

// prettier-ignore
const box = (x0: number, y0: number, x1: number, y1: number) => [[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]];
// prettier-ignore
const line = (x0: number, y0: number, x1: number, y1: number) => [[x0, y0], [x1, y1]];
const endOf = (path: Path | null) => path?.cells.map(({ x, y }) => `${x}${y}`).at(-1);

/** Cells 1 to 5 by 1 to 3, with a door to the south of (2, 3). */
function hut() {
  const scene = board(flat(8));
  addWalls(scene, box(1, 1, 6, 4));
  const door = addDoor(scene, { x: 2, y: 3, side: '+y' });
  const hero = scene.add({ id: 'hero', position: [2.5, 6.5], size: [0.5, 0.5, 2] });
  return { scene, door, hero };
}

describe('doors', () => {
  test('a steered mover opens one that it walks into, unless that is locked', () => {
    const { scene, door, hero } = hut();
    const motion = new Motion(scene);
    const mover = motion.addMover(hero, { opensDoors: true });
    door.locked = true;
    mover.steer(1, -1);
    run(motion, 1.5);
    expect([door.open, hero.y]).toEqual([false, expect.closeTo(4.28125)]);
    door.locked = false;
    run(motion, 1.5);
    expect([door.open, hero.y]).toEqual([true, expect.closeTo(1.3125)]);
  });

  test('one that fills a cell, and has no parts when open, is planned through and opened', async () => {
    const scene = board(flat(3, 1), {
      id: 'gate',
      position: [1.5, 0.5],
      structure: 'door',
      solid: true,
    });
    const hero = scene.add({ position: [0.5, 0.5], size: [0.5, 0.5] });
    const paths = new Pathfinder(scene);
    expect(paths.findPath(hero, [2, 0])).toBeNull();
    const request = paths.requestPath(hero, [2, 0], { opensDoors: true });
    paths.update();
    const motion = new Motion(scene);
    const arrival = motion.addMover(hero, { opensDoors: true }).follow(request.path!);
    run(motion, 1);
    expect([await arrival, scene.get('gate')!.open]).toEqual(['arrived', true]);
  });

  test('a crowd gets through one', async () => {
    const { scene } = hut();
    const units = [0, 1, 2, 3, 4, 5].map((x) =>
      scene.add({ position: [x + 0.5, 5.5], size: [0.5, 0.5, 2] }),
    );
    const paths = new Pathfinder(scene, { opensDoors: true, smooth: true });
    const motion = new Motion(scene);
    const arrivals = units.map((unit, i) =>
      motion
        .addMover(unit, { avoid: true, opensDoors: true })
        .follow(paths.findPath(unit, [1 + (i % 5), 1 + Math.floor(i / 5)])!),
    );
    run(motion, 12);
    expect(new Set(await Promise.all(arrivals))).toEqual(new Set(['arrived']));
    expect(units.filter((unit) => roomAt(scene, unit) === null)).toEqual([]);
  });

  test('beside a door is either side of it, and beside a chest is never through a wall', () => {
    const { scene, door, hero } = hut();
    const chest = scene.add({ position: [5.5, 3.5], size: [0.6, 0.6, 1], solid: true });
    const paths = new Pathfinder(scene);
    expect(endOf(paths.findPath(hero, { beside: door }))).toBe('24');
    expect(paths.findPath(hero, { beside: chest })).toBeNull();
    door.open = true;
    expect(endOf(paths.findPath(hero, { beside: door }))).toBe('24');
    expect(endOf(paths.findPath(hero, { beside: chest }))).toBe('43');
  });
});

test('a box may be placed along a wall, and not across one', () => {
  const { scene } = hut();
  expect(checkPlacement(scene, [5, 1.5], [2, 1]).ok).toBe(true);
  expect(checkPlacement(scene, [6, 1.5], [2, 1])).toMatchObject({ reason: 'occupied' });
  expect(checkPlacement(scene, [3.5, 1], [1, 0.125]).ok).toBe(false);
});

test('a window stops walkers and arrows, and not sight', () => {
  const { scene, hero } = hut();
  const sees = () => fieldOfView(scene, [4.5, 5.5, 0.75]).some(({ x, y }) => x === 4 && y === 2);
  expect(sees()).toBe(false);
  const window = addWindow(scene, { x: 4, y: 3, side: '+y' });
  expect([sees(), lineOfSight(scene, [4.5, 5.5, 2], [4.5, 2.5, 2])]).toEqual([true, true]);
  expect(castRay(scene, [4.5, 5.5, 2], [4.5, 2.5, 2])?.entity).toBe(window);
  expect(new Pathfinder(scene).findPath(hero, [4, 2])).toBeNull();
});

test('a lamp shines through a window', () => {
  const { scene } = hut();
  setLighting(scene, { ambient: '#000000' });
  addLight(scene, { position: [4.5, 3, 3.5], radius: 12, shadows: true });
  const view = { ...scene.projection.toScreen([4.5, 5.2, 0]), width: 1, height: 1 };
  const red = () => renderReference(scene, { view }).data[0];
  expect(red()).toBe(0);
  addWindow(scene, { x: 4, y: 3, side: '+y' });
  expect(red()).toBeGreaterThan(20);
});

test.each([
  [4, 'unseen'],
  [4.1, 'seen'],
  [4.35, 'visible'],
])('in fog, a wall 0.2 thick at x = %d shows, and its cell is %s', (x, state) => {
  const scene = board(flat(8, 3), {
    id: 'wall',
    position: [x, 1.5],
    size: [0.2, 3, 3],
    solid: true,
  });
  const goblin = scene.add({ position: [5.5, 1.5] });
  const fog = new FogOfWar(scene, { hides: true });
  fog.look([[1.5, 1.5, 1]]);
  expect([3.5, 4.5, 5.5].map((at) => fog.at([at, 1.5]))).toEqual(['visible', state, 'unseen']);
  expect([scene.get('wall')!.shown, goblin.shown]).toEqual([true, false]);
});

describe('rooms', () => {
  test('stairs that end over a wall are climbed, and join two storeys into a room', async () => {
    const { scene, door, hero } = hut();
    addWalls(scene, line(4, 1, 4, 4));
    scene.add({ position: [3, 1.5], size: [2, 1, 4], ramp: '+x' });
    addFloor(scene, box(1, 1, 6, 4), { z: 4 });
    removeFloor(scene, box(1, 1, 4, 2), { z: 4 });
    addWalls(scene, box(1, 1, 6, 4), { z: 4 });
    addFloor(scene, box(1, 1, 6, 4), { z: 8 });
    const [hall, store] = findRooms(scene);
    expect([hall.cells.length, hall.doors, store.cells.length, store.doors]).toEqual([
      9 + 12,
      [door],
      6,
      [],
    ]);
    const motion = new Motion(scene);
    const path = new Pathfinder(scene, { opensDoors: true, maxClimb: 0 }).findPath(hero, [5, 3, 4]);
    const arrival = motion.addMover(hero, { opensDoors: true }).follow(path!);
    run(motion, 6);
    expect([await arrival, hero.position]).toEqual(['arrived', [5.5, 3.5, 4]]);
    const places = [hero, [5.5, 3.5], [5.5, 3.5, 8]] as const;
    expect(places.map((place) => roomAt(scene, place))).toEqual([hall, store, null]);
  });

  test('cliffs enclose one, furniture parts none, and the top of a wall is none', () => {
    const scene = board(['0000000', '0333330', '0300030', '0333330', '0000000']);
    scene.add({ position: [3.5, 2.5], size: [0.6, 0.6, 2], solid: true });
    expect(findRooms(scene).map(({ cells }) => cells.map(({ x }) => x))).toEqual([[2, 3, 4]]);
    scene.terrain.set(3, 1, { height: 1 });
    expect(findRooms(scene)).toEqual([]);
  });

  test('a far wall closes a yard across many sectors, and an undo opens it', () => {
    const scene = board(flat(60));
    addWalls(scene, box(2, 2, 58, 58));
    removeWalls(scene, line(30, 2, 31, 2));
    const journal = new Journal(scene);
    expect(findRooms(scene)).toEqual([]);
    addDoor(scene, { x: 30, y: 2, side: '-y' }, { open: true });
    expect(findRooms(scene).map(({ cells }) => cells.length)).toEqual([56 * 56]);
    journal.undo();
    expect(findRooms(scene)).toEqual([]);
  });

  test('a program hears who enters and leaves, also when a wall is what moved', () => {
    const { scene, door, hero } = hut();
    const [room] = findRooms(scene);
    const heard: string[] = [];
    const note = (what: string) => (event: RoomEvent) =>
      heard.push(`${event.entity.id} ${what} ${event.room === room ? 'hut' : 'closet'}`);
    const stop = watchRooms(scene, { enter: note('enters'), leave: note('leaves') });
    const after = (edit: () => unknown) => {
      edit();
      scene.time += 1;
      return heard.splice(0);
    };
    expect(after(() => hero.moveTo(5.5, 2.5))).toEqual(['hero enters hut']);
    expect(after(() => (door.open = true))).toEqual([]);
    expect(after(() => addWalls(scene, line(5, 1, 5, 4)))).toEqual([
      'hero leaves hut',
      'hero enters closet',
    ]);
    expect(after(() => removeWalls(scene, line(6, 1, 6, 2)))).toEqual(['hero leaves closet']);
    expect(after(() => hero.moveTo(2.5, 2.5))).toEqual(['hero enters hut']);
    expect(after(() => scene.remove(hero))).toEqual(['hero leaves hut']);
    stop();
    expect(after(() => scene.add({ position: [2.5, 2.5] }))).toEqual([]);
  });
});
