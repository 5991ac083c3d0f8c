import { Scene, type EntityState } from 'dimetric';

const SIDE = 72;
const ROOM = 12;
const TEAMS = ['#e4572e', '#2e86ab', '#f3a712', '#55a630'];

/** A floor of rooms, each with low walls and a wide door. */
export function makeOffice(): Scene {
  const scene = new Scene({ projection: { tileWidth: 32 }, background: '#f4f6f8' });
  for (let y = 0; y < SIDE; y += ROOM) {
    for (let x = 0; x < SIDE; x += ROOM) {
      const color = (x + y) % (2 * ROOM) === 0 ? '#dde3e8' : '#d0d8df';
      const room = { minX: x, minY: y, maxX: x + ROOM - 1, maxY: y + ROOM - 1 };
      scene.terrain.fill(room, { height: 0, color });
      scene.add({ position: [x + 4, y, 0], size: [8, 0.25, 3], color: '#ffffff', pickable: false });
      scene.add({ position: [x, y + 4, 0], size: [0.25, 8, 3], color: '#ffffff', pickable: false });
    }
  }
  return scene;
}

/** Stands in for a feed from a server: where 2,000 people are at some moment. */
export function peopleAt(seconds: number): EntityState[] {
  return Array.from({ length: 2000 }, (_, i) => {
    const room = i % (SIDE / ROOM) ** 2;
    const seat = Math.floor(i / (SIDE / ROOM) ** 2);
    const radius = 0.7 * Math.sqrt(seat + 1);
    const angle = room + seat * 2.4 + (seconds * (seat % 3 ? 1 : -1)) / radius;
    const x = ((room % (SIDE / ROOM)) + 0.5) * ROOM + radius * Math.cos(angle);
    const y = (Math.floor(room / (SIDE / ROOM)) + 0.5) * ROOM + radius * Math.sin(angle);
    return {
      id: `person ${i}`,
      position: [x, y, 0],
      size: [0.4, 0.4, 2],
      color: TEAMS[(i % 7) % 4],
    };
  });
}
