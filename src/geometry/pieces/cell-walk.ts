import { CHUNK_BITS, CHUNK_MASK, indexInChunk } from '../../scene/cells/chunk-grid.js';
import type { Chunk, ChunkGrid } from '../../scene/cells/chunk-grid.js';
import type { Projection } from '../../math/projection.js';
import type { CellRange, Edges } from '../../math/shapes.js';
import { sortRange } from '../../math/sort-range.js';
import { opposite, turnCells, turnedCellX, turnedCellY } from '../../math/turn.js';

/** More than the chunks along one axis of a scene. */
const SPAN = 2 ** 16;

const ascending = (a: number, b: number): number => a - b;

/**
 * Steps through the filled cells of a grid that an area may show, from back to front. Rows are
 * x + y and columns x − y, both after the turn. Its cost follows the chunks that are there.
 */
export class CellWalk {
  /** The cell, as the grid knows it. */
  x = 0;
  y = 0;
  value = 0;
  private grid: ChunkGrid | null = null;
  private unturn = 0;
  private readonly extent: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  private firstRow = 0;
  private lastRow = 0;
  private firstColumn = 0;
  private lastColumn = 0;
  /** A strip is 32 rows. A chunk lies in two, and has a key for each: by strip, then left to right. */
  private readonly keys: number[] = [];
  private readonly spare: number[] = [];
  private count = 0;
  /** The present strip's keys, and the next of them for the present row. */
  private stripStart = 0;
  private stripEnd = 0;
  private nextKey = 0;
  private row = 0;
  private lastRowOfStrip = 0;
  /** What is left of the row within one chunk. */
  private chunk: Chunk | null = null;
  private nextX = 0;
  private lastX = 0;

  /** `reach` is how far a cell's art may extend from the cell's top vertex. */
  start(grid: ChunkGrid, projection: Projection, area: Edges, reach: Edges, turn = 0): void {
    const { minX, minY, maxX, maxY } = turnCells(turn, grid.extent, this.extent);
    const { halfWidth, halfHeight } = projection;
    this.grid = grid;
    this.unturn = opposite(turn);
    this.count = this.stripEnd = this.nextKey = this.row = this.lastRowOfStrip = 0;
    this.lastX = this.nextX - 1;
    if (grid.count === 0) return;
    this.firstColumn = Math.max(minX - maxY, Math.ceil((area.left - reach.right) / halfWidth));
    this.lastColumn = Math.min(maxX - minY, Math.floor((area.right - reach.left) / halfWidth));
    this.firstRow = Math.max(minX + minY, Math.ceil((area.top - reach.bottom) / halfHeight));
    this.lastRow = Math.min(maxX + maxY, Math.floor((area.bottom - reach.top) / halfHeight));
    if (this.firstColumn > this.lastColumn || this.firstRow > this.lastRow) return;
    this.listChunks(grid, turn);
    sortRange(this.keys, this.spare, this.count, ascending);
  }

  next(): boolean {
    const { unturn } = this;
    const { empty } = this.grid as ChunkGrid;
    do {
      for (let turnedX = this.nextX; turnedX <= this.lastX; turnedX++) {
        const x = turnedCellX(unturn, turnedX, this.row - turnedX);
        const y = turnedCellY(unturn, turnedX, this.row - turnedX);
        const value = (this.chunk as Chunk).cells[indexInChunk(x, y)];
        if (value === empty) continue;
        this.x = x;
        this.y = y;
        this.value = value;
        this.nextX = turnedX + 1;
        return true;
      }
    } while (this.nextStretch());
    return false;
  }

  private listChunks(grid: ChunkGrid, turn: number): void {
    const { extent } = this;
    const minX = Math.max(extent.minX, (this.firstRow + this.firstColumn) >> 1) >> CHUNK_BITS;
    const maxX = Math.min(extent.maxX, (this.lastRow + this.lastColumn) >> 1) >> CHUNK_BITS;
    const minY = Math.max(extent.minY, (this.firstRow - this.lastColumn) >> 1) >> CHUNK_BITS;
    const maxY = Math.min(extent.maxY, (this.lastRow - this.firstColumn) >> 1) >> CHUNK_BITS;
    if ((maxX - minX + 1) * (maxY - minY + 1) <= 64 + 4 * grid.chunks.size) {
      for (let sum = minX + minY; sum <= maxX + maxY; sum++) {
        for (let x = Math.max(minX, sum - maxY); x <= Math.min(maxX, sum - minY); x++) {
          if (this.chunkAt(x, sum - x) !== undefined) this.list(x, sum - x);
        }
      }
      return;
    }
    for (const { x, y } of grid.chunks.values()) {
      this.list(turnedCellX(turn, x, y) >> CHUNK_BITS, turnedCellY(turn, x, y) >> CHUNK_BITS);
    }
  }

  private list(x: number, y: number): void {
    const column = (x - y) << CHUNK_BITS;
    if (column - CHUNK_MASK > this.lastColumn || column + CHUNK_MASK < this.firstColumn) return;
    for (let strip = x + y; strip <= x + y + 1; strip++) {
      if (strip < this.firstRow >> CHUNK_BITS || strip > this.lastRow >> CHUNK_BITS) continue;
      this.keys[this.count++] = strip * SPAN + (x - y + SPAN / 2);
    }
  }

  /** Moves on to the next chunk of the row, else the next row, else the next strip. */
  private nextStretch(): boolean {
    const { keys } = this;
    if (this.nextKey === this.stripEnd) {
      if (this.row < this.lastRowOfStrip) this.row++;
      else if (this.stripEnd < this.count) this.nextStrip();
      else return false;
      this.nextKey = this.stripStart;
    }
    const { row } = this;
    const strip = row >> CHUNK_BITS;
    const column = keys[this.nextKey++] - strip * SPAN - SPAN / 2;
    const x = (strip + column) >> 1;
    const left = x << CHUNK_BITS;
    const top = (x - column) << CHUNK_BITS;
    this.chunk = this.chunkAt(x, x - column) as Chunk;
    this.nextX = Math.max(left, row - top - CHUNK_MASK, (row + this.firstColumn + 1) >> 1);
    this.lastX = Math.min(left + CHUNK_MASK, row - top, (row + this.lastColumn) >> 1);
    return true;
  }

  private nextStrip(): void {
    const { keys } = this;
    const strip = Math.floor(keys[(this.stripStart = this.stripEnd)] / SPAN);
    while (this.stripEnd < this.count && keys[this.stripEnd] < (strip + 1) * SPAN) this.stripEnd++;
    this.row = Math.max(this.firstRow, strip << CHUNK_BITS) | 0;
    this.lastRowOfStrip = Math.min(this.lastRow, (strip << CHUNK_BITS) + CHUNK_MASK) | 0;
  }

  private chunkAt(x: number, y: number): Chunk | undefined {
    const { unturn } = this;
    const gridX = turnedCellX(unturn, x, y) << CHUNK_BITS;
    return (this.grid as ChunkGrid).chunkAt(gridX, turnedCellY(unturn, x, y) << CHUNK_BITS);
  }
}
