import {
  checkChoice,
  checkFinite,
  checkInteger,
  checkNumber,
  unexpected,
} from '../../math/checks.js';
import { xOf, yOf } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import type { Projection } from '../../math/projection.js';
import type { Point2 } from '../../math/shapes.js';
import { opposite, turnedX, turnedY } from '../../math/turn.js';
import type { Turn } from '../../math/turn.js';

/** A compass direction on the screen. With no turn, `se` is grid +x, and `sw` is grid +y. */
export type Facing = 'se' | 's' | 'sw' | 'w' | 'nw' | 'n' | 'ne' | 'e';

/** Where a speed is the same in every direction. Along the grid's axes the two agree. */
export type SpeedBasis = 'ground' | 'screen';

export const FACINGS: readonly Facing[] = ['se', 's', 'sw', 'w', 'nw', 'n', 'ne', 'e'];
export const SPEED_BASES: readonly SpeedBasis[] = ['ground', 'screen'];
/** Cells a second. */
export const MAX_SPEED = 1000;

/** tan 22.5°: the border between a straight direction and a diagonal one. */
const EIGHTH = Math.SQRT2 - 1;
/** Within this share of a diagonal, a sprite with four facings need not turn. */
const DIAGONAL_SLACK = 1e-6;

const move: Point2 = { x: 0, y: 0 };

export function checkFacings(field: string, value: unknown): 4 | 8 {
  if (value === 4 || value === 8) return value;
  throw unexpected(field, '4 or 8', value);
}

/**
 * The facing nearest to a move of (dx, dy) on the grid. With 4 ways these are the grid's axes.
 * `current` is kept when there is no move, or when it is as near as any other.
 */
export function facingOf(dx: number, dy: number, ways: 4 | 8 = 8, current: Facing = 'se'): Facing {
  move.x = checkFinite('dx', dx);
  move.y = checkFinite('dy', dy);
  return facingAlong(move, checkFacings('ways', ways), current);
}

/** As `facingOf`, for a move that needs no checks. */
export function facingAlong({ x: dx, y: dy }: Point2, ways: 4 | 8, current: Facing): Facing {
  const acrossX = Math.abs(dx);
  const acrossY = Math.abs(dy);
  if (acrossX === 0 && acrossY === 0) return current;
  const alongX = dx > 0 ? 'se' : 'nw';
  const alongY = dy > 0 ? 'sw' : 'ne';
  const ratio = Math.min(acrossX, acrossY) / Math.max(acrossX, acrossY);
  if (ways === 8 && ratio > EIGHTH) return dx > 0 ? (dy > 0 ? 's' : 'e') : dy > 0 ? 'w' : 'n';
  if (ratio > 1 - DIAGONAL_SLACK) return current === alongY ? alongY : alongX;
  return acrossX > acrossY ? alongX : alongY;
}

/** A facing after some quarter turns. */
export function turnedFacing(turn: number, facing: Facing): Facing {
  return FACINGS[(FACINGS.indexOf(facing) + 2 * turn) & 7];
}

/** The length of a move on the grid, in the cells that a speed is given in. */
export function lengthOf(
  projection: Projection,
  dx: number,
  dy: number,
  on: SpeedBasis,
  turn = 0,
): number {
  // Not Math.hypot, whose last digit differs between engines.
  if (on === 'ground') return Math.sqrt(dx * dx + dy * dy);
  const { halfWidth, halfHeight } = projection;
  const x = turnedX(turn, dx, dy);
  const y = turnedY(turn, dx, dy);
  const across = projection.screenX(x, y);
  const down = projection.screenY(x, y, 0);
  const edge = halfWidth * halfWidth + halfHeight * halfHeight;
  return Math.sqrt((across * across + down * down) / edge);
}

/**
 * The grid velocity for a direction on the screen, as keys or a stick give it: x to the right and
 * y down, each from −1 to 1. The screen's diagonals go along the grid's axes. `turn` is the view's.
 */
export function gridVelocity(
  projection: Projection,
  direction: PointLike,
  speed: number,
  on: SpeedBasis = 'ground',
  target: Point2 = { x: 0, y: 0 },
  turn: Turn = 0,
): Point2 {
  const x = checkNumber('direction.x', xOf(direction));
  const y = checkNumber('direction.y', yOf(direction));
  checkNumber('speed', speed, 0, MAX_SPEED);
  if (on !== 'ground' && on !== 'screen') checkChoice('on', on, SPEED_BASES);
  const tilt = Math.min(1, Math.sqrt(x * x + y * y));
  const scale = tilt === 0 ? 0 : (tilt * speed) / lengthOf(projection, y + x, y - x, on);
  const back = opposite(checkInteger('turn', turn, 0, 3));
  target.x = turnedX(back, y + x, y - x) * scale + 0;
  target.y = turnedY(back, y + x, y - x) * scale + 0;
  return target;
}
