import type { Point2 } from '../../math/shapes.js';
import { NOISE } from '../world/block.js';
import { gapBetween } from './contact.js';
import type { Member } from './member.js';

/** Boxes nearer than this touch. */
const TOUCH = 0.1;

/** Whether it touches one who stands on its goal, or the throng of those who came there before. */
export function isAsNearAsCanBe(member: Member, goal: Point2, all: readonly Member[]): boolean {
  const { body, near, nearCount } = member;
  for (let i = 0; i < nearCount; i++) {
    const other = near[i];
    const { post } = other;
    if (post === null || gapBetween(body, other.body) > TOUCH) continue;
    if (overlaps(member, goal, other, post)) return true;
    if (cameFor(member, goal, other) && member.left < throngRadius(member, goal, all)) return true;
  }
  return false;
}

/** How far from a goal those that have come to it reach, if they stand in a loose disc. */
function throngRadius(member: Member, goal: Point2, all: readonly Member[]): number {
  let area = 0;
  for (let i = 0; i < all.length; i++) {
    if (all[i] !== member && !cameFor(member, goal, all[i])) continue;
    const { x0, y0, x1, y1 } = all[i].body.around.shape;
    area += (x1 - x0 + TOUCH) * (y1 - y0 + TOUCH);
  }
  return Math.sqrt(area);
}

function cameFor(member: Member, goal: Point2, other: Member): boolean {
  return other.settledFor !== null && overlaps(member, goal, other, other.settledFor);
}

/** Whether two members would overlap, with their feet at two points. */
function overlaps(a: Member, atA: Point2, b: Member, atB: Point2): boolean {
  const mine = a.body.around.shape;
  const theirs = b.body.around.shape;
  const dx = atB.x - atA.x;
  const dy = atB.y - atA.y;
  const acrossX = dx + theirs.x0 < mine.x1 - NOISE && mine.x0 < dx + theirs.x1 - NOISE;
  return acrossX && dy + theirs.y0 < mine.y1 - NOISE && mine.y0 < dy + theirs.y1 - NOISE;
}
