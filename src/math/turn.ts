import { oneOf } from './rules.js';
import type { Check } from './rules.js';
import type { CellRange, Footprint, Point2, RampDirection } from './shapes.js';

/** Clockwise quarter turns of the view. Turn 1 takes the grid point (x, y) to (−y, x). */
export type Turn = 0 | 1 | 2 | 3;

export const checkTurn: Check<Turn> = oneOf([0, 1, 2, 3]);

/** The turn that undoes one. */
export function opposite(turn: number): Turn {
  return (-turn & 3) as Turn;
}

export function turnedX(turn: number, x: number, y: number): number {
  return turn === 0 ? x : turn === 1 ? 0 - y : turn === 2 ? 0 - x : y;
}

export function turnedY(turn: number, x: number, y: number): number {
  return turn === 0 ? y : turn === 1 ? x : turn === 2 ? 0 - y : 0 - x;
}

/** A cell is named by its least corner, which is another corner after a turn. */
export function turnedCellX(turn: number, x: number, y: number): number {
  return turn === 0 ? x : turn === 1 ? ~y : turn === 2 ? ~x : y;
}

export function turnedCellY(turn: number, x: number, y: number): number {
  return turn === 0 ? y : turn === 1 ? x : turn === 2 ? ~y : ~x;
}

/** Turns a footprint, or a box, in place. */
export function turnFootprint<T extends Footprint>(turn: number, footprint: T): T {
  for (let i = 0; i < turn; i++) {
    const { x0, x1 } = footprint;
    footprint.x0 = 0 - footprint.y1;
    footprint.x1 = 0 - footprint.y0;
    footprint.y0 = x0;
    footprint.y1 = x1;
  }
  return footprint;
}

export function turnCells(turn: number, cells: CellRange, target: CellRange): CellRange {
  const { minX, minY, maxX, maxY } = cells;
  const flipsX = turn === 1 || turn === 2;
  const flipsY = turn >= 2;
  target.minX = flipsX ? turnedCellX(turn, maxX, maxY) : turnedCellX(turn, minX, minY);
  target.maxX = flipsX ? turnedCellX(turn, minX, minY) : turnedCellX(turn, maxX, maxY);
  target.minY = flipsY ? turnedCellY(turn, maxX, maxY) : turnedCellY(turn, minX, minY);
  target.maxY = flipsY ? turnedCellY(turn, minX, minY) : turnedCellY(turn, maxX, maxY);
  return target;
}

const CLOCKWISE: readonly RampDirection[] = ['+x', '+y', '-x', '-y'];

export function turnedSide(turn: number, side: RampDirection): RampDirection {
  return CLOCKWISE[(CLOCKWISE.indexOf(side) + turn) & 3];
}

/** Turns a point in place. */
export function turnPoint<T extends Point2>(turn: number, point: T): T {
  const { x, y } = point;
  point.x = turnedX(turn, x, y);
  point.y = turnedY(turn, x, y);
  return point;
}

/**
 * The side that a ramp rises toward once its art is flipped. On the ground a flip across the
 * screen swaps x and y, and a flip down it swaps and negates them.
 */
export function mirrorRamp(ramp: RampDirection, flipX: boolean, flipY: boolean): RampDirection {
  const isPositive = (ramp[0] === '+') !== flipY;
  const isAlongX = (ramp[1] === 'x') === (flipX === flipY);
  return `${isPositive ? '+' : '-'}${isAlongX ? 'x' : 'y'}`;
}
