/**
 * Jump point search, on sets of easy steps. Of the equal ways across even ground it takes only the
 * one whose leading steps come first, so a straight run has nothing to queue until it passes a corner.
 * The leading steps are the diagonal ones, or with four neighbours those along x.
 */
import { STRAIGHT } from './links.js';

const bit = (direction: number): number => 1 << direction;
/** The diagonal after a straight direction, and the one before it. */
const after = (direction: number): number => bit(4 + direction);
const before = (direction: number): number => bit(4 + ((direction + 3) & 3));

export function isLeading(direction: number, directions: number): boolean {
  return directions === STRAIGHT ? (direction & 1) === 0 : direction >= 4;
}

/** The easy steps that are worth taking after a leading one. */
export function onwardFrom(direction: number): number {
  if (direction < 4) return STRAIGHT & ~bit(direction ^ 2);
  return bit(direction) | bit(direction - 4) | bit((direction - 3) & 3);
}

/**
 * The easy steps to the side that are worth taking after a straight one. They are those that the
 * node before, with these `links`, has no diagonal step to make needless.
 */
export function forcedTurns(direction: number, links: number): number {
  const left = links & after(direction) ? 0 : bit((direction + 1) & 3) | after(direction);
  const right = links & before(direction) ? 0 : bit((direction + 3) & 3) | before(direction);
  return left | right;
}
