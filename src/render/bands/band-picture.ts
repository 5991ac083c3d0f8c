import { NearestFilter, RepeatWrapping, WebGLRenderTarget } from 'three';
import type { WebGLRenderer } from 'three';
import type { CellRange, Edges, Rect } from '../../math/shapes.js';
import { eraseOffscreen } from '../gpu/offscreen.js';
import type { Raster } from '../gpu/raster.js';
import { BLOCK, Blocks, wrap } from './blocks.js';

/** Pans that differ from whole pixels by less than this are whole. */
const PHASE_NOISE = 1e-7;

const emptyRange = (): CellRange => ({ minX: 0, minY: 0, maxX: 0, maxY: 0 });
const [quarter, stale, spoiled] = [emptyRange(), emptyRange(), emptyRange()];
const pixels = { x: 0, y: 0, width: 0, height: 0 };

type Job = (pixels: Rect) => void;

/** What fills a picture's stale rectangles. */
export interface Painter {
  /** The part of the target that is being painted, and where it lies on screen. */
  readonly raster: Raster;
  /** Counts the pieces visited. */
  readonly visited: number;
  /** Whether it replaces all that a rectangle held, which then need not be erased. */
  readonly replaces?: boolean;
  /** Called once `raster` is set. */
  begin(renderer: WebGLRenderer, target: WebGLRenderTarget): void;
  /** Paints a rectangle of the target's pixels. Returns the scene time until which it is good. */
  paint(band: number, pixels: Rect): number;
  flush(): void;
}

/**
 * A band's picture, pixel for pixel as the view shows it. It wraps round at its edges, so a
 * pan by whole pixels paints only the blocks that come into view.
 */
export class BandPicture {
  readonly target = new WebGLRenderTarget(1, 1, {
    depthBuffer: false,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
  });
  /** The view's first pixel, counted from the screen's origin. */
  firstX = 0;
  firstY = 0;
  /** What painting a pixel costs, as a multiple of the usual: 1, 2 or 4. Its blocks are that much smaller. */
  pixelCost = 1;
  /** The side of its blocks, in pixels. */
  block = BLOCK;
  /** The scene time at which a block in view goes stale. */
  expires = Infinity;
  /** Whether nothing has been painted since it was last cleared. */
  isBlank = true;
  /** Each is told of the blocks that are painted. */
  readonly onPaint: ((blocks: CellRange) => void)[] = [];
  painter: Painter;
  private readonly band: number;
  private readonly blocks = new Blocks();
  private readonly inView = emptyRange();
  private scaleX = 0;
  private scaleY = 0;
  private phaseX = 0;
  private phaseY = 0;

  constructor(band: number, painter: Painter) {
    this.band = band;
    this.painter = painter;
  }

  clear(): void {
    this.blocks.clear();
    this.isBlank = true;
    this.expires = -Infinity;
  }

  readonly spoil = (edges: Edges): void => this.spoilBlocks(this.blocksOf(edges));

  /** Announces an area that the next update is to draw over. */
  notePainted(edges: Edges): void {
    for (let i = 0; i < this.onPaint.length; i++) this.onPaint[i](this.blocksOf(edges));
  }

  spoilBlocks(range: CellRange): void {
    this.blocks.spoil(range);
    this.expires = -Infinity;
  }

  /** Paints whatever the view shows that is missing or stale. `over` first draws over each part of it. */
  update(renderer: WebGLRenderer, view: Raster, time: number, over: Job | null = null): void {
    this.fit(view, renderer);
    const { columns, rows } = this.blocks;
    const { inView, block } = this;
    const minX = Math.floor(this.firstX / block);
    const minY = Math.floor(this.firstY / block);
    const maxX = Math.floor((this.firstX + view.viewport.z - 1) / block);
    const maxY = Math.floor((this.firstY + view.viewport.w - 1) / block);
    const sameCorner = minX === inView.minX && minY === inView.minY;
    const isSame = sameCorner && maxX === inView.maxX && maxY === inView.maxY;
    if (isSame && time < this.expires && over === null) return;
    inView.minX = minX;
    inView.minY = minY;
    inView.maxX = maxX;
    inView.maxY = maxY;
    this.expires = Infinity;
    this.blocks.follow(inView, over !== null);
    for (quarter.minY = inView.minY; quarter.minY <= inView.maxY; quarter.minY = quarter.maxY + 1) {
      quarter.maxY = Math.min(inView.maxY, lastBeforeWrap(quarter.minY, rows));
      quarter.minX = inView.minX;
      for (; quarter.minX <= inView.maxX; quarter.minX = quarter.maxX + 1) {
        quarter.maxX = Math.min(inView.maxX, lastBeforeWrap(quarter.minX, columns));
        this.updateQuarter(renderer, time, over);
      }
    }
  }

