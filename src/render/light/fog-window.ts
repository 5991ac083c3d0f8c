import { DataTexture } from 'three';
import type { CellRange, Point2 } from '../../math/shapes.js';
import { CHUNK_MASK, CHUNK_SIDE, indexInChunk } from '../../scene/cells/chunk-grid.js';
import type { Chunk, ChunkGrid } from '../../scene/cells/chunk-grid.js';
import { MAX_FOG_SIDE, UNSET } from '../../scene/light/fog-cells.js';

/** Changes are told by blocks of this side. */
const BLOCK = 8;
/** A fog of up to so many cells is held whole, however few of them are set. */
const SMALL_AREA = 1024 * 1024;
const SLACK = 2 * CHUNK_SIDE;

const wanted: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
const block: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

/** A rectangle of a fog's cells as a texture: all of them, or of a far-flung fog those near the view. */
export class FogWindow {
  /** Its first cell and its size, in whole chunks. */
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  texture: DataTexture | null = null;
  private colors = new Uint32Array(0);
  private cells: ChunkGrid | null = null;
  private revision = 0;
  /** For each chunk, its revision when it was copied, or 0 if it was not there. */
  private copied = new Float64Array(0);
  private firstRow = 0;
  private lastRow = 0;

  /** `onChange` is lent each block of cells that has changed. */
  constructor(
    private readonly maxSide = MAX_FOG_SIDE,
    private readonly onChange?: (block: CellRange) => void,
  ) {}

  /** It holds at least the cells within `reach` of a middle one. Returns whether the texture is to be sent. */
  follow(cells: ChunkGrid, middle: Point2, reach: number): boolean {
    const { texture } = this;
    this.firstRow = Infinity;
    this.lastRow = -Infinity;
    if (cells !== this.cells) this.copied.fill(-1);
    if (cells !== this.cells || cells.revision !== this.revision) this.copy(cells);
    this.cells = cells;
    this.revision = cells.revision;
    this.findWanted(cells, middle, reach);
    if (!this.suitsWanted()) {
      this.moveToWanted();
      this.copy(cells);
    }
    if (this.texture === null) return false;
    if (this.texture === texture) {
      if (this.firstRow > this.lastRow) return false;
      for (let row = this.firstRow; row <= this.lastRow; row++) {
        texture.addUpdateRange(4 * row * this.width, 4 * this.width);
      }
    }
    return (this.texture.needsUpdate = true);
  }

  dispose(): void {
    this.texture?.dispose();
  }

  private findWanted({ extent, chunks }: ChunkGrid, { x, y }: Point2, reach: number): void {
    const width = extent.maxX - extent.minX + 1;
    const height = extent.maxY - extent.minY + 1;
    const longest = this.maxSide - 4 * SLACK;
    const isDense = width * height <= Math.max(SMALL_AREA, 4 * chunks.size * CHUNK_SIDE ** 2);
    const isWhole = isDense && Math.max(width, height) <= longest;
    const half = isWhole ? Infinity : Math.ceil(Math.min(reach, longest / 2));
    wanted.minX = Math.max(extent.minX, x - half);
    wanted.minY = Math.max(extent.minY, y - half);
    wanted.maxX = Math.min(extent.maxX, x + half);
    wanted.maxY = Math.min(extent.maxY, y + half);
  }

  /** Whether it holds what is wanted, and not far more. */
  private suitsWanted(): boolean {
    const { x, y, width, height } = this;
    const { minX, minY, maxX, maxY } = wanted;
    if (minX > maxX || minY > maxY) return width === 0;
    if (minX < x || minY < y || maxX >= x + width || maxY >= y + height) return false;
    return width * height <= 2 * (maxX - minX + 3 * SLACK) * (maxY - minY + 3 * SLACK);
  }

  /** The cells that it still covers keep their colours, and so are not told as changed. */
  private moveToWanted(): void {
    const isEmpty = wanted.minX > wanted.maxX || wanted.minY > wanted.maxY;
    const x = (wanted.minX - SLACK) & ~CHUNK_MASK;
    const y = (wanted.minY - SLACK) & ~CHUNK_MASK;
    const width = isEmpty ? 0 : ((wanted.maxX + SLACK) | CHUNK_MASK) - x + 1;
    const height = isEmpty ? 0 : ((wanted.maxY + SLACK) | CHUNK_MASK) - y + 1;
    const colors = new Uint32Array(width * height).fill(UNSET);
    const left = Math.max(x, this.x);
    const right = Math.min(x + width, this.x + this.width);
    const bottom = Math.min(y + height, this.y + this.height);
    for (let row = Math.max(y, this.y); row < bottom && left < right; row++) {
      const from = (row - this.y) * this.width - this.x;
      colors.set(this.colors.subarray(from + left, from + right), (row - y) * width + left - x);
    }
    this.dispose();
    const texture = isEmpty ? null : new DataTexture(new Uint8Array(colors.buffer), width, height);
    const copied = new Float64Array(colors.length / CHUNK_SIDE ** 2);
    Object.assign(this, { x, y, width, height, colors, copied, texture });
  }

  private copy(cells: ChunkGrid): void {
    for (let row = 0, i = 0; row < this.height; row += CHUNK_SIDE) {
      for (let column = 0; column < this.width; column += CHUNK_SIDE, i++) {
        const chunk = cells.chunkAt(this.x + column, this.y + row);
        if (this.copied[i] === (chunk?.revision ?? 0)) continue;
        this.copied[i] = chunk?.revision ?? 0;
        for (let down = 0; down < CHUNK_SIDE; down += BLOCK) {
          for (let across = 0; across < CHUNK_SIDE; across += BLOCK) {
            this.copyBlock(chunk, column + across, row + down);
          }
        }
      }
    }
  }

  private copyBlock(chunk: Chunk | undefined, left: number, top: number): void {
    const { colors, width } = this;
    let differs = false;
    for (let row = top; row < top + BLOCK; row++) {
      for (let column = left; column < left + BLOCK; column++) {
        const rgba = chunk ? chunk.cells[indexInChunk(column, row)] : UNSET;
        differs ||= colors[row * width + column] !== rgba;
        colors[row * width + column] = rgba;
      }
    }
    if (!differs) return;
    this.firstRow = Math.min(this.firstRow, top);
    this.lastRow = Math.max(this.lastRow, top + BLOCK - 1);
    block.minX = this.x + left;
    block.minY = this.y + top;
    block.maxX = block.minX + BLOCK - 1;
    block.maxY = block.minY + BLOCK - 1;
    this.onChange?.(block);
  }
}
