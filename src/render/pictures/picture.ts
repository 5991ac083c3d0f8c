import { NearestFilter, RepeatWrapping, Vector4, WebGLRenderTarget } from 'three';
import type { RenderTargetOptions } from 'three';
import { EVERYWHERE } from '../../math/shapes.js';
import type { CellRange, Edges } from '../../math/shapes.js';
import type { Device } from '../gpu/device.js';
import type { QuadRenderer } from '../gpu/quad-renderer.js';
import type { BlockGrid } from './block-grid.js';
import { BlockRegions } from './block-regions.js';
import { Validity } from './validity.js';

const blocks: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

/** A target for a picture. It takes no memory until it is drawn to. */
export function createTarget(options: RenderTargetOptions): WebGLRenderTarget {
  const filters = { minFilter: NearestFilter, magFilter: NearestFilter };
  const wraps = { wrapS: RepeatWrapping, wrapT: RepeatWrapping };
  return new WebGLRenderTarget(1, 1, { ...filters, ...wraps, ...options });
}

/**
 * Keeps track of something that was drawn for a grid's pixels, in one or more targets. It wraps round at
 * its edges, so a pan leaves invalid only the blocks that come into view.
 */
export class Picture {
  readonly validity = new Validity();
  /** What the last `plan` found to paint, unless that is everything. */
  readonly regions: BlockRegions;
  isWhole = true;
  /** Where the grid's first pixel lies in its targets, and their size. */
  readonly scroll = new Vector4(0, 0, 1, 1);
  private readonly device: Device;
  private readonly grid: BlockGrid;
  /** The grid as it last was. */
  private generation = -1;
  private firstColumn = 0;
  private firstRow = 0;
  /** Whether its targets lack changes that it no longer counts as invalid. */
  private isBehind = false;

  constructor(device: Device, grid: BlockGrid) {
    this.device = device;
    this.grid = grid;
    this.regions = new BlockRegions(device, grid);
  }

  /** To be called when the grid has followed the view, before anything is invalidated. */
  followGrid(): void {
    const { generation, columns, rows, firstColumn, firstRow, side } = this.grid;
    const { scroll } = this;
    const across = firstColumn - this.firstColumn;
    const down = firstRow - this.firstRow;
    if (generation !== this.generation) this.validity.resize(columns, rows);
    else if (across !== 0 || down !== 0) this.validity.shift(across, down);
    this.generation = generation;
    this.firstColumn = firstColumn;
    this.firstRow = firstRow;
    scroll.x = wrap(scroll.x + across * side, scroll.z);
    scroll.y = wrap(scroll.y + down * side, scroll.w);
  }

  /** Takes a screen area. */
  invalidate(edges: Edges): void {
    const { validity } = this;
    if (edges === EVERYWHERE) validity.invalidateAll();
    if (!validity.isAllInvalid && this.grid.blocksOf(edges, blocks)) validity.invalidate(blocks);
  }

  /** Invalidates what another picture has just planned to paint. */
  invalidateWith({ isWhole, regions }: Picture): void {
    if (isWhole) return this.validity.invalidateAll();
    for (let i = 0; i < regions.count; i++) this.validity.invalidate(regions.blocksOf(i, blocks));
  }

  /**
   * Leaves it unpainted in this frame, so that the next to use it must paint everything. If it is to
   * `keepCounting`, that frame still knows how much changed since the one before.
   */
  skip(keepCounting: boolean): void {
    if (keepCounting) this.validity.validateAll();
    else this.validity.invalidateAll();
    this.isBehind = true;
  }

  /** Lists what must be painted, which from now on counts as valid. Returns whether there is any. */
  plan(): boolean {
    const { validity, regions, scroll } = this;
    const { side } = this.grid;
    this.isWhole = this.isBehind || validity.invalidShare === 1;
    this.isBehind = false;
    regions.clear();
    if (this.isWhole) {
      validity.validateAll();
      this.fitGrid();
      return true;
    }
    const wrapColumn = ((scroll.z - scroll.x) / side) | 0;
    const wrapRow = ((scroll.w - scroll.y) / side) | 0;
    blocks.minY = 0;
    while (validity.takeInvalid(blocks, wrapColumn, wrapRow)) regions.add(blocks);
    return regions.count > 0;
  }

  /** Has what is drawn next go to the planned parts of one of its targets. */
  paintOn(quads: QuadRenderer, target: WebGLRenderTarget): void {
    target.setSize(this.scroll.z, this.scroll.w);
    quads.toTarget(target, this.grid.pixels, this.scroll, this.isWhole ? null : this.regions);
  }

  private fitGrid(): void {
    const { scroll } = this;
    const { raster, shown, side } = this.grid;
    const { width, height } = raster;
    const limit = this.device.renderer.capabilities.maxTextureSize;
    if (Math.max(width, height) > limit) {
      this.validity.invalidateAll();
      const size = `${shown.right - shown.left}×${shown.bottom - shown.top} pixels`;
      throw new Error(
        `an IsoWorld cannot be drawn at ${size}: this GPU's limit is ${limit - side} a side`,
      );
    }
    // Views of several sizes may take turns, so targets that are a little too large are kept.
    const holdsGrid = width <= scroll.z && height <= scroll.w;
    const isSnug = scroll.z * scroll.w <= 4 * width * height;
    if (holdsGrid && isSnug && scroll.z % side === 0 && scroll.w % side === 0)
      scroll.x = scroll.y = 0;
    else scroll.set(0, 0, width, height);
  }
}

export function wrap(value: number, size: number): number {
  return value - Math.floor(value / size) * size;
}
