import type { Scene } from 'dimetric/core';
import { noise } from './random.js';

/** A walkable box on whole cells, a quarter of a level thick. */
export interface Deck {
  x: number;
  y: number;
  width: number;
  length: number;
  top: number;
}

export const DECK_THICKNESS = 0.25;

/** A square map as plain data, row by row. */
export class PathMap {
  readonly blocked: Uint8Array;
  readonly heights: Float64Array;
  readonly costs: Float64Array;
  /** What each corner adds to the height: at (0, 0), (1, 0), (1, 1) and (0, 1). */
  readonly slopes: ([number, number, number, number] | null)[];
  readonly decks: Deck[] = [];

  constructor(readonly side: number) {
    this.blocked = new Uint8Array(side * side);
    this.heights = new Float64Array(side * side);
    this.costs = new Float64Array(side * side).fill(1);
    this.slopes = new Array(side * side).fill(null);
  }

  get isEven(): boolean {
    return this.heights.every((height) => height === 0) && this.costs.every((cost) => cost === 1);
  }

  /** Visits the cells of a block that lie on the map. */
  forEach(
    [x0, y0, width, length]: number[],
    visit: (cell: number, x: number, y: number) => void,
  ): this {
    for (let y = Math.max(y0, 0); y < Math.min(y0 + length, this.side); y++) {
      for (let x = Math.max(x0, 0); x < Math.min(x0 + width, this.side); x++) {
        visit(y * this.side + x, x, y);
      }
    }
    return this;
  }

  blockWhere(isBlocked: (x: number, y: number) => boolean): this {
    const all = [0, 0, this.side, this.side];
    return this.forEach(all, (cell, x, y) => (this.blocked[cell] = Number(isBlocked(x, y))));
  }

  /** Gives the function that puts it into a scene, with its first cell at (x, y). */
  prepare(x = 0, y = 0): (scene: Scene) => void {
    const { side, heights: height, costs: cost, slopes: slope, decks } = this;
    const blocked = Array.from(this.blocked, Boolean);
    const arrays = this.isEven ? { height, blocked } : { height, blocked, cost, slope };
    return (scene) => {
      scene.terrain.setCells({ minX: x, minY: y, maxX: x + side - 1, maxY: y + side - 1 }, arrays);
      for (const deck of decks) {
        const [middleX, middleY] = [deck.x + deck.width / 2, deck.y + deck.length / 2];
        scene.add({
          position: [x + middleX, y + middleY, deck.top - DECK_THICKNESS],
          size: [deck.width, deck.length, DECK_THICKNESS],
          walkable: true,
        });
      }
    };
  }
}

/** Smooth noise in [0, 1), with bumps about `size` cells wide and finer ones on those. */
function bumps(x: number, y: number, size: number, seed: number): number {
  const layer = (width: number): number => {
    const [column, row] = [Math.floor(x / width), Math.floor(y / width)];
    const [u, v] = [x / width - column, y / width - row].map((t) => t * t * (3 - 2 * t));
    const at = (dx: number, dy: number) => noise(column + dx + 1000 * seed, row + dy + 77 * width);
    return (at(0, 0) * (1 - u) + at(1, 0) * u) * (1 - v) + (at(0, 1) * (1 - u) + at(1, 1) * u) * v;
  };
  return (4 * layer(size) + 2 * layer(size / 2) + layer(size / 4)) / 7;
}

