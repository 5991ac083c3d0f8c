import type { Projection } from '../math/projection.js';
import type { Edges } from '../math/shapes.js';
import { CHUNK_MASK, indexInChunk } from '../cells/chunk-grid.js';
import type { ChunkGrid } from '../cells/chunk-grid.js';

/** Steps through the filled cells of a grid that an area may show, from back to front. */
export class CellWalk {
  x = 0;
  y = 0;
  value = 0;
  private grid: ChunkGrid | null = null;
  /** Rows are x + y, and columns are x − y. */
  private row = 0;
  private lastRow = 0;
  private firstColumn = 0;
  private lastColumn = 0;
  private lastX = 0;

  /** `reach` is how far a cell's art may extend from the cell's top vertex. */
  start(grid: ChunkGrid, projection: Projection, area: Edges, reach: Edges): void {
    const { minX, minY, maxX, maxY } = grid.extent;
    const { halfWidth, halfHeight } = projection;
    this.grid = grid;
    this.firstColumn = clamp(Math.ceil((area.left - reach.right) / halfWidth));
    this.lastColumn = clamp(Math.floor((area.right - reach.left) / halfWidth));
    this.row = Math.max(minX + minY, clamp(Math.ceil((area.top - reach.bottom) / halfHeight))) - 1;
    this.lastRow = Math.min(maxX + maxY, clamp(Math.floor((area.bottom - reach.top) / halfHeight)));
    this.x = this.lastX = 0;
  }

  next(): boolean {
    const grid = this.grid as ChunkGrid;
    for (;;) {
      for (let x = this.x + 1; x <= this.lastX; x++) {
        const y = this.row - x;
        const chunk = grid.chunkAt(x, y);
        if (chunk === undefined) {
          x += Math.min(CHUNK_MASK - (x & CHUNK_MASK), y & CHUNK_MASK);
          continue;
        }
        const value = chunk.cells[indexInChunk(x, y)];
        if (value === grid.empty) continue;
        this.x = x;
        this.y = y;
        this.value = value;
        return true;
      }
      const row = ++this.row;
      if (row > this.lastRow) return false;
      const { minX, minY, maxX, maxY } = grid.extent;
      this.x = Math.max(minX, row - maxY, (row + this.firstColumn + 1) >> 1) - 1;
      this.lastX = Math.min(maxX, row - minY, (row + this.lastColumn) >> 1);
    }
  }
}

function clamp(line: number): number {
  return Math.min(Math.max(line, -(2 ** 28)), 2 ** 28) | 0;
}
