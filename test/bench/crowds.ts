import { groundHeight, Motion, Pathfinder, Scene } from 'dimetric/core';
import type { Arrival, Entity } from 'dimetric/core';
import { noise } from './random.js';

export type CrowdKind = 'open' | 'walls' | 'hills' | 'crossing' | 'standing' | 'heap';

export interface Gathering {
  motion: Motion;
  units: Entity[];
  walks: Promise<Arrival>[];
}

type Cell = [x: number, y: number];

/** Cells from a start to its goal, at most, along each axis. */
const TRIP = 24;

function land(kind: CrowdKind, side: number): Scene {
  const scene = new Scene();
  const level = (x: number, y: number): number =>
    Math.round(4 + 2 * Math.sin(x / 5) + 2 * Math.cos(y / 7)) / 2;
  scene.terrain.fill({ minX: 0, minY: 0, maxX: side - 1, maxY: side - 1 }, { height: 0 });
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      // Rooms of 12 cells, with a door 4 wide in each wall.
      const isWall = (x % 12 === 11 && y % 12 > 3) || (y % 12 === 11 && x % 12 > 3);
      if (kind === 'walls' && isWall) scene.terrain.set(x, y, { height: 4 });
      if (kind !== 'hills') continue;
      const corners = [level(x, y), level(x + 1, y), level(x + 1, y + 1), level(x, y + 1)];
      const height = Math.min(...corners);
      const [a, b, c, d] = corners.map((corner) => corner - height);
      scene.terrain.set(x, y, { height, slope: a + b + c + d > 0 ? [a, b, c, d] : null });
    }
  }
  return scene;
}

/** One on every fourth cell. Each is bound for the start of another, nearby. */
function mingling(count: number, columns: number): [Cell, Cell][] {
  const starts = Array.from({ length: count }, (_, i): Cell => {
    return [2 * (i % columns), 2 * Math.floor(i / columns)];
  });
  const patchOf = ([x, y]: Cell): number => 1000 * Math.floor(y / TRIP) + Math.floor(x / TRIP);
  const from = starts.toSorted((a, b) => patchOf(a) - patchOf(b));
  const to = starts.toSorted((a, b) => patchOf(a) - patchOf(b) || noise(...a) - noise(...b));
  return from.map((start, i) => [start, to[i]]);
}

/** Two blocks, face to face, that change places. */
function crossing(count: number, columns: number): [Cell, Cell][] {
  const depth = Math.ceil(count / 2 / columns);
  return Array.from({ length: count }, (_, i) => {
    const [row, y] = [Math.floor(i / 2 / columns), 2 * ((i >> 1) % columns)];
    const [west, east] = [2 * row, 2 * (depth + row) + 1];
    const [from, to] = i % 2 === 0 ? [west, east] : [east, west];
    return [
      [from, y],
      [to, y],
    ];
  });
}

/** So many movers with `avoid`, about to set off. */
export function gather(kind: CrowdKind, count: number, solid = true): Gathering {
  const columns = Math.ceil(Math.sqrt(count));
  const scene = land(kind, 2 * columns + 4);
  const motion = new Motion(scene);
  const trips = kind === 'crossing' ? crossing(count, columns) : mingling(count, columns);
  const paths = new Pathfinder(scene);
  const isStill = kind === 'standing' || kind === 'heap';
  const ways = isStill ? [] : trips.map(([from, to]) => paths.findPath(from, to)!);
  const units = trips.map(([from]) => {
    const [x, y] = (kind === 'heap' ? [columns, columns] : from).map((cell) => cell + 0.5);
    return scene.add({
      position: [x, y, groundHeight(scene, [x, y])!],
      size: [0.6, 0.6, 2],
      solid,
    });
  });
  const movers = units.map((unit) => motion.addMover(unit, { avoid: true }));
  return { motion, units, walks: ways.map((way, i) => movers[i].follow(way)) };
}

/** The mean CPU time of an update, in the second after the first. Nearly all are on their way then. */
export function measureCrowd(kind: CrowdKind, count: number): number {
  // The compiler's time is not the crowd's.
  gather(kind, 200).motion.update(8);
  const { motion } = gather(kind, count);
  motion.update(1);
  const start = process.cpuUsage();
  for (let frame = 0; frame < 60; frame++) motion.update(1 / 60);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / 60;
}
