/**
 * The low byte of a node's links has a bit for each easy step: one that stays on its storey, on
 * ground of one level and cost. A diagonal step is easy only if both ways round it are.
 */
export const STRAIGHT = 0xf;
export const EASY = 0xff;
/** It has other steps too, from it or to it, which are listed with their costs. */
export const HARD = 0x100;
/** There is a floor in the cells around to which no easy step leads. */
export const MIXED = 0x200;
/** Its straight steps have been worked out; */
export const HAS_STRAIGHT = 0x400;
/** all of them have. */
export const LINKED = 0x800;

/** The diagonals that lie between two of some straight directions. */
export function diagonalsBetween(links: number): number {
  const straight = links & STRAIGHT;
  return (straight & ((straight >> 1) | (straight << 3))) << 4;
}

/**
 * Whether a cheapest path may have to turn on a node: it has a hard step, or a corner cuts off one of
 * its diagonals. Between two such _subgoals_, a path takes its steps in any order.
 */
export function isSubgoal(links: number): boolean {
  return ((links & HARD) | (diagonalsBetween(links) & ~links)) !== 0;
}
