import { FieldError } from '../../math/checks.js';
import type { CellRange } from '../../math/shapes.js';

/** A cell that has no colour of its own. Every other transparent colour is kept as 0. */
export const UNSET = 0xffffff00;
/** The most cells along one side. The GPU holds them as one texture. */
export const MAX_FOG_SIDE = 4096;
/** Changes are noted by blocks of this side. */
const BLOCK = 8;

/** A rectangle of colours, as 0xRRGGBBAA, that grows to hold the cells that are set. */
export class FogCells {
  /** Its first cell and its size. When they change, so does the identity of `colors`. */
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  colors = new Uint32Array(0);
  /** Holds every cell that was ever set. */
  readonly extent: CellRange = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  /** Rises with every change. */
  revision = 0;
  /** The revision at which each block last changed. */
  private changedAt = new Float64Array(0);
  private readonly block: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

  get(x: number, y: number): number {
    const column = x - this.x;
    const row = y - this.y;
    const inside = column >= 0 && column < this.width && row >= 0 && row < this.height;
    return inside ? this.colors[row * this.width + column] : UNSET;
  }

  /** The cell must be covered. */
  set(x: number, y: number, rgba: number): void {
    const column = x - this.x;
    const row = y - this.y;
    this.colors[row * this.width + column] = rgba;
    const block = Math.floor(row / BLOCK) * (this.width / BLOCK) + Math.floor(column / BLOCK);
    this.changedAt[block] = ++this.revision;
  }

  /** Visits the cells that have a colour of their own, row by row. */
  forEach(visit: (x: number, y: number, rgba: number) => void): void {
    const { minX, minY, maxX, maxY } = this.extent;
    for (let y = minY; y <= maxY; y++) {
      for (let x = minX; x <= maxX; x++) {
        const rgba = this.get(x, y);
        if (rgba !== UNSET) visit(x, y, rgba);
      }
    }
  }

  /** Makes room for a block of cells, or throws and changes nothing. */
  cover(range: CellRange): void {
    const { extent } = this;
    const minX = Math.min(extent.minX, range.minX);
    const minY = Math.min(extent.minY, range.minY);
    const maxX = Math.max(extent.maxX, range.maxX);
    const maxY = Math.max(extent.maxY, range.maxY);
    if (maxX - minX >= MAX_FOG_SIDE || maxY - minY >= MAX_FOG_SIDE) {
      const size = `${maxX - minX + 1}×${maxY - minY + 1}`;
      throw new FieldError(
        'fog',
        `it would span ${size} cells; the limit is ${MAX_FOG_SIDE} a side`,
      );
    }
    const { x, y, width, height } = this;
    if (minX < x || minY < y || maxX >= x + width || maxY >= y + height) {
      this.grow(padded(minX, maxX), padded(minY, maxY));
    }
    extent.minX = minX;
    extent.minY = minY;
    extent.maxX = maxX;
    extent.maxY = maxY;
  }

  /** Visits blocks that hold every cell which was set after a revision, unless it grew since. */
  visitChanged(since: number, visit: (block: CellRange) => void): void {
    const { changedAt, block } = this;
    const columns = this.width / BLOCK;
    for (let i = 0; since < this.revision && i < changedAt.length; i++) {
      if (changedAt[i] <= since) continue;
      block.minX = this.x + (i % columns) * BLOCK;
      block.minY = this.y + Math.floor(i / columns) * BLOCK;
      block.maxX = block.minX + BLOCK - 1;
      block.maxY = block.minY + BLOCK - 1;
      visit(block);
    }
  }

  private grow([x, width]: number[], [y, height]: number[]): void {
    const colors = new Uint32Array(width * height).fill(UNSET);
    const { minX, minY, maxX, maxY } = this.extent;
    for (let row = minY; row <= maxY; row++) {
      const from = (row - this.y) * this.width - this.x;
      colors.set(this.colors.subarray(from + minX, from + maxX + 1), (row - y) * width + minX - x);
    }
    const changedAt = new Float64Array(colors.length / BLOCK ** 2);
    Object.assign(this, { x, y, width, height, colors, changedAt });
  }
}

/** The start and length of a span with room on both sides, so that growing cell by cell is cheap. */
function padded(min: number, max: number): number[] {
  const needed = max - min + 1;
  const length = Math.min(MAX_FOG_SIDE, BLOCK * Math.ceil((1.5 * needed + BLOCK) / BLOCK));
  return [min - Math.floor((length - needed) / 2), length];
}
