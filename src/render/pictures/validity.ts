import type { CellRange } from '../../math/shapes.js';
import { BlockMask } from './block-mask.js';

/** Past this share of the blocks, painting all is quicker than painting round the rest. */
const MOST_INVALID = 0.6;

/** The blocks of a grid in which a picture is not right, and the scene times until which the others are. */
export class Validity {
  isAllInvalid = true;
  /** No valid block expires before this. */
  expires = Infinity;
  private readonly invalid = new BlockMask();
  /** By block. They mean nothing while none expires. */
  private expiries = new Float64Array(0);
  private columns = 0;
  private rows = 0;

  /** The share of the blocks that must be painted: 1 if that is most of them. */
  get invalidShare(): number {
    const share = this.isAllInvalid ? 1 : this.invalid.count() / (this.columns * this.rows);
    return share > MOST_INVALID ? 1 : share;
  }

  resize(columns: number, rows: number): void {
    this.columns = columns;
    this.rows = rows;
    this.invalidateAll();
  }

  /** The grid has moved on by so many blocks. */
  shift(across: number, down: number): void {
    const { columns, rows } = this;
    if (Math.abs(across) >= columns || Math.abs(down) >= rows) this.invalidateAll();
    if (this.isAllInvalid) return;
    this.invalid.shift(across, down);
    const offset = down * columns + across;
    if (this.expires < Infinity)
      this.expiries.copyWithin(Math.max(-offset, 0), Math.max(offset, 0));
  }

  /** Invalidates what has expired by a scene time. */
  expire(time: number): void {
    const { expiries, columns, rows } = this;
    if (time < this.expires || this.isAllInvalid) return;
    let expires = Infinity;
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        const own = expiries[y * columns + x];
        if (own <= time) this.invalid.add(x, y, x, y);
        else if (own < expires) expires = own;
      }
    }
    this.expires = expires;
  }

  invalidate({ minX, minY, maxX, maxY }: CellRange): void {
    if (!this.isAllInvalid) this.invalid.add(minX, minY, maxX, maxY);
  }

  invalidateAll(): void {
    this.isAllInvalid = true;
  }

  validateAll(expires = Infinity): void {
    this.invalid.reset(this.columns, this.rows);
    this.isAllInvalid = false;
    this.expires = Infinity;
    if (expires < Infinity) this.startExpiries(expires);
  }

  /** Has valid blocks expire no later than a time. */
  shorten({ minX, minY, maxX, maxY }: CellRange, expires: number): void {
    if (expires === Infinity) return;
    if (this.expires === Infinity) this.startExpiries(Infinity);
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
   * the row at which a picture wraps, and makes that valid. Returns false if there is none.
   */
  takeInvalid(blocks: CellRange, wrapColumn: number, wrapRow: number): boolean {
    const { invalid, expiries, columns, rows } = this;
    if (!invalid.findRun(blocks)) return false;
    const { minX, minY } = blocks;
    if (minX < wrapColumn && blocks.maxX >= wrapColumn) blocks.maxX = wrapColumn - 1;
    const endY = minY < wrapRow && wrapRow < rows ? wrapRow : rows;
    while (blocks.maxY + 1 < endY && invalid.hasAll(minX, blocks.maxX, blocks.maxY + 1))
      blocks.maxY++;
    invalid.delete(blocks);
    for (let y = minY; this.expires < Infinity && y <= blocks.maxY; y++)
      expiries.fill(Infinity, y * columns + minX, y * columns + blocks.maxX + 1);
    return true;
  }

  private startExpiries(expires: number): void {
    const length = this.columns * this.rows;
    if (length !== this.expiries.length) this.expiries = new Float64Array(length);
    this.expiries.fill(expires);
    this.expires = expires;
  }
}
