import type { Projection } from '../math/projection.js';
import type { Point2 } from '../math/shapes.js';
import { turnedCellX, turnedCellY } from '../math/turn.js';

/** The cell that an unturned view draws where a turned one draws `cell`. */
export function turnedCell(projection: Projection, turn: number, cell: Point2): Point2 {
  const { x, y } = projection.cellToGrid(cell);
  return projection.gridToCell({ x: turnedCellX(turn, x, y), y: turnedCellY(turn, x, y) });
}
