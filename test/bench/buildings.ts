import { addDoor, addWalls, findRooms, Pathfinder, removeWalls, Scene } from 'dimetric/core';
import { cpuMs } from './path-race.js';
import { noise } from './random.js';

const [SIDE, ROOM, ROUNDS] = [256, 8, 500];

const below = (limit: number, a: number, b: number): number => Math.floor(noise(a, b) * limit);

function offices(): Scene {
  const scene = new Scene();
  scene.terrain.fill({ minX: 0, minY: 0, maxX: SIDE - 1, maxY: SIDE - 1 }, { height: 0 });
  for (let at = 0; at <= SIDE; at += ROOM) {
    addWalls(scene, [
      { x: 0, y: at },
      { x: SIDE, y: at },
    ]);
    addWalls(scene, [
      { x: at, y: 0 },
      { x: at, y: SIDE },
    ]);
  }
  for (let y = 0; y < SIDE; y += ROOM) {
    for (let x = 0; x < SIDE; x += ROOM) {
      if (x > 0) addDoor(scene, { x, y: y + below(ROOM, x, y), side: '-x' });
      if (y > 0) addDoor(scene, { x: x + below(ROOM, y, -x), y, side: '-y' });
    }
  }
  return scene;
}

export function measureRoomEdit(): number {
  const scene = offices();
  findRooms(scene);
  const total = cpuMs(() => {
    for (let i = 0; i < ROUNDS; i++) {
      const [x, y] = [below(SIDE, i, 1) | 1, ROOM * below(SIDE / ROOM, i, 2)];
      for (const edit of [addWalls, removeWalls]) {
        edit(scene, [
          { x, y },
          { x, y: y + ROOM },
        ]);
        findRooms(scene);
      }
    }
  });
  return total / (2 * ROUNDS);
}

export function measureDoorPaths(): number {
  const paths = new Pathfinder(offices(), { opensDoors: true, smooth: true });
  const cell = (i: number) => ({ x: below(SIDE, i, 3), y: below(SIDE, i, 4) });
  const total = cpuMs(() => {
    for (let i = 0; i < ROUNDS; i++) paths.findPath(cell(2 * i), cell(2 * i + 1));
  });
  return total / ROUNDS;
}
