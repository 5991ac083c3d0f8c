/** Seeded mazes of thin walls, and a plain model of them that shares no code with the library. */
import { addDoor, addWalls, addWindow, removeWalls, Scene, wallAt } from 'dimetric/core';
import type { Entity } from 'dimetric/core';
import { seededRandom } from '../geometry/order/ray-test.js';

/** As x0, y0, x1, y1. Each reaches from the ground to over every head. */
export type Slab = readonly [number, number, number, number];
export type Cell = readonly [number, number];

/** It lies across the seams of pages and sectors, and on both sides of 0. */
export const [LOW, HIGH] = [-6, 7];
export const CELLS: Cell[] = [];
for (let y = LOW; y < HIGH; y++) for (let x = LOW; x < HIGH; x++) CELLS.push([x, y]);

const SIDES = ['-y', '-x'] as const;
const overlaps = (a: Slab, b: Slab) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

export class Maze {
  readonly scene = new Scene();
  readonly random: () => number;
  /** What stands on each edge, by its cell and side. */
  private readonly built = new Map<string, { slab: Slab; door?: Entity }>();
  private readonly loose = new Map<Entity | string, Slab[]>();
  private readonly layer = this.scene.addTileLayer({ band: 'actor' });

  constructor(seed: number, density: number) {
    this.random = seededRandom(seed);
    const range = { minX: LOW, minY: LOW, maxX: HIGH - 1, maxY: HIGH - 1 };
    this.scene.terrain.fill(range, { height: 0 });
    for (let i = 0; i < density * CELLS.length; i++) this.edit();
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.random() * items.length)];
  }

  /** Builds something, takes something away, or opens or shuts a door. */
  edit(): void {
    const [x, y] = this.pick(CELLS);
    const side = this.pick(SIDES);
    const key = `${x} ${y} ${side}`;
    const end: Cell = side === '-y' ? [x + 1, y] : [x, y + 1];
    const half = 1 / 16;
    const slab: Slab =
      side === '-y' ? [x, y - half, x + 1, y + half] : [x - half, y, x + half, y + 1];
    const { scene, built } = this;
    const chance = this.random();
    if (chance < 0.5) {
      addWalls(scene, [[x, y], end]);
      if (!built.has(key)) built.set(key, { slab });
    } else if (chance < 0.6) {
      const door = addDoor(scene, { x, y, side }, { open: this.random() < 0.5 });
      built.set(key, { slab, door: door.set({ locked: this.random() < 0.25 }) });
    } else if (chance < 0.65) {
      addWindow(scene, { x, y, side });
      built.set(key, { slab });
    } else if (chance < 0.72) {
      removeWalls(scene, [[x, y], end]);
      built.delete(key);
    } else if (chance < 0.8) {
      const door = wallAt(scene, { x, y, side });
      if (door?.structure === 'door') door.open = !door.open;
    } else if (chance < 0.88) this.addTile(x, y, side === '-y');
    else if (chance < 0.97) this.addLoose(x, y, side === '-y');
    else {
      const entity = this.pick([...this.loose.keys()]);
      if (typeof entity === 'object' && scene.remove(entity)) this.loose.delete(entity);
    }
  }

  /** What is in the way, while the doors for which `isOpen` holds are open. */
  slabs(isOpen: (door: Entity) => boolean): Slab[] {
    const onEdges = [...this.built.values()].flatMap(({ slab, door }): Slab[] => {
      if (!door) return [slab];
      const [x0, y0, x1, y1] = slab;
      const isAlongX = x1 - x0 === 1;
      // A jamb at each end, and one leaf between them, or two that have swung into the door's cell.
      const pieces = [0, 0.875].map((at) => [at, 0.125, -1 / 16, 1 / 16]);
      if (!isOpen(door)) pieces.push([0.125, 0.75, -1 / 32, 1 / 32]);
      else pieces.push(...[0.125, 0.8125].map((at) => [at, 1 / 16, 0, 0.25]));
      return pieces.map(([at, length, from, to]) =>
        isAlongX
          ? [x0 + at, (y0 + y1) / 2 + from, x0 + at + length, (y0 + y1) / 2 + to]
          : [(x0 + x1) / 2 + from, y0 + at, (x0 + x1) / 2 + to, y0 + at + length],
      );
    });
    return [...onEdges, ...this.corners(), ...[...this.loose.values()].flat()];
  }

  /** The doors, each with its shut box. */
  get doors(): [Entity, Slab][] {
    return [...this.built.values()].flatMap(({ door, slab }) => (door ? [[door, slab]] : []));
  }

  private corners(): Slab[] {
    const has = (x: number, y: number, side: string) => +this.built.has(`${x} ${y} ${side}`);
    const slabs: Slab[] = [];
    for (let y = LOW; y <= HIGH; y++) {
      for (let x = LOW; x <= HIGH; x++) {
        const [alongX, alongY] = [
          has(x, y, '-y') + has(x - 1, y, '-y'),
          has(x, y, '-x') + has(x, y - 1, '-x'),
        ];
        if (alongX === 1 && alongY === 1)
          slabs.push([x - 1 / 16, y - 1 / 16, x + 1 / 16, y + 1 / 16]);
      }
    }
    return slabs;
  }

  /** Against one edge of its cell, as a wall of an art pack is. */
  private addTile(x: number, y: number, isAlongX: boolean): void {
    const size = isAlongX ? ([1, 0.25, 2] as const) : ([0.25, 1, 2] as const);
    const boxOffset = isAlongX ? ([0, -0.375] as const) : ([-0.375, 0] as const);
    this.layer.setTile(x, y, this.scene.tiles.add({ size, boxOffset, solid: true }));
    this.loose.set(`${x} ${y}`, [[x, y, x + size[0], y + size[1]]]);
  }

  /** A long thin solid anywhere across its cell, perhaps with a post as a second part. */
  private addLoose(x: number, y: number, isAlongX: boolean): void {
    const [length, thickness] = [this.pick([1, 2]), this.pick([1 / 1024, 0.125, 0.25])];
    const across = this.pick([0, 0, 0, 0.125, 0.375]);
    const [cx, cy] = isAlongX ? [x + length / 2, y + across] : [x + across, y + length / 2];
    const [width, depth] = isAlongX ? [length, thickness] : [thickness, length];
    const boxes = [[cx, cy, width, depth]];
    if (this.random() < 0.4) boxes.push([x + this.pick([0.125, 0.875]), y + 0.875, 0.125, 0.125]);
    const parts = boxes.map(
      ([px, py, w, d]) => ({ offset: [px - x, py - y, 0], size: [w, d, 3] }) as const,
    );
    const entity = this.scene.add({ position: [x, y, 0], parts, solid: true });
    this.loose.set(
      entity,
      boxes.map(([px, py, w, d]) => [px - w / 2, py - d / 2, px + w / 2, py + d / 2]),
    );
  }
}

