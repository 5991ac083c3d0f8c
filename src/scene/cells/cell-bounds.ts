import { includeCell, noCells } from '../../math/cell-range.js';
import type { Projection } from '../../math/projection.js';
import type { CellRange } from '../../math/shapes.js';
import type { ChunkGrid } from './chunk-grid.js';

/** Visits what a grid holds by cell, which differs from its own coordinates on a staggered map. */
export function forEachCell(
  projection: Projection,
  grid: ChunkGrid,
  visit: (x: number, y: number, value: number) => void,
): void {
  if (projection.stagger === null) return grid.forEach(visit);
  const cell = { x: 0, y: 0 };
  grid.forEach((x, y, value) => {
    cell.x = x;
    cell.y = y;
    projection.gridToCell(cell, cell);
    visit(cell.x, cell.y, value);
  });
}

/** The smallest block of cells that holds everything in the grids. */
export function cellBounds(projection: Projection, grids: readonly ChunkGrid[]): CellRange | null {
  const range = noCells();
  for (const grid of grids) forEachCell(projection, grid, (x, y) => includeCell(range, x, y));
  return range.minX <= range.maxX ? range : null;
}