  release(): void {
    this.target.dispose();
    this.clear();
  }

  /** Moves to a view. Returns false if it is at another scale, or between the pixels it has. */
  fit(view: Raster, renderer: WebGLRenderer): boolean {
    const { left, top, scaleX, scaleY, viewport } = view;
    const block = BLOCK / this.pixelCost;
    const maxSide = renderer.capabilities.maxTextureSize;
    const { blocks } = this;
    const columns = Math.ceil((viewport.z - 1) / block) + 1;
    const rows = Math.ceil((viewport.w - 1) / block) + 1;
    if (Math.max(columns, rows) * block > maxSide) {
      const size = `${viewport.z}×${viewport.w} pixels`;
      throw new Error(
        `an IsoWorld cannot be drawn at ${size}: this GPU's limit is ${maxSide - block} a side`,
      );
    }
    // Views of several sizes may take turns, so a picture that is a little too large is kept.
    const fits = block === this.block && columns <= blocks.columns && rows <= blocks.rows;
    if (!fits || 4 * columns * rows < blocks.columns * blocks.rows) {
      this.block = block;
      blocks.resize(columns, rows);
      this.clear();
      this.target.setSize(columns * block, rows * block);
    }
    this.firstX = Math.floor(left * scaleX + PHASE_NOISE);
    this.firstY = Math.floor(top * scaleY + PHASE_NOISE);
    const phaseX = left * scaleX - this.firstX;
    const phaseY = top * scaleY - this.firstY;
    const drift = Math.abs(phaseX - this.phaseX) + Math.abs(phaseY - this.phaseY);
    if (drift <= PHASE_NOISE && scaleX === this.scaleX && scaleY === this.scaleY) return true;
    this.clear();
    this.scaleX = scaleX;
    this.scaleY = scaleY;
    this.phaseX = phaseX;
    this.phaseY = phaseY;
    return false;
  }

  /** A quarter is a part of the view within which the picture does not wrap. */
  private updateQuarter(renderer: WebGLRenderer, time: number, over: Job | null): void {
    const { block, blocks, painter } = this;
    const staleCount = blocks.countStale(quarter, time);
    this.expires = Math.min(this.expires, blocks.earliest);
    if (staleCount === 0 && over === null) return;
    // Painting all is quicker than painting round a few good blocks.
    const total = (quarter.maxX - quarter.minX + 1) * (quarter.maxY - quarter.minY + 1);
    if (total - staleCount < (total * block) / (2 * BLOCK)) blocks.spoil(quarter);

    const { raster } = painter;
    raster.scaleX = this.scaleX;
    raster.scaleY = this.scaleY;
    raster.left = (quarter.minX * block + this.phaseX) / this.scaleX;
    raster.top = (quarter.minY * block + this.phaseY) / this.scaleY;
    this.locate(quarter);
    raster.viewport.set(pixels.x, pixels.y, pixels.width, pixels.height);
    painter.begin(renderer, this.target);
    over?.(pixels);
    this.isBlank &&= over === null;
    for (stale.minY = quarter.minY; stale.minY <= quarter.maxY; stale.minY++) {
      stale.maxX = quarter.minX - 1;
      while (blocks.nextStale(stale, quarter, time)) this.paintStale(renderer);
    }
    painter.flush();
  }

  private paintStale(renderer: WebGLRenderer): void {
    const { painter } = this;
    const { visited } = painter;
    this.locate(stale);
    if (!painter.replaces) eraseOffscreen(renderer, this.target, pixels);
    const expires = painter.paint(this.band, pixels);
    this.blocks.hold(stale, expires);
    for (let i = 0; i < this.onPaint.length; i++) this.onPaint[i](stale);
    this.expires = Math.min(this.expires, expires);
    this.isBlank &&= painter.visited === visited;
  }

  private blocksOf({ left, top, right, bottom }: Edges): CellRange {
    const { block } = this;
    spoiled.minX = Math.floor((left * this.scaleX - 1) / block);
    spoiled.minY = Math.floor((top * this.scaleY - 1) / block);
    spoiled.maxX = Math.floor((right * this.scaleX) / block);
    spoiled.maxY = Math.floor((bottom * this.scaleY) / block);
    return spoiled;
  }

  /** Sets `pixels` to where a range of blocks lies in the target. */
  private locate({ minX, minY, maxX, maxY }: CellRange): void {
    const { block } = this;
    pixels.x = wrap(minX, this.blocks.columns) * block;
    pixels.y = wrap(minY, this.blocks.rows) * block;
    pixels.width = (maxX - minX + 1) * block;
    pixels.height = (maxY - minY + 1) * block;
  }
}

function lastBeforeWrap(block: number, size: number): number {
  return block - wrap(block, size) + size - 1;
}
