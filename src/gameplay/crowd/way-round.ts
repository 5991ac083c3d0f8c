import type { Point2, Point3 } from '../../math/shapes.js';
import { wouldOverlap } from './contact.js';
import type { Member } from './member.js';

/** It tries points that are this far apart, and at most so many of those from its goal along each axis. */
const [SPACING, REACH] = [0.5, 10];
const STEPS = [
  [SPACING, 0],
  [0, SPACING],
  [-SPACING, 0],
  [0, -SPACING],
];

interface Stop extends Point3 {
  before: Stop | null;
}

/**
 * The points of a short way to `goal` that leaves another member standing at `post`, last first. It is
 * for two who cannot pass in a lane, and would only push each other to and fro. `null` if there is none.
 */
export function wayRound(
  member: Member,
  goal: Point2,
  other: Member,
  post: Point2,
): Point3[] | null {
  const { body, detour } = member;
  const stops: Stop[] = [];
  const reached = new Set<string>();
  const tryStep = (from: Point3, before: Stop | null, to: Point2): void => {
    const [column, row] = [to.x - goal.x, to.y - goal.y].map((d) => Math.round(d / SPACING));
    if (Math.max(Math.abs(column), Math.abs(row)) > REACH || reached.has(`${column},${row}`))
      return;
    const z = wouldOverlap(body, to, other.body, post) ? null : detour.levelAfter(from, to);
    if (z === null) return;
    reached.add(`${column},${row}`);
    stops.push({ ...to, z, before });
  };
  for (const roundX of [Math.floor, Math.ceil]) {
    for (const roundY of [Math.floor, Math.ceil]) {
      const x = goal.x + SPACING * roundX((body.x - goal.x) / SPACING);
      tryStep(body, null, { x, y: goal.y + SPACING * roundY((body.y - goal.y) / SPACING) });
    }
  }
  for (const stop of stops) {
    if (Math.abs(stop.x - goal.x) + Math.abs(stop.y - goal.y) < SPACING / 2)
      return trailOf(stop.before);
    for (const [dx, dy] of STEPS) tryStep(stop, stop, { x: stop.x + dx, y: stop.y + dy });
  }
  return null;
}

function trailOf(stop: Stop | null): Point3[] {
  return stop === null ? [] : [stop, ...trailOf(stop.before)];
}