/** Rooms of many sizes, made by dividing the map again and again, with doors and some pillars. */
function rooms(side: number, seed: number): PathMap {
  const map = new PathMap(side);
  let count = 0;
  const below = (limit: number): number => Math.floor(noise(count++, seed) * limit);
  const doors: number[][] = [];
  const fill = (block: number[], value: number) =>
    map.forEach(block, (i) => (map.blocked[i] = value));
  const divide = (x: number, y: number, width: number, length: number): void => {
    const isWide = width > length;
    const [long, short] = isWide ? [width, length] : [length, width];
    if (long < 16 + below(32)) {
      for (let i = below(4); i > 0; i--) fill([x + below(width), y + below(length), 2, 2], 1);
      return;
    }
    const at = 6 + below(long - 12);
    fill(isWide ? [x + at, y, 1, length] : [x, y + at, width, 1], 1);
    for (let i = 1 + (short >> 5); i > 0; i--) {
      const [from, size] = [below(short - 2), 1 + below(3)];
      doors.push(isWide ? [x + at - 1, y + from, 3, size] : [x + from, y + at - 1, size, 3]);
    }
    divide(x, y, isWide ? at : width, isWide ? length : at);
    if (isWide) divide(x + at + 1, y, width - at - 1, length);
    else divide(x, y + at + 1, width, length - at - 1);
  };
  divide(0, 0, side, side);
  for (const door of doors) fill(door, 0);
  return map;
}

/** Winding passages and halls, with ragged walls. */
function caves(side: number, seed: number): PathMap {
  return new PathMap(side).blockWhere((x, y) => {
    const rough = 0.03 * noise(x + 31 * seed, y);
    const isPassage = Math.abs(bumps(x, y, 32, seed) - 0.5) < 0.07 + rough;
    return !isPassage && bumps(x, y, 64, seed + 1) < 0.62 + rough;
  });
}

/** Wide land between bays and lakes, with copses. */
function coasts(side: number, seed: number): PathMap {
  return new PathMap(side).blockWhere((x, y) => {
    const isWater = 0.85 * bumps(x, y, side / 6, seed) + 0.15 * bumps(x, y, 16, seed + 1) < 0.43;
    return isWater || bumps(x, y, 24, seed + 2) > 0.78;
  });
}

/** Sloped hills with woods and marshes, rivers with bridges, and houses with an upper floor. */
function hills(side: number, seed: number): PathMap {
  const map = new PathMap(side);
  const spacing = Math.min(192, side);
  const riverAt = (y: number): number => Math.round(spacing / 2 + (spacing / 8) * Math.sin(y / 40));
  const toRiver = (x: number, y: number): number => Math.abs((x % spacing) - riverAt(y));
  const levels = Float64Array.from({ length: (side + 1) ** 2 }, (_, i) => {
    const [x, y] = [i % (side + 1), Math.floor(i / (side + 1))];
    return Math.round(
      24 * bumps(x, y, 48, seed) * Math.min(1, Math.max(0, toRiver(x, y) - 8) / 24),
    );
  });
  map.forEach([0, 0, side, side], (cell, x, y) => {
    const at = y * (side + 1) + x;
    const corners = [at, at + 1, at + side + 2, at + side + 1].map((i) => levels[i]);
    const low = (map.heights[cell] = Math.min(...corners));
    if (Math.max(...corners) > low) map.slopes[cell] = corners.map((z) => z - low) as never;
    const growth = bumps(x, y, 32, seed + 1);
    map.costs[cell] = growth > 0.62 ? 2 : growth < 0.3 ? 3 : 1;
    map.blocked[cell] = Number(toRiver(x, y) <= 2 || bumps(x, y, 16, seed + 2) > 0.8);
  });
  const level = (block: number[], height: number): void =>
    void map.forEach(block, (cell) => {
      [map.heights[cell], map.slopes[cell], map.blocked[cell]] = [height, null, 0];
    });
  for (let y = 12; y + 16 < side; y += 64) {
    for (let x = 0; x < side; x += spacing) {
      map.decks.push({ x: x + riverAt(y) - 4, y, width: 9, length: 3, top: 1 });
      const [left, back] = [x + 3 + Math.floor((noise(x, y + seed) * spacing) / 8), y + 4];
      const ground = map.heights[back * side + left];
      level([left - 2, back - 2, 14, 12], ground);
      for (const step of [1, 2]) level([left - 1, back + step, 1, 1], ground + step);
      map.decks.push({ x: left, y: back, width: 10, length: 8, top: ground + 3 });
    }
  }
  return map;
}

function scattered(side: number, seed: number): PathMap {
  return new PathMap(side).blockWhere((x, y) => noise(x + 1000 * seed, y) < 0.2);
}

export const PATH_MAPS = { rooms, caves, coasts, hills, scattered };
