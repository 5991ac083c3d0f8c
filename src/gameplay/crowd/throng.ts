import type { Point2 } from '../../math/shapes.js';
import type { Body } from '../movers/body.js';
import { areWithin } from '../../scene/entities/box-grid.js';
import type { Route } from '../movers/route.js';
import { areLevel, wouldOverlap } from './contact.js';
import type { Member } from './member.js';

/** Boxes nearer than this touch. */
export const TOUCH = 0.1;
/** Areas are summed in whole parts of a cell, so that a sum comes back to 0. */
const PARTS = 1024;

/** How much ground is taken by those who have come to each goal. */
export class Throngs {
  private readonly areas = new Map<number, number>();

  /** `members` are by the numbers of their boxes. */
  constructor(private readonly members: readonly (Member | null)[]) {}

  join(member: Member, { x, y }: Point2): void {
    member.settledFor = { x, y, area: areaOf(member.body) };
    this.add(member.settledFor, member.settledFor.area);
  }

  leave(member: Member): void {
    if (member.settledFor === null) return;
    this.add(member.settledFor, -member.settledFor.area);
    member.settledFor = null;
  }

  /** Whether it touches one who stands on its goal, or the throng of those who came there before. */
  isAsNearAsCanBe(member: Member, route: Route): boolean {
    const { body } = member;
    const { ids, closeCount } = body.neighbours;
    for (let i = 0; i < closeCount; i++) {
      if (!areWithin(body.commons.grid.boxes, body.id, ids[i], TOUCH)) continue;
      const other = this.members[ids[i]]!;
      const { post, settledFor } = other;
      if (post === null || !areLevel(body, other.id)) continue;
      const { goal } = route;
      if (wouldOverlap(body, goal, other.body, post)) return true;
      if (settledFor === null || !wouldOverlap(body, goal, other.body, settledFor)) continue;
      if (member.left < this.radius(goal, body)) return true;
    }
    return false;
  }

  /** How far from a goal they reach with one more, if they stand in a loose disc. */
  private radius({ x, y }: Point2, body: Body): number {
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

function areaOf({ around: { shape } }: Body): number {
  return Math.ceil((shape.x1 - shape.x0 + TOUCH) * (shape.y1 - shape.y0 + TOUCH) * PARTS);
}

function keyOf(x: number, y: number): number {
  return y * 2 ** 20 + x;
}
