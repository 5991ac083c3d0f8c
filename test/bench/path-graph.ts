/** The rules of docs/motion.md as a table of steps. It shares no code with the library. */
import type { Point3 } from 'dimetric/core';
import FlatQueue from 'flatqueue';
import { DECK_THICKNESS, type PathMap } from './path-maps.js';

export const USUAL_RULES = { neighbors: 8, maxClimb: 1, maxDrop: 1, climbCost: 1.5, height: 1 };

/** A node is a cell's place in the map, plus the map's area for the deck over it. */
export class PathGraph {
  /** For each node its level, or NaN where a walker has no room. */
  readonly levels: Float64Array;
  /** The steps from a node lie from its `firsts` up to the next node's. */
  readonly firsts: Int32Array;
  readonly targets: Int32Array;
  readonly costs: Float64Array;
  private readonly ceilings: Float64Array;
  private readonly area: number;

  constructor(
    readonly map: PathMap,
    private readonly rules = USUAL_RULES,
  ) {
    const area = (this.area = map.side ** 2);
    const levels = (this.levels = new Float64Array(2 * area).fill(NaN));
    this.ceilings = new Float64Array(2 * area).fill(Infinity);
    for (const { x, y, width, length, top } of map.decks) {
      map.forEach([x, y, width, length], (cell) => {
        levels[area + cell] = top;
        this.ceilings[cell] = top - DECK_THICKNESS;
      });
    }
    for (let cell = 0; cell < area; cell++) {
      const z = this.levelToward(cell, 0, 0);
      if (!map.blocked[cell] && this.ceilings[cell] - z >= rules.height) levels[cell] = z;
    }
    const count = levels.reduce((sum, z) => sum + Number(z >= 0), 0);
    this.firsts = new Int32Array(2 * area + 1);
    this.targets = new Int32Array(16 * count);
    this.costs = new Float64Array(16 * count);
    for (let node = 0; node < 2 * area; node++) {
      this.firsts[node + 1] = this.firsts[node];
      if (levels[node] >= 0) this.addSteps(node);
    }
  }

  cellOf(node: number): Point3 {
    const { side } = this.map;
    return { x: node % side, y: Math.floor((node % this.area) / side), z: this.levels[node] };
  }

  nodeOf({ x, y, z }: Point3): number {
    const cell = y * this.map.side + x;
    return Math.abs(this.levels[cell] - z) < 1e-9 ? cell : cell + this.area;
  }

  /** The cost of walking some cells, or infinity if a step is not allowed. */
  walkingCost(cells: Point3[]): number {
    let total = 0;
    for (let i = 1; i < cells.length; i++) {
      const [from, to] = [this.nodeOf(cells[i - 1]), this.nodeOf(cells[i])];
      const step = this.targets.subarray(this.firsts[from], this.firsts[from + 1]).indexOf(to);
      total += step < 0 ? Infinity : this.costs[this.firsts[from] + step];
    }
    return total;
  }

  /** The least cost of every node, by Dijkstra's method. */
  costsFrom(start: number): Float64Array {
    const { firsts, targets, costs } = this;
    const least = new Float64Array(this.levels.length).fill(Infinity);
    const queue = new FlatQueue<number>();
    queue.push(start, (least[start] = 0));
    while (queue.length > 0) {
      const soFar = queue.peekValue()!;
      const node = queue.pop()!;
      for (let i = firsts[node]; soFar === least[node] && i < firsts[node + 1]; i++) {
        const total = soFar + costs[i];
        if (total < least[targets[i]]) queue.push(targets[i], (least[targets[i]] = total));
      }
    }
    return least;
  }

  private addSteps(from: number): void {
    const { map, rules, area, levels, firsts } = this;
    const { x, y } = this.cellOf(from);
    for (let dy = y > 0 ? -1 : 0; dy <= 1 && y + dy < map.side; dy++) {
      for (let dx = x > 0 ? -1 : 0; dx <= 1 && x + dx < map.side; dx++) {
        const isDiagonal = dx !== 0 && dy !== 0;
        if ((dx === 0 && dy === 0) || (isDiagonal && rules.neighbors === 4)) continue;
        for (let to = (y + dy) * map.side + x + dx; to < 2 * area; to += area) {
          if (!this.joins(from, to, dx, dy)) continue;
          const isFree = !isDiagonal || this.goesRound(from, to, dx, 0, 0, dy);
          if (!isFree || (isDiagonal && !this.goesRound(from, to, 0, dy, dx, 0))) continue;
          const climb = rules.climbCost * Math.abs(levels[to] - levels[from]);
          const effort = (isDiagonal ? Math.SQRT2 : 1) + climb;
          this.targets[firsts[from + 1]] = to;
          this.costs[firsts[from + 1]++] = effort * (to < area ? map.costs[to] : 1);
        }
      }
    }
  }

  private goesRound(from: number, to: number, ax: number, ay: number, bx: number, by: number) {
    const { area, map } = this;
    for (let side = (from % area) + ay * map.side + ax; side < 2 * area; side += area) {
      if (this.joins(from, side, ax, ay) && this.joins(side, to, bx, by)) return true;
    }
    return false;
  }

  private joins(from: number, to: number, dx: number, dy: number): boolean {
    const { levels, ceilings, rules } = this;
    if (!(levels[to] >= 0)) return false;
    const leaves = this.levelToward(from, dx, dy);
    const arrives = this.levelToward(to, -dx, -dy);
    const highest = Math.max(leaves, arrives, levels[from], levels[to]);
    if (Math.min(ceilings[from], ceilings[to]) - highest < rules.height) return false;
    return arrives - leaves <= rules.maxClimb && leaves - arrives <= rules.maxDrop;
  }

  private levelToward(node: number, dx: number, dy: number): number {
    if (node >= this.area) return this.levels[node];
    const slope = this.map.slopes[node];
    if (slope === null) return this.map.heights[node];
    if (dx === 0 && dy === 0) {
      const [a, b, c, d] = slope;
      return this.map.heights[node] + (Math.abs(b - d) < Math.abs(a - c) ? b + d : a + c) / 2;
    }
    const [u, v] = [(dx + 1) / 2, (dy + 1) / 2];
    const [back, front] = [slope[0] * (1 - u) + slope[1] * u, slope[3] * (1 - u) + slope[2] * u];
    return this.map.heights[node] + back * (1 - v) + front * v;
  }
}
