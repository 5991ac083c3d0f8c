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
