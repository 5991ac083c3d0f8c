import { includeCell, noCells } from '../../math/cell-range.js';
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
  /** How many of its cells hold something. */
  count: number;
  /** The grid's revision at its last change. */
  revision: number;
}

/** Where a grid cell lies in its chunk's `cells`. */
export function indexInChunk(x: number, y: number): number {
  return ((y & CHUNK_MASK) << CHUNK_BITS) | (x & CHUNK_MASK);
}

/** The same for all the cells of a chunk. */
export function chunkKey(x: number, y: number): number {
  return (((y >> CHUNK_BITS) & 0x7fff) << 15) | ((x >> CHUNK_BITS) & 0x7fff);
}

/** A number for each grid cell, stored in chunks so that empty and emptied regions cost nothing. */
export class ChunkGrid {
  readonly chunks = new Map<number, Chunk>();
  /** Holds every cell that is set, and perhaps more. */
  readonly extent: CellRange = noCells();
  /** The value of a cell that holds nothing. */
  readonly empty: number;
  /** How many cells hold something. */
  count = 0;
  /** Rises with every change. */
  revision = 0;
  private readonly Cells: new (length: number) => Cells;
  private lastKey = -1;
  private lastChunk: Chunk | undefined = undefined;
  /** The cells of the last chunk to be emptied, so that a cursor's trail allocates none. */
  private spare: Cells | null = null;
  /** How many chunks have gone since `extent` was measured. */
  private dropped = 0;

  constructor(cells: new (length: number) => Cells, empty = 0) {
    this.Cells = cells;
    this.empty = empty;
  }

  chunkAt(x: number, y: number): Chunk | undefined {
    const key = chunkKey(x, y);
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
    return this.fill(x, y, 1, value);
  }

  /** Sets some cells along x, within one chunk. Returns whether any changed. */
  fill(x: number, y: number, length: number, value: number): boolean {
    const { empty, extent } = this;
    const found = this.chunkAt(x, y);
    if (found === undefined && value === empty) return false;
    const chunk = found ?? this.addChunk(x, y);
    const { cells } = chunk;
    const first = indexInChunk(x, y);
    let [changed, wereEmpty] = [0, 0];
    for (let at = first; at < first + length; at++) {
      const before = cells[at];
      if (before === value) continue;
      cells[at] = value;
      changed++;
      if (before === empty) wereEmpty++;
    }
    if (changed === 0) return false;
    chunk.revision = ++this.revision;
    const gain = value === empty ? -changed : wereEmpty;
    this.count += gain;
    chunk.count += gain;
    if (chunk.count === 0) this.dropChunk(chunk);
    if (gain > 0) {
      includeCell(extent, x, y);
      includeCell(extent, x + length - 1, y);
    }
    return true;
  }

  /** For a chunk's row, a bit for each cell that differs from the one before it. */
  seamsInRow(x: number, y: number): number {
    const cells = this.chunkAt(x, y)?.cells;
    if (cells === undefined) return 0;
    const first = indexInChunk(0, y);
    let seams = 0;
    for (let i = 1; i < CHUNK_SIDE; i++) {
      if (cells[first + i] !== cells[first + i - 1]) seams |= 1 << i;
    }
    return seams;
  }

  /** Visits the cells that hold something, in no stated order. */
  forEach(visit: (x: number, y: number, value: number) => void): void {
    for (const chunk of this.chunks.values()) this.forEachIn(chunk, visit);
  }

  forEachIn(chunk: Chunk, visit: (x: number, y: number, value: number) => void): void {
    const { x, y, cells } = chunk;
    for (let i = 0; i < cells.length && chunk.count > 0; i++) {
      if (cells[i] !== this.empty) visit(x + (i & CHUNK_MASK), y + (i >> CHUNK_BITS), cells[i]);
    }
  }

  private addChunk(x: number, y: number): Chunk {
    if (this.chunks.size === MOST_CHUNKS) {
      throw new FieldError('cell', `cells may lie in at most ${MOST_CHUNKS} blocks of 32 × 32`);
    }
    const cells = this.spare ?? new this.Cells(CHUNK_SIDE * CHUNK_SIDE);
    if (this.spare === null && this.empty !== 0) cells.fill(this.empty);
    this.spare = null;
    this.lastChunk = { x: x & ~CHUNK_MASK, y: y & ~CHUNK_MASK, cells, count: 0, revision: 0 };
    this.chunks.set(this.lastKey, this.lastChunk);
    return this.lastChunk;
  }

  private dropChunk({ cells }: Chunk): void {
    this.chunks.delete(this.lastKey);
    this.lastChunk = undefined;
    this.spare = cells;
    // Measuring looks at every chunk, so among many it waits until a share has gone.
    if (64 * ++this.dropped >= this.chunks.size) this.shrinkExtent();
  }

  private shrinkExtent(): void {
    const { extent } = this;
    const held = noCells();
    for (const { x, y } of this.chunks.values()) {
      includeCell(held, x, y);
      includeCell(held, x + CHUNK_MASK, y + CHUNK_MASK);
    }
    const { minX, minY, maxX, maxY } = held;
    extent.minX = Math.max(extent.minX, minX);
    extent.minY = Math.max(extent.minY, minY);
    extent.maxX = Math.min(extent.maxX, maxX);
    extent.maxY = Math.min(extent.maxY, maxY);
    this.dropped = 0;
  }
}
