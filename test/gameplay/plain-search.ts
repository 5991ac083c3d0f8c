/** The rules of docs/motion.md, searched in the plainest way. It shares no code with the library. */
import type { Point3 } from 'dimetric/core';
import type { RandomWorld, Slab } from './random-world.js';

export interface PlainRules {
  neighbors: 4 | 8;
  maxClimb: number;
  maxDrop: number;
  climbCost: number;
  height: number;
}

interface Floor extends Point3 {
  ceiling: number;
  cost: number;
  /** Its height at a point of the grid. */
  at(x: number, y: number): number;
}

export const keyOf = ({ x, y, z }: Point3) => `${x},${y},${z}`;

const isOver = (slab: Slab, x: number, y: number) =>
  x >= slab.x && x < slab.x + slab.width && y >= slab.y && y < slab.y + slab.length;

export class PlainSearch {
  private readonly columns = new Map<string, Floor[]>();

  constructor(
    private readonly world: RandomWorld,
    private readonly rules: PlainRules,
    private readonly slabs = world.slabs,
  ) {}

  /** The search for a query from this floor: the obstacles that cover it are gone. */
  from({ x, y, z }: Point3): PlainSearch {
    const covers = (slab: Slab) =>
      !slab.walkable && isOver(slab, x, y) && slab.top > z && slab.bottom < z + this.rules.height;
    return new PlainSearch(
      this.world,
      this.rules,
      this.slabs.filter((slab) => !covers(slab)),
    );
  }

  /** Every floor of the world that has room for the unit. */
  floors(): Floor[] {
    const { min, side } = this.world;
    const span = Array.from({ length: side + 5 }, (_, i) => min + i);
    return span.flatMap((y) => span.flatMap((x) => this.floorsOf(x, y)));
  }

  floorsOf(x: number, y: number): Floor[] {
    const known = this.columns.get(`${x},${y}`);
    if (known) return known;
    const over = this.slabs.filter((slab) => isOver(slab, x, y));
    const spans = over.map(({ bottom, top }) => [bottom, top]);
    const tops = new Map<number, Pick<Floor, 'cost' | 'at'>>();
    const ground = this.world.ground.get(`${x},${y}`);
    if (ground && ground.height !== null) {
      const { height, ramp, rise, cost } = ground;
      const at = (px: number, py: number) => {
        const shares = { '+x': px - x, '-x': x + 1 - px, '+y': py - y, '-y': y + 1 - py };
        return height + (ramp ? rise * shares[ramp] : 0);
      };
      spans.push([0, at(x + 0.5, y + 0.5)]);
      if (!ground.blocked) tops.set(at(x + 0.5, y + 0.5), { cost, at });
    }
    for (const { walkable, top } of over) if (walkable) tops.set(top, { cost: 1, at: () => top });
    const floors = Array.from(tops, ([z, floor]) => {
      const ceiling = Math.min(...spans.filter(([, top]) => top > z).map(([bottom]) => bottom));
      return { x, y, z, ceiling, ...floor };
    }).filter(({ z, ceiling }) => ceiling - z >= this.rules.height);
    this.columns.set(`${x},${y}`, floors);
    return floors;
  }

  /** The cost of one step, or infinity. */
  stepCost(from: Point3, to: Point3): number {
    const [a, b] = [from, to].map(({ x, y, z }) => this.floorsOf(x, y).find((f) => f.z === z));
    if (!a || !b) return Infinity;
    const [dx, dy] = [Math.abs(b.x - a.x), Math.abs(b.y - a.y)];
    if (Math.max(dx, dy) !== 1 || !this.joins(a, b)) return Infinity;
    if (dx + dy === 2) {
      const via = (x: number, y: number) =>
        this.floorsOf(x, y).some((side) => this.joins(a, side) && this.joins(side, b));
      if (this.rules.neighbors === 4 || !via(a.x, b.y) || !via(b.x, a.y)) return Infinity;
    }
    return (Math.hypot(dx, dy) + this.rules.climbCost * Math.abs(b.z - a.z)) * b.cost;
  }

  walkingCost(cells: Point3[]): number {
    return cells.slice(1).reduce((sum, cell, i) => sum + this.stepCost(cells[i], cell), 0);
  }

  /** The least cost of every floor that can be reached, by relaxing steps until none improves. */
  costsFrom(start: Point3, adjust = (_from: Point3, _to: Point3, cost: number) => cost) {
    const costs = new Map([[keyOf(start), 0]]);
    const pending = [start];
    for (const from of pending) {
      for (let i = 0; i < 9; i++) {
        for (const to of this.floorsOf(from.x + (i % 3) - 1, from.y + Math.floor(i / 3) - 1)) {
          const step = this.stepCost(from, to);
          const cost = costs.get(keyOf(from))! + (step < Infinity ? adjust(from, to, step) : step);
          if (!(cost < (costs.get(keyOf(to)) ?? Infinity) - 1e-12)) continue;
          costs.set(keyOf(to), cost);
          pending.push(to);
        }
      }
    }
    return costs;
  }

  private joins(a: Floor, b: Floor): boolean {
    const [x, y] = [(a.x + b.x + 1) / 2, (a.y + b.y + 1) / 2];
    const [leaves, arrives] = [a.at(x, y), b.at(x, y)];
    const { maxClimb, maxDrop, height } = this.rules;
    const opening = Math.min(a.ceiling, b.ceiling) - Math.max(leaves, arrives, a.z, b.z);
    return arrives - leaves <= maxClimb && leaves - arrives <= maxDrop && opening >= height;
  }
}