/** A square of some side among slabs. It covers `cells` cells each way, and is named by the first. */
export class Square {
  constructor(
    private readonly slabs: Slab[],
    private readonly side: number,
    private readonly cells = 1,
  ) {}

  isFreeAt(x: number, y: number, slabs = this.slabs): boolean {
    const half = this.side / 2 - 1e-6;
    return !slabs.some((slab) => overlaps(slab, [x - half, y - half, x + half, y + half]));
  }

  fits([x, y]: Cell): boolean {
    const isOnMap = Math.min(x, y) >= LOW && Math.max(x, y) + this.cells <= HIGH;
    return isOnMap && this.isFreeAt(x + this.cells / 2, y + this.cells / 2);
  }

  /** Whether it meets nothing on a straight line between two points, tried in small strides. */
  glides([x0, y0]: Cell, [x1, y1]: Cell): boolean {
    const { min, max } = Math;
    const around: Slab = [min(x0, x1) - 1, min(y0, y1) - 1, max(x0, x1) + 1, max(y0, y1) + 1];
    const near = this.slabs.filter((slab) => overlaps(slab, around));
    const strides = Math.ceil(32 * max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1));
    for (let i = 0; i <= strides; i++) {
      const share = i / strides;
      if (!this.isFreeAt(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, near)) return false;
    }
    return true;
  }

  steps(from: Cell, to: Cell): boolean {
    const middle = ([x, y]: Cell): Cell => [x + this.cells / 2, y + this.cells / 2];
    if (!this.fits(to) || !this.glides(middle(from), middle(to))) return false;
    if (from[0] === to[0] || from[1] === to[1]) return true;
    const corners: Cell[] = [
      [from[0], to[1]],
      [to[0], from[1]],
    ];
    return corners.every((corner) => this.steps(from, corner) && this.steps(corner, to));
  }

  /** The least cost to each cell that it can reach, by `x y`. */
  costsFrom(start: Cell, neighbors: 4 | 8): Map<string, number> {
    const settled = new Map<string, number>();
    const open: [Cell, number][] = [[start, 0]];
    while (open.length > 0) {
      const [[x, y], cost] = open.sort((a, b) => b[1] - a[1]).pop()!;
      if (settled.has(`${x} ${y}`)) continue;
      settled.set(`${x} ${y}`, cost);
      for (let i = 0; i < 9; i++) {
        const [dx, dy] = [(i % 3) - 1, Math.floor(i / 3) - 1];
        if (settled.has(`${x + dx} ${y + dy}`) || (neighbors === 4 && dx * dy !== 0)) continue;
        const next: Cell = [x + dx, y + dy];
        if (this.steps([x, y], next)) open.push([next, cost + Math.hypot(dx, dy)]);
      }
    }
    return settled;
  }
}
