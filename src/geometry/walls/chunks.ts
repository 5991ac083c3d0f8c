import type { CellRange, Footprint } from '../../math/shapes.js';

/** Walls are kept in squares of 8 × 8 cells. Each also has those within a cell of it. */
export const CHUNK_BITS = 3;
export const CHUNK_SIDE = 1 << CHUNK_BITS;
/** More than the columns of chunks within the scene's limits. */
const ROW = 2 ** 24;

const range: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

export function keyOfChunk(column: number, row: number): number {
  return row * ROW + column;
}

/** The chunks within so many cells of a footprint. They last until the next call. */
export function chunksOf({ x0, y0, x1, y1 }: Footprint, margin = 1): CellRange {
  range.minX = Math.floor((x0 - margin) / CHUNK_SIDE);
  range.minY = Math.floor((y0 - margin) / CHUNK_SIDE);
  range.maxX = Math.floor((x1 + margin) / CHUNK_SIDE);
  range.maxY = Math.floor((y1 + margin) / CHUNK_SIDE);
  return range;
}

export function countChunks({ minX, minY, maxX, maxY }: CellRange): number {
  return (maxX - minX + 1) * (maxY - minY + 1);
}

export function forEachChunk(
  { minX, minY, maxX, maxY }: CellRange,
  visit: (key: number) => void,
): void {
  for (let row = minY; row <= maxY; row++) {
    for (let column = minX; column <= maxX; column++) visit(keyOfChunk(column, row));
  }
}
