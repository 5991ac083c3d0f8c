import type { CellRange } from '../../math/shapes.js';

/** The side of a block, in pixels. Where pixels are dear, it is smaller by that factor. */
export const BLOCK = 32;

export function wrap(value: number, size: number): number {
  return value - Math.floor(value / size) * size;
}

/**
 * The scene time until which each block of a wrapping picture is good. The picture is a window on an
 * endless one. A range that is searched must lie in the window, and not where it wraps.
 */
export class Blocks {
  columns = 0;
  rows = 0;
  /** The earliest time among the good blocks that `countStale` last met. */
  earliest = Infinity;
  private expiries = new Float64Array(0);
  private firstColumn = 0;
  private firstRow = 0;

  resize(columns: number, rows: number): void {
    this.columns = columns;
    this.rows = rows;
    this.expiries = new Float64Array(columns * rows);
    this.clear();
  }

  clear(): void {
    this.expiries.fill(-Infinity);
  }

  /** Moves the window no further than it must to hold a range. With `only`, it keeps nothing else. */
  follow({ minX, minY, maxX, maxY }: CellRange, only: boolean): void {
    const { columns, rows } = this;
    const x = Math.min(Math.max(this.firstColumn, maxX + 1 - columns), minX);
    const y = Math.min(Math.max(this.firstRow, maxY + 1 - rows), minY);
    this.set(-Infinity, -Infinity, (only ? minX : x) - 1, Infinity);
    this.set(only ? maxX + 1 : x + columns, -Infinity, Infinity, Infinity);
    this.set(-Infinity, -Infinity, Infinity, (only ? minY : y) - 1);
    this.set(-Infinity, only ? maxY + 1 : y + rows, Infinity, Infinity);
    this.firstColumn = x;
    this.firstRow = y;
  }

  hold({ minX, minY, maxX, maxY }: CellRange, expires: number): void {
    this.set(minX, minY, maxX, maxY, expires);
  }

  spoil(range: CellRange): void {
    this.hold(range, -Infinity);
  }

  countStale({ minX, minY, maxX, maxY }: CellRange, time: number): number {
    const { expiries } = this;
    let count = 0;
    let earliest = Infinity;
    for (let row = minY; row <= maxY; row++) {
      for (let at = this.offsetOf(minX, row), last = at + maxX - minX; at <= last; at++) {
        if (expiries[at] <= time) count++;
        else if (expiries[at] < earliest) earliest = expiries[at];
      }
    }
    this.earliest = earliest;
    return count;
  }

  /** Moves `stale` along its first row to the next rectangle within `limit` that has no good block. */
  nextStale(stale: CellRange, limit: CellRange, time: number): boolean {
    const { expiries } = this;
    const start = this.offsetOf(limit.minX, stale.minY) - limit.minX;
    let column = stale.maxX + 1;
    while (column <= limit.maxX && expiries[start + column] > time) column++;
    stale.minX = column;
    while (column <= limit.maxX && expiries[start + column] <= time) column++;
    if (column === stale.minX) return false;
    stale.maxX = column - 1;
    stale.maxY = stale.minY;
    for (let at = start + this.columns; stale.maxY < limit.maxY; at += this.columns, stale.maxY++) {
      for (let x = stale.minX; x < column; x++) if (expiries[at + x] > time) return true;
    }
    return true;
  }

  private set(minX: number, minY: number, maxX: number, maxY: number, expires = -Infinity): void {
    const { expiries, columns, firstColumn, firstRow } = this;
    const left = Math.max(minX, firstColumn);
    const count = Math.min(maxX + 1, firstColumn + columns) - left;
    const lastRow = Math.min(maxY, firstRow + this.rows - 1);
    for (let row = Math.max(minY, firstRow); row <= lastRow && count > 0; row++) {
      const start = this.offsetOf(0, row);
      for (let i = 0, x = wrap(left, columns) | 0; i < count; i++) {
        expiries[start + x] = expires;
        if (++x === columns) x = 0;
      }
    }
  }

  private offsetOf(column: number, row: number): number {
    return (wrap(row, this.rows) * this.columns + wrap(column, this.columns)) | 0;
  }
}
