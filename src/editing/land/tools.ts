import {
  checkCell,
  checkCellRange,
  checkFunction,
  checkLimit,
  checkNumber,
} from '../../math/checks.js';
import { checkObject, FieldError, LIMITS } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import { checkPoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import type { CellRange, Point2 } from '../../math/shapes.js';
import { checkHeight } from '../../scene/fields/kinds.js';
import { checkScene } from '../../scene/checks.js';
import type { Scene } from '../../scene/scene.js';
import { CORNERS } from './corners.js';
import { Earthwork } from './earthwork.js';

export interface ReshapeOptions {
  /** The most levels that an edge of a cell may rise. Default 1. */
  maxSlope?: number;
  /** Whether a cell must stay as it is, as one under a building must. */
  isFixed?: (cell: Point2) => boolean;
}

/** One cell, a block of cells, or a list of them. @inline */
export type Cells = PointLike | CellRange | readonly PointLike[];

const MAX_CELLS = 2 ** 18;

/**
 * Raises the ground at the grid point nearest to `corner`, or lowers it if `levels` is negative. The
 * ground around follows. Returns the cells that changed, or `null` if a fixed one would have to.
 */
export function raiseCorner(
  scene: Scene,
  corner: PointLike,
  levels: number,
  options: ReshapeOptions = {},
): Point2[] | null {
  const work = begin(scene, options);
  const { x, y } = checkPoint('corner', corner);
  const raise = raiserBy(levels);
  checkCell(Math.round(x), Math.round(y));
  CORNERS.forEach(([dx, dy], i) => work.pin(Math.round(x) - dx, Math.round(y) - dy, i, raise));
  return work.finish(options.isFixed);
}

/** The same for every corner of some cells, which keep their shape. */
export function raiseCells(
  scene: Scene,
  cells: Cells,
  levels: number,
  options: ReshapeOptions = {},
): Point2[] | null {
  return moveCells(scene, cells, raiserBy(levels), options);
}

/** Makes some cells level at a height. The ground around follows, as it does for `raiseCorner`. */
export function levelCells(
  scene: Scene,
  cells: Cells,
  height: number,
  options: ReshapeOptions = {},
): Point2[] | null {
  checkHeight('height', height);
  return moveCells(scene, cells, () => height, options);
}

function begin(scene: Scene, options: ReshapeOptions): Earthwork {
  checkScene(scene);
  checkKeys(options, ['maxSlope', 'isFixed']);
  checkFunction('isFixed', options.isFixed);
  return new Earthwork(scene, checkLimit('maxSlope', options.maxSlope ?? 1));
}

function raiserBy(levels: number): (before: number) => number {
  checkNumber('levels', levels, -LIMITS.height, LIMITS.height);
  return (before) => before + levels;
}

function moveCells(
  scene: Scene,
  cells: Cells,
  levelOf: (before: number) => number,
  options: ReshapeOptions,
): Point2[] | null {
  const work = begin(scene, options);
  for (const cell of listOf(cells)) {
    checkCell(cell.x, cell.y);
    const { x, y } = scene.projection.cellToGrid(cell);
    for (let corner = 0; corner < 4; corner++) work.pin(x, y, corner, levelOf);
  }
  return work.finish(options.isFixed);
}

function listOf(cells: Cells): Point2[] {
  if (Array.isArray(cells) && typeof cells[0] !== 'number') {
    checkCount(cells.length);
    return cells.map((cell, i) => checkPoint(`cells[${i}]`, cell));
  }
  if (Array.isArray(cells) || !('minX' in checkObject('cells', cells))) {
    return [checkPoint('cells', cells)];
  }
  const range = cells as CellRange;
  checkCellRange(range);
  const width = Math.max(0, range.maxX - range.minX + 1);
  const length = checkCount(width * Math.max(0, range.maxY - range.minY + 1));
  return Array.from({ length }, (_, i) => ({
    x: range.minX + (i % width),
    y: range.minY + Math.floor(i / width),
  }));
}

function checkCount(count: number): number {
  if (count <= MAX_CELLS) return count;
  throw new FieldError('cells', `expected at most ${MAX_CELLS} cells at once, got ${count}`);
}
