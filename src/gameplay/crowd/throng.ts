import type { Point2 } from '../../math/shapes.js';
import type { Body } from '../movers/body.js';
import { NOISE } from '../world/block.js';

/** Boxes nearer than this touch. */
export const TOUCH = 0.1;
/** Areas are summed in whole parts of a cell, so that a sum comes back to 0. */
const PARTS = 1024;

/** One mover's place in a throng. */
export interface Settlement extends Point2 {
  readonly area: number;
}

/** How much ground is taken by those who have come to each goal. */
export class Throngs {
  private readonly areas = new Map<number, number>();

  join({ x, y }: Point2, body: Body): Settlement {
    const settlement = { x, y, area: areaOf(body) };
    this.add(settlement, settlement.area);
    return settlement;
  }

  leave(settlement: Settlement): void {
    this.add(settlement, -settlement.area);
  }

  /** How far from a goal they reach with one more, if they stand in a loose disc. */
  radius({ x, y }: Point2, body: Body): number {
    const { shape } = body.around;
    let area = areaOf(body);
    for (let cellY = Math.floor(y + shape.y0); cellY < y + shape.y1; cellY++) {
      for (let cellX = Math.floor(x + shape.x0); cellX < x + shape.x1; cellX++) {
        area += this.areas.get(keyOf(cellX, cellY)) ?? 0;
      }
    }
    return Math.sqrt(area / PARTS);
  }

  private add({ x, y }: Point2, area: number): void {
    const key = keyOf(Math.floor(x), Math.floor(y));
    const sum = (this.areas.get(key) ?? 0) + area;
    if (sum === 0) this.areas.delete(key);
    else this.areas.set(key, sum);
  }
}

/** Whether two bodies would overlap, with their feet at two points. */
export function wouldOverlap(a: Body, atA: Point2, b: Body, atB: Point2): boolean {
  const mine = a.around.shape;
  const theirs = b.around.shape;
  const dx = atB.x - atA.x;
  const dy = atB.y - atA.y;
  const acrossX = dx + theirs.x0 < mine.x1 - NOISE && mine.x0 < dx + theirs.x1 - NOISE;
  return acrossX && dy + theirs.y0 < mine.y1 - NOISE && mine.y0 < dy + theirs.y1 - NOISE;
}

function areaOf({ around: { shape } }: Body): number {
  return Math.ceil((shape.x1 - shape.x0 + TOUCH) * (shape.y1 - shape.y0 + TOUCH) * PARTS);
}

function keyOf(x: number, y: number): number {
  return y * 2 ** 20 + x;
}
