import { opposite, turnedCellX, turnedCellY } from '../../../math/turn.js';
import type { ChunkGrid } from '../../../scene/cells/chunk-grid.js';
import type { Drawable } from '../drawable.js';
import type { Sheet } from '../slopes/sheet.js';
import type { Visit } from '../visit.js';

/** Makes a cell the one that `visit.column` stands for. */
export function aimColumn({ column, viewpoint }: Visit, gridX: number, gridY: number): void {
  column.x = turnedCellX(viewpoint.turn, gridX, gridY);
  column.y = turnedCellY(viewpoint.turn, gridX, gridY);
  column.gridX = gridX;
  column.gridY = gridY;
}

/** Starts a piece whose box is the column, from level `base` up. */
export function describeColumn({ box, piece, column }: Visit, base: number): void {
  box.x0 = column.x;
  box.y0 = column.y;
  box.x1 = column.x + 1;
  box.y1 = column.y + 1;
  box.z0 = base;
  box.z1 = column.height;
  piece.reset(box);
  piece.feetZ = 0;
  piece.gridX = column.gridX;
  piece.gridY = column.gridY;
}

/** What a grid holds for a cell of the turned grid. */
export function valueAt({ viewpoint }: Visit, grid: ChunkGrid, x: number, y: number): number {
  const back = opposite(viewpoint.turn);
  return grid.get(turnedCellX(back, x, y), turnedCellY(back, x, y));
}

export function isGround({ terrain }: Drawable, x: number, y: number, height: number): boolean {
  if (height !== 0 || isSheer(terrain.colors.get(x, y))) return false;
  return !terrain.isSloped || terrain.ramps.get(x, y) + terrain.slopes.grid.get(x, y) === 0;
}

export function isSheer(color: number): boolean {
  return color !== 0 && (color & 255) < 255;
}

/** Light needs no art of an opaque column, whose boxes cast all of its shadow. */
export function needsOnlyBoxes(visit: Visit, color: number): boolean {
  return visit.isForLight && !isSheer(color);
}

export function shownHeight(visit: Visit, x: number, y: number): number {
  const { scene, cuts, box: footprint } = visit;
  const height = valueAt(visit, scene.terrain.heights, x, y);
  if (!cuts.isOn || height <= 0) return height;
  footprint.x0 = x;
  footprint.y0 = y;
  footprint.x1 = x + 1;
  footprint.y1 = y + 1;
  return Math.min(height, Math.max(0, cuts.levelOver(footprint)));
}

/** How high a cell hides its neighbour; below 0, not at all. Water hides water, so a lake shows no inner walls. */
export function coverOf(visit: Visit, x: number, y: number, fromSheer: boolean): number {
  const { terrain } = visit.scene;
  if (terrain.hasSheer && !fromSheer && isSheer(valueAt(visit, terrain.colors, x, y))) return -1;
  return shownHeight(visit, x, y);
}

/** Reads the top of a cell of the turned grid, as the cut-away leaves it. */
export function readSheet(visit: Visit, x: number, y: number, target: Sheet = visit.sheet): Sheet {
  return target.read(visit.scene, visit.viewpoint.turn, x, y, shownHeight(visit, x, y));
}

/** Whether a cell that shares an edge with the column slopes. */
export function isBesideSlope(visit: Visit): boolean {
  const { ramps, slopes } = visit.scene.terrain;
  const { x, y } = visit.column;
  for (let side = 0; side < 4; side++) {
    const besideX = side & 1 ? x : x + side - 1;
    const besideY = side & 1 ? y + side - 2 : y;
    if (valueAt(visit, slopes.grid, besideX, besideY)) return true;
    if (ramps.count > 0 && valueAt(visit, ramps, besideX, besideY)) return true;
  }
  return false;
}
