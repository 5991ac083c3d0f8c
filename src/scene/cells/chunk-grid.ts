import { FieldError } from '../../math/checks.js';
import type { CellRange } from '../../math/shapes.js';

export const CHUNK_BITS = 5;
export const CHUNK_SIDE = 1 << CHUNK_BITS;
export const CHUNK_MASK = CHUNK_SIDE - 1;
/** Room for the largest table of a file. Without a limit, a short list of far-apart cells takes gigabytes. */
const MOST_CHUNKS = 80_000;

type Cells = Uint8Array | Uint32Array | Float64Array;

export interface Chunk {
  /** The grid coordinates of its first cell. */
  readonly x: number;
  readonly y: number;
  readonly cells: Cells;
}

/** Where a grid cell lies in its chunk's `cells`. */
export function indexInChunk(x: number, y: number): number {
  return ((y & CHUNK_MASK) << CHUNK_BITS) | (x & CHUNK_MASK);
}

/** A number for each grid cell, stored in chunks so that empty regions cost nothing. */
export class ChunkGrid {
  readonly chunks = new Map<number, Chunk>();
  /** Holds every cell that was ever set. It never shrinks. */
  readonly extent: CellRange = { minX: 2 ** 29, minY: 2 ** 29, maxX: -(2 ** 29), maxY: -(2 ** 29) };
  /** The value of a cell that holds nothing. */
  readonly empty: number;
  /** How many cells hold something. */
  count = 0;
  private readonly Cells: new (length: number) => Cells;
  private lastKey = -1;
  private lastChunk: Chunk | undefined = undefined;

  constructor(cells: new (length: number) => Cells, empty = 0) {
    this.Cells = cells;
    this.empty = empty;
  }

  chunkAt(x: number, y: number): Chunk | undefined {
    const key = (((y >> CHUNK_BITS) & 0x7fff) << 15) | ((x >> CHUNK_BITS) & 0x7fff);
    if (key !== this.lastKey) {
      this.lastKey = key;
      this.lastChunk = this.chunks.get(key);
    }
    return this.lastChunk;
  }

  get(x: number, y: number): number {
    const { minX, minY, maxX, maxY } = this.extent;
    if (!(x >= minX && x <= maxX && y >= minY && y <= maxY)) return this.empty;
    const chunk = this.chunkAt(x, y);
    return chunk === undefined ? this.empty : chunk.cells[indexInChunk(x, y)];
  }

  /** Returns whether the value changed. */
  set(x: number, y: number, value: number): boolean {
    const chunk = this.chunkAt(x, y);
    const at = indexInChunk(x, y);
    const before = chunk === undefined ? this.empty : chunk.cells[at];
    if (before === value) return false;
    (chunk ?? this.addChunk(x, y)).cells[at] = value;
    if (value === this.empty) this.count--;
    if (before === this.empty) {
      this.count++;
      const { extent } = this;
      if (x < extent.minX) extent.minX = x;
      if (x > extent.maxX) extent.maxX = x;
      if (y < extent.minY) extent.minY = y;
      if (y > extent.maxY) extent.maxY = y;
    }
    return true;
  }

  /** Visits the cells that hold something, in no stated order. */
  forEach(visit: (x: number, y: number, value: number) => void): void {
    for (const chunk of this.chunks.values()) this.forEachIn(chunk, visit);
  }

  forEachIn(chunk: Chunk, visit: (x: number, y: number, value: number) => void): void {
    const { x, y, cells } = chunk;
    for (let i = 0; i < cells.length; i++) {
      if (cells[i] !== this.empty) visit(x + (i & CHUNK_MASK), y + (i >> CHUNK_BITS), cells[i]);
    }
  }

  private addChunk(x: number, y: number): Chunk {
    if (this.chunks.size === MOST_CHUNKS) {
      throw new FieldError('cell', `cells may lie in at most ${MOST_CHUNKS} blocks of 32 × 32`);
    }
    const cells = new this.Cells(CHUNK_SIDE * CHUNK_SIDE);
    if (this.empty !== 0) cells.fill(this.empty);
    this.lastChunk = { x: x & ~CHUNK_MASK, y: y & ~CHUNK_MASK, cells };
    this.chunks.set(this.lastKey, this.lastChunk);
    return this.lastChunk;
  }
}
