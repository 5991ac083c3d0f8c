import type { CellRange } from '../../math/shapes.js';

const INVALID = -Infinity;
/** Past this share of the blocks, painting all is quicker than painting round the rest. */
const MOST_INVALID = 0.6;

/** For each block of a grid, the scene time until which a picture is right there. */
export class Validity {
  private expiries = new Float64Array(0);
  private columns = 0;
  private rows = 0;
  private invalid = 0;
  private isAllInvalid = true;
  /** No valid block expires before this. */
  expires = Infinity;

  /** The share of the blocks that must be painted: 1 if that is most of them. */
  get invalidShare(): number {
    return this.isAllInvalid ? 1 : this.invalid / this.expiries.length;
  }

  resize(columns: number, rows: number): void {
    if (columns * rows !== this.expiries.length) this.expiries = new Float64Array(columns * rows);
    this.columns = columns;
    this.rows = rows;
    this.invalidateAll();
  }

  /** The grid has moved on by so many blocks. */
  shift(across: number, down: number): void {
    const { expiries, columns, rows } = this;
    if (Math.abs(across) >= columns || Math.abs(down) >= rows) this.invalidateAll();
    if (this.isAllInvalid) return;
    const offset = down * columns + across;
    expiries.copyWithin(Math.max(-offset, 0), Math.max(offset, 0));
    for (let y = 0; y < rows; y++) {
      const isNew = y + down < 0 || y + down >= rows;
      const first = isNew || across < 0 ? 0 : columns - across;
      const end = isNew || across >= 0 ? columns : -across;
      expiries.fill(INVALID, y * columns + first, y * columns + end);
    }
    this.recount(INVALID);
  }

  /** Invalidates what has expired by a scene time. */
  expire(time: number): void {
    if (time >= this.expires && !this.isAllInvalid) this.recount(time);
  }

  invalidate({ minX, minY, maxX, maxY }: CellRange): void {
    const { expiries, columns } = this;
    if (this.isAllInvalid) return;
    for (let y = minY; y <= maxY; y++) {
      for (let at = y * columns + minX; at <= y * columns + maxX; at++) {
        if (expiries[at] !== INVALID) this.invalid++;
        expiries[at] = INVALID;
      }
    }
    if (this.invalid > MOST_INVALID * expiries.length) this.invalidateAll();
  }

  invalidateAll(): void {
    this.isAllInvalid = true;
  }

  validateAll(expires = Infinity): void {
    this.expiries.fill(expires);
    this.expires = expires;
    this.invalid = 0;
    this.isAllInvalid = false;
  }

  /** Makes invalid blocks valid, or changes when some that were just made so expire. */
  validate({ minX, minY, maxX, maxY }: CellRange, expires = Infinity): void {
    const { expiries, columns } = this;
    for (let y = minY; y <= maxY; y++) {
      for (let at = y * columns + minX; at <= y * columns + maxX; at++) {
        if (expiries[at] === INVALID) this.invalid--;
        expiries[at] = expires;
      }
    }
    this.expires = Math.min(this.expires, expires);
  }

  /** Has valid blocks expire no later than a time. */
  shorten({ minX, minY, maxX, maxY }: CellRange, expires: number): void {
    const { expiries, columns } = this;
    for (let y = minY; y <= maxY; y++) {
      for (let at = y * columns + minX; at <= y * columns + maxX; at++) {
        if (expiries[at] > expires) expiries[at] = expires;
      }
    }
    this.expires = Math.min(this.expires, expires);
  }

  /**
   * Moves `blocks` on to the next rectangle that is all invalid, and crosses neither the column nor
   * the row at which a picture wraps. It must be made valid before the next call.
   */
  findInvalid(blocks: CellRange, wrapColumn: number, wrapRow: number): boolean {
    const { expiries, columns, rows } = this;
    if (this.invalid === 0) return false;
    let start = blocks.minY * columns + blocks.minX;
    while (expiries[start] !== INVALID) start++;
    const minX = (blocks.minX = start % columns);
    const minY = (blocks.minY = (start - minX) / columns);
    const endX = Math.min(columns, minX < wrapColumn ? wrapColumn : columns);
    const endY = Math.min(rows, minY < wrapRow ? wrapRow : rows);
    let width = 1;
    while (minX + width < endX && expiries[start + width] === INVALID) width++;
    let height = 1;
    while (minY + height < endY && this.isRunInvalid(start + height * columns, width)) height++;
    blocks.maxX = minX + width - 1;
    blocks.maxY = minY + height - 1;
    return true;
  }

  private isRunInvalid(start: number, length: number): boolean {
    for (let at = start; at < start + length; at++) if (this.expiries[at] !== INVALID) return false;
    return true;
  }

  private recount(time: number): void {
    const { expiries } = this;
    let invalid = 0;
    let expires = Infinity;
    for (let at = 0; at < expiries.length; at++) {
      if (expiries[at] <= time) {
        expiries[at] = INVALID;
        invalid++;
      } else if (expiries[at] < expires) expires = expiries[at];
    }
    this.invalid = invalid;
    this.expires = expires;
    if (invalid > MOST_INVALID * expiries.length) this.invalidateAll();
  }
}
