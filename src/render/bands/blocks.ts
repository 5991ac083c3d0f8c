import type { CellRange } from '../../math/shapes.js';

/** The side of a block, in pixels. */
export const BLOCK = 32;

const [COLUMN, ROW, EXPIRES, FIELDS] = [0, 1, 2, 3];

export function wrap(value: number, size: number): number {
  return value - Math.floor(value / size) * size;
}

/** Which block of an endless picture each slot of a wrapping one holds, and until when. */
export class Blocks {
  columns = 0;
  rows = 0;
  private slots = new Float64Array(0);

  resize(columns: number, rows: number): void {
    this.columns = columns;
    this.rows = rows;
    this.slots = new Float64Array(columns * rows * FIELDS);
    this.clear();
  }

  clear(): void {
    this.slots.fill(-Infinity);
  }

  /** The scene time until which a block is good. */
  expiryOf(column: number, row: number): number {
    const { slots } = this;
    const at = this.offsetOf(column, row);
    const held = slots[at + COLUMN] === column && slots[at + ROW] === row;
    return held ? slots[at + EXPIRES] : -Infinity;
  }

  hold({ minX, minY, maxX, maxY }: CellRange, expires: number): void {
    for (let row = minY; row <= maxY; row++) {
      for (let column = minX; column <= maxX; column++) {
        const at = this.offsetOf(column, row);
        this.slots[at + COLUMN] = column;
        this.slots[at + ROW] = row;
        this.slots[at + EXPIRES] = expires;
      }
    }
  }

  /** Gives up the blocks of a range that are held, in view or not. */
  spoil({ minX, minY, maxX, maxY }: CellRange): void {
    const { slots } = this;
    const lastRow = Math.min(maxY, minY + this.rows - 1);
    const lastColumn = Math.min(maxX, minX + this.columns - 1);
    for (let row = minY; row <= lastRow; row++) {
      for (let column = minX; column <= lastColumn; column++) {
        const at = this.offsetOf(column, row);
        const across = slots[at + COLUMN] >= minX && slots[at + COLUMN] <= maxX;
        if (across && slots[at + ROW] >= minY && slots[at + ROW] <= maxY) {
          slots[at + EXPIRES] = -Infinity;
        }
      }
    }
  }

  keepOnly({ minX, minY, maxX, maxY }: CellRange): void {
    const { slots } = this;
    for (let at = 0; at < slots.length; at += FIELDS) {
      const across = slots[at + COLUMN] >= minX && slots[at + COLUMN] <= maxX;
      if (!across || slots[at + ROW] < minY || slots[at + ROW] > maxY)
        slots[at + EXPIRES] = -Infinity;
    }
  }

  /** Grows `stale` from its first block to a rectangle within `limit` that has no good block. */
  growStale(stale: CellRange, limit: CellRange, time: number): void {
    while (stale.maxX < limit.maxX && this.expiryOf(stale.maxX + 1, stale.minY) <= time) {
      stale.maxX++;
    }
    for (; stale.maxY < limit.maxY; stale.maxY++) {
      for (let column = stale.minX; column <= stale.maxX; column++) {
        if (this.expiryOf(column, stale.maxY + 1) > time) return;
      }
    }
  }

  private offsetOf(column: number, row: number): number {
    return (wrap(row, this.rows) * this.columns + wrap(column, this.columns)) * FIELDS;
  }
}
