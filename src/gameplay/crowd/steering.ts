import { movesUntilContact } from './contact.js';
import type { Member } from './member.js';

const [NEAR, FAR] = [Math.sqrt(2 - Math.SQRT2) / 2, Math.sqrt(2 + Math.SQRT2) / 2];
const COSINES = [1, FAR, Math.SQRT1_2, NEAR, 0, -NEAR, -Math.SQRT1_2, -FAR];
/** Sixteen directions. The grid's axes are among them, since boxes slide only along those. */
export const WAY_X = Float64Array.from({ length: 16 }, (_, i) => (i < 8 ? 1 : -1) * COSINES[i & 7]);
export const WAY_Y = WAY_X.map((_, i) => WAY_X[(i + 12) & 15]);
/** The way that it wants to go, as one more direction. */
export const STRAIGHT = 16;

/** A meeting further ahead than this many cells is not thought about. */
const HORIZON = 1.25;
/** What a meeting that is upon it weighs, against 1 for a right angle off its way. */
const CONTACT = 2;
/** All lean to the same side, so that two who meet do not mirror each other. */
const LEAN = 0.05;
/** Keeps it to the side that it has chosen. */
const HABIT = 0.35;

/**
 * Gives each direction a penalty for straying and for the meetings on the way, and `Infinity` to
 * those that lead back. An insistent member minds only those who will not make room.
 */
export function weighWays(member: Member, isInsistent: boolean, penalties: Float64Array): void {
  const { body, wishX, wishY, near, nearCount } = member;
  const { speed } = body.settings;
  const horizon = Math.min(HORIZON, member.left);
  for (let way = STRAIGHT; way >= 0; way--) {
    const x = way === STRAIGHT ? wishX : WAY_X[way];
    const y = way === STRAIGHT ? wishY : WAY_Y[way];
    const onward = x * wishX + y * wishY;
    penalties[way] = Infinity;
    if (onward < -Math.SQRT1_2 - 0.01) continue;
    let free = horizon;
    for (let i = 0; i < nearCount; i++) {
      const other = near[i];
      if (isInsistent && other.yieldsTo(member)) continue;
      const dx = x - other.velocityX / speed;
      const dy = y - other.velocityY / speed;
      free = Math.min(free, movesUntilContact(body, other.body, dx, dy));
    }
    if (way === STRAIGHT && free === horizon) {
      penalties.fill(Infinity)[STRAIGHT] = 0;
      return;
    }
    const habit = (x * member.wayX + y * member.wayY) * HABIT;
    const lean = (wishX * y - wishY * x) * LEAN;
    penalties[way] = 1 - onward + CONTACT * (1 - free / horizon) - habit - lean;
  }
}

/** The direction with the least penalty, which is then struck off, or -1 when none is left. */
export function takeBestWay(penalties: Float64Array): number {
  let best = STRAIGHT;
  for (let way = 0; way < STRAIGHT; way++) if (penalties[way] < penalties[best]) best = way;
  if (penalties[best] === Infinity) return -1;
  penalties[best] = Infinity;
  return best;
}
