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
  const range = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const grid of grids) {
    forEachCell(projection, grid, (x, y) => {
      if (x < range.minX) range.minX = x;
      if (x > range.maxX) range.maxX = x;
      if (y < range.minY) range.minY = y;
      if (y > range.maxY) range.maxY = y;
    });
  }
  return range.minX <= range.maxX ? range : null;
}
