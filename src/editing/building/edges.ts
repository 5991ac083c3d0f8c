/** The edges of the grid, which are where walls stand. */
import { checkCell, checkList, checkObject, FieldError } from '../../math/checks.js';
import { checkPoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import { oneOf } from '../../math/rules.js';
import { RAMP_DIRECTIONS } from '../../math/shapes.js';
import type { Point2, RampDirection } from '../../math/shapes.js';
import type { Turn } from '../../math/turn.js';
import { HOLE } from '../../scene/cells/terrain.js';
import { checkPosition } from '../../scene/fields/kinds.js';
import type { Scene } from '../../scene/scene.js';

/** One side of a cell. */
export interface WallPlace extends Point2 {
  side: RampDirection;
  /** The level that its wall stands on. Default the ground's. */
  z?: number;
}

/** Points of the grid, in whole numbers. @inline */
export type Corners = readonly (PointLike | readonly number[])[];

/** By its middle, in grid space. */
export interface Edge extends Point2 {
  /** Even if it runs along x. At 0 its front is toward +y, and the others follow clockwise. */
  turn: Turn;
}

/** The most edges or cells that one call builds on. */
export const MAX_PIECES = 2 ** 16;

const checkSide = oneOf(RAMP_DIRECTIONS);
/** The front of each is toward its cell. */
const SIDES: Record<RampDirection, Edge> = {
  '-y': { x: 0.5, y: 0, turn: 0 },
  '+x': { x: 1, y: 0.5, turn: 1 },
  '+y': { x: 0.5, y: 1, turn: 2 },
  '-x': { x: 0, y: 0.5, turn: 3 },
};

export function edgeOf(scene: Scene, place: WallPlace): Edge {
  checkObject('place', place);
  checkCell(place.x, place.y);
  const { x, y, turn } = SIDES[checkSide('side', place.side)];
  const cell = scene.projection.cellToGrid({ x: place.x, y: place.y });
  return { x: cell.x + x, y: cell.y + y, turn };
}

/** The edges from each point to the next, and if it is `closed`, back to the first. */
export function edgesAlong(points: Corners, closed = false): Edge[] {
  const corners = checkList('points', points, 2, MAX_PIECES).map(checkCorner);
  const edges: Edge[] = [];
  for (let i = 1; i < corners.length + Number(closed); i++) {
    const from = corners[i - 1];
    const to = corners[i % corners.length];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    if (dx !== 0 && dy !== 0) {
      const line = `(${from.x}, ${from.y}) to (${to.x}, ${to.y})`;
      throw new FieldError(`points[${i % corners.length}]`, `${line} runs along neither x nor y`);
    }
    const length = Math.abs(dx + dy);
    if (edges.length + length > MAX_PIECES) {
      throw new FieldError('points', `the line is more than ${MAX_PIECES} cells long`);
    }
    for (let step = 0.5; step < length; step++) {
      const [x, y] = [from.x + step * Math.sign(dx), from.y + step * Math.sign(dy)];
      edges.push({ x, y, turn: dy === 0 ? 0 : 1 });
    }
  }
  return edges;
}

function checkCorner(point: unknown, i: number): Point2 {
  const field = `points[${i}]`;
  const { x, y } = checkPoint(field, point as PointLike);
  checkPosition(field, [x, y]);
  if (Number.isInteger(x) && Number.isInteger(y)) return { x, y };
  throw new FieldError(field, `expected a corner of a cell, in whole numbers, got (${x}, ${y})`);
}

export function endsOf({ x, y, turn }: Edge): [Point2, Point2] {
  const [dx, dy] = turn % 2 === 0 ? [0.5, 0] : [0, 0.5];
  return [
    { x: x - dx, y: y - dy },
    { x: x + dx, y: y + dy },
  ];
}

/** The level of the highest terrain that touches a grid point. */
export function groundAt({ terrain }: Scene, { x, y }: Point2): number {
  let level = 0;
  for (let row = Math.ceil(y) - 1; row <= y; row++) {
    for (let column = Math.ceil(x) - 1; column <= x; column++) {
      const height = terrain.heights.get(column, row);
      if (height !== HOLE) level = Math.max(level, height);
    }
  }
  return level;
}
