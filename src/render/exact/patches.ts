import type { Edges } from '../../math/shapes.js';
import type { Raster } from '../gpu/raster.js';
import { wrap } from '../pictures/picture.js';
import type { Actor } from './actor.js';
import { Patch } from './patch-solver.js';
import type { PixelGrid } from './pixel-block.js';

/** A patch's side, in pixels. */
export const SIDE = 128;
/** A pan this close to whole pixels is one by whole pixels. */
const NOISE = 1e-6;

/** The patches that cover the view. One keeps its cuts until something in it changes. */
export class Patches {
  readonly grid: PixelGrid = { left: 0, top: 0, scaleX: 0, scaleY: 0, sampling: null };
  /** They wrap round, so a pan replaces only those that leave the view. */
  readonly items: Patch[] = [];
  private columns = 0;
  private rows = 0;
  private firstColumn = 0;
  private firstRow = 0;

  /** Lays the patches over a raster. Returns whether any has come to lie somewhere else. */
  follow({ left, top, scaleX, scaleY, width, height }: Raster): boolean {
    const { grid, items } = this;
    const columns = Math.ceil(width / SIDE) + 1;
    const rows = Math.ceil(height / SIDE) + 1;
    const isSameScale = scaleX === grid.scaleX && scaleY === grid.scaleY;
    const isAligned = isWhole((left - grid.left) * scaleX) && isWhole((top - grid.top) * scaleY);
    let hasMoved = !isSameScale || !isAligned || columns !== this.columns || rows !== this.rows;
    if (hasMoved) {
      grid.left = left;
      grid.top = top;
      grid.scaleX = scaleX;
      grid.scaleY = scaleY;
      this.columns = columns;
      this.rows = rows;
      while (items.length < columns * rows) items.push(new Patch());
      items.length = columns * rows;
      this.invalidateAll();
    }
    this.firstColumn = Math.floor(Math.round((left - grid.left) * scaleX) / SIDE);
    this.firstRow = Math.floor(Math.round((top - grid.top) * scaleY) / SIDE);
    for (let row = this.firstRow; row < this.firstRow + rows; row++) {
      for (let column = this.firstColumn; column < this.firstColumn + columns; column++) {
        const patch = this.at(column, row);
        if (patch.column !== column || patch.row !== row) patch.isStale = hasMoved = true;
        patch.column = column;
        patch.row = row;
        patch.actors.count = 0;
      }
    }
    return hasMoved;
  }

  invalidateAll(): void {
    for (let i = 0; i < this.items.length; i++) this.items[i].isStale = true;
  }

  invalidate(edges: Edges): void {
    this.visit(edges, null);
  }

  /** Gives an actor to each stale patch that it touches. */
  deal(actor: Actor): void {
    this.visit(actor.edges, actor);
  }

  private visit({ left, top, right, bottom }: Edges, actor: Actor | null): void {
    const { grid, firstColumn, firstRow } = this;
    const first = Math.max(firstColumn, Math.floor(((left - grid.left) * grid.scaleX) / SIDE));
    const end = Math.min(firstColumn + this.columns, ((right - grid.left) * grid.scaleX) / SIDE);
    const endRow = Math.min(firstRow + this.rows, ((bottom - grid.top) * grid.scaleY) / SIDE);
    let row = Math.max(firstRow, Math.floor(((top - grid.top) * grid.scaleY) / SIDE));
    for (; row < endRow; row++) {
      for (let column = first; column < end; column++) {
        const patch = this.at(column, row);
        if (actor === null) patch.isStale = true;
        else if (patch.isStale) patch.actors.items[patch.actors.count++] = actor;
      }
    }
  }

  private at(column: number, row: number): Patch {
    return this.items[wrap(row, this.rows) * this.columns + wrap(column, this.columns)];
  }
}

function isWhole(pixels: number): boolean {
  return Math.abs(pixels - Math.round(pixels)) < NOISE;
}
