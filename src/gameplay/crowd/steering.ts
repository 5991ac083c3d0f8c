import { BOX, VELOCITY_X, VELOCITY_Y } from '../../scene/entities/box-grid.js';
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
 * those that lead back. It minds the first `count` of some boxes. False if they leave its way clear.
 */
export function weighWays(
  member: Member,
  others: readonly number[],
  count: number,
  penalties: Float64Array,
): boolean {
  const { body, id, wishX, wishY } = member;
  const { boxes } = body.commons.grid;
  const perSpeed = 1 / body.settings.speed;
  const horizon = Math.min(HORIZON, member.left);
  for (let way = STRAIGHT; way >= 0; way--) {
    const x = way === STRAIGHT ? wishX : WAY_X[way];
    const y = way === STRAIGHT ? wishY : WAY_Y[way];
    const onward = x * wishX + y * wishY;
    penalties[way] = Infinity;
    if (onward < -Math.SQRT1_2 - 0.01) continue;
    let free = horizon;
    for (let i = 0; i < count; i++) {
      const other = others[i];
      const dx = x - boxes[other * BOX + VELOCITY_X] * perSpeed;
      const dy = y - boxes[other * BOX + VELOCITY_Y] * perSpeed;
      free = Math.min(free, movesUntilContact(boxes, id, other, dx, dy));
    }
    if (way === STRAIGHT && free === horizon) return false;
    const habit = (x * member.wayX + y * member.wayY) * HABIT;
    const lean = (wishX * y - wishY * x) * LEAN;
    penalties[way] = 1 - onward + CONTACT * (1 - free / horizon) - habit - lean;
  }
  return true;
}

/** The direction with the least penalty, which is then struck off, or -1 when none is left. */
export function takeBestWay(penalties: Float64Array): number {
  let best = STRAIGHT;
  for (let way = 0; way < STRAIGHT; way++) if (penalties[way] < penalties[best]) best = way;
  if (penalties[best] === Infinity) return -1;
  penalties[best] = Infinity;
  return best;
}
