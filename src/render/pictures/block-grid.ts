import { emptyEdges } from '../../math/shapes.js';
import type { CellRange, Edges } from '../../math/shapes.js';
import { Raster } from '../gpu/raster.js';

/** The side of a block in a view that a canvas may have. A picture is less than two of them wider than its view. */
export const LARGE_BLOCK = 32;
/** Pans that differ from whole pixels by less than this are whole. */
const PHASE_NOISE = 1e-7;

/**
 * The square blocks of pixels that a view touches. They keep their places on the screen while it pans
 * by whole pixels, so that a picture can keep what it holds in them.
 */
export class BlockGrid {
  /** All the blocks. Everything is drawn in its pixels. */
  readonly raster = new Raster();
  /** Those pixels, and the part of them that the view shows. */
  readonly pixels = emptyEdges();
  readonly shown = emptyEdges();
  /** Of a block, in pixels. */
  side = 0;
  columns = 0;
  rows = 0;
  /** The first block, counted from the screen's origin. */
  firstColumn = 0;
  firstRow = 0;
  /** It rises when the pixels are other ones: at another scale, between the old ones, or in other blocks. */
  generation = 0;
  private phaseX = 0;
  private phaseY = 0;
  /** In blocks: an art pixel each way, and a pixel of the raster. */
  private acrossPerPixel = 0;
  private downPerPixel = 0;
  private margin = 0;

  /** With several `samples` along the side of a canvas's pixel, blocks are as large on that as without. */
  follow({ left, top, scaleX, scaleY, width, height }: Raster, samples = 1): void {
    const { raster } = this;
    const side = samples * sideFor(Math.max(width, height) / samples);
    const columns = Math.ceil((width - 1) / side) + 1;
    const rows = Math.ceil((height - 1) / side) + 1;
    const x = Math.floor(left * scaleX + PHASE_NOISE);
    const y = Math.floor(top * scaleY + PHASE_NOISE);
    const phaseX = left * scaleX - x;
    const phaseY = top * scaleY - y;
    const drift = Math.abs(phaseX - this.phaseX) + Math.abs(phaseY - this.phaseY);
    const isSameScale = scaleX === raster.scaleX && scaleY === raster.scaleY;
    const isSameSize = side === this.side && columns === this.columns && rows === this.rows;
    if (drift > PHASE_NOISE || !isSameScale || !isSameSize) {
      this.generation++;
      this.phaseX = phaseX;
      this.phaseY = phaseY;
    }
    this.side = side;
    this.columns = columns;
    this.rows = rows;
    this.acrossPerPixel = scaleX / side;
    this.downPerPixel = scaleY / side;
    this.margin = 1 / side;
    this.firstColumn = Math.floor(x / side);
    this.firstRow = Math.floor(y / side);

    raster.scaleX = scaleX;
    raster.scaleY = scaleY;
    raster.left = (this.firstColumn * side + this.phaseX) / scaleX;
    raster.top = (this.firstRow * side + this.phaseY) / scaleY;
    raster.width = columns * side;
    raster.height = rows * side;
    setPixels(this.pixels, 0, 0, raster.width, raster.height);
    setPixels(this.shown, x - this.firstColumn * side, y - this.firstRow * side, width, height);
  }

  /** The blocks in which some screen edges may hold a pixel. Returns false if there are none. */
  blocksOf({ left, top, right, bottom }: Edges, blocks: CellRange): boolean {
    const { raster, acrossPerPixel, downPerPixel, margin, columns, rows } = this;
    const minX = (left - raster.left) * acrossPerPixel - margin;
    const minY = (top - raster.top) * downPerPixel - margin;
    const maxX = (right - raster.left) * acrossPerPixel;
    const maxY = (bottom - raster.top) * downPerPixel;
    if (!(maxX >= 0 && maxY >= 0 && minX < columns && minY < rows)) return false;
    if (!(minX <= maxX && minY <= maxY)) return false;
    blocks.minX = minX > 0 ? minX | 0 : 0;
    blocks.minY = minY > 0 ? minY | 0 : 0;
    blocks.maxX = maxX < columns ? maxX | 0 : columns - 1;
    blocks.maxY = maxY < rows ? maxY | 0 : rows - 1;
    return true;
  }
}

/** Small blocks save pixels, and many cost the main thread. A region names them in bytes, so there are at most 256 each way. */
function sideFor(pixels: number): number {
  if (pixels <= 1536) return LARGE_BLOCK / 4;
  if (pixels <= 2048) return LARGE_BLOCK / 2;
  return pixels <= 255 * LARGE_BLOCK ? LARGE_BLOCK : 4 * LARGE_BLOCK;
}

function setPixels(pixels: Edges, x: number, y: number, width: number, height: number): void {
  pixels.left = x;
  pixels.top = y;
  pixels.right = x + width;
  pixels.bottom = y + height;
}
