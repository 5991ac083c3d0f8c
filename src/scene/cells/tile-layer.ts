import { DRAWN, SLOPE, SOLID } from '../changes/change-log.js';
import { checkCell, checkCellRange } from '../../math/checks.js';
import { checkSpelling } from '../../math/keys.js';
import type { Box, CellRange } from '../../math/shapes.js';
import type { EntityPart } from '../art/shape-fields.js';
import { cellBounds } from './cell-bounds.js';
import type { CellHost } from './cell-host.js';
import { ChunkGrid } from './chunk-grid.js';
import { Layer } from './layer.js';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_ID_MASK } from './tiles.js';
import type { TileFlips, TileRef, TileSettings } from './tiles.js';

const FLIP_KEYS = ['flipX', 'flipY', 'flipDiagonal'];

/** What one cell of a layer holds. */
export interface PlacedTile extends Required<TileFlips> {
  layer: TileLayer;
  id: number;
  data: unknown;
}

/** A grid of tiles. It has no fixed size, and empty regions cost nothing. */
export class TileLayer extends Layer {
  /** @internal Tile ids with flip bits, by the grid coordinates where they are painted. */
  readonly cells = new ChunkGrid(Uint32Array);
  /** @internal Every tile that was ever used. */
  readonly usedTiles = new Set<number>();
  /** @internal */
  hasDiagonalFlips = false;

  /** @internal */
  constructor(scene: CellHost) {
    super(scene, 'tiles');
  }

  /** The smallest block that holds every tile. */
  bounds(): CellRange | null {
    return cellBounds(this.scene.projection, [this.cells]);
  }

  getTile(x: number, y: number): PlacedTile | null {
    const value = this.valueAt(x, y);
    if (value === 0) return null;
    const id = value & TILE_ID_MASK;
    return {
      layer: this,
      id,
      flipX: (value & FLIP_X) !== 0,
      flipY: (value & FLIP_Y) !== 0,
      flipDiagonal: (value & FLIP_DIAGONAL) !== 0,
      data: this.scene.tiles.get(id)?.data,
    };
  }

  /** Paints a cell. `null` clears it. */
  setTile(x: number, y: number, tile: TileRef | null, flips?: TileFlips): void {
    checkCell(x, y);
    if (flips) checkSpelling(flips, FLIP_KEYS);
    let value = this.scene.tiles.idOf(tile, this.transient);
    if (flips?.flipX) value += FLIP_X;
    if (flips?.flipY) value += FLIP_Y;
    if (flips?.flipDiagonal) value += FLIP_DIAGONAL;
    this.setValue(x, y, value);
  }

  /** Paints a block of cells with one tile, or with what a function returns for each. */
  fill(range: CellRange, tile: TileRef | null | ((x: number, y: number) => TileRef | null)): void {
    checkCellRange(range);
    const { tiles } = this.scene;
    for (let y = range.minY; y <= range.maxY; y++) {
      for (let x = range.minX; x <= range.maxX; x++) {
        const id = tiles.idOf(typeof tile === 'function' ? tile(x, y) : tile, this.transient);
        this.paint(x, y, id, id);
      }
    }
  }

  /** @internal A cell's tile id and flip bits. */
  valueAt(x: number, y: number): number {
    checkCell(x, y);
    const { projection } = this.scene;
    return this.cells.get(projection.gridX(x, y), projection.gridY(x, y));
  }

  /** @internal Paints a cell with a tile id and flip bits. */
  setValue(x: number, y: number, value: number): void {
    checkCell(x, y);
    this.paint(x, y, this.scene.tiles.idOf(value & TILE_ID_MASK), value);
  }

  private paint(x: number, y: number, id: number, value: number): void {
    const { projection, tiles, changes } = this.scene;
    const gridX = projection.gridX(x, y);
    const gridY = projection.gridY(x, y);
    changes.willChange(this, x, y);
    if (!this.cells.set(gridX, gridY, id === 0 ? 0 : value >>> 0)) return;
    if (id !== 0) this.usedTiles.add(id);
    if (value & FLIP_DIAGONAL) this.hasDiagonalFlips = true;
    if (this.index < 0) return;
    const what = DRAWN | SOLID | (tiles.hasRamps ? SLOPE : 0);
    changes.add(what, this, gridX + this.shiftX, gridY + this.shiftY);
  }

  /**
   * @internal The box of a tile painted on a grid cell, or of one of its parts. `height` counts where
   * neither the tile nor the layer gives one. Tiles outside the actor band are flat.
   */
  boxOf(
    gridX: number,
    gridY: number,
    tile: TileSettings,
    height: number,
    target: Box,
    part?: EntityPart,
  ): Box {
    const { band, elevation, tileHeight } = this.settings;
    const size = part ? part.size : tile.size;
    const boxOffset = part ? part.offset : tile.boxOffset;
    const x = gridX + this.shiftX + 0.5 + boxOffset[0];
    const y = gridY + this.shiftY + 0.5 + boxOffset[1];
    const halfWidth = size === null ? 0.5 : size[0] / 2;
    const halfLength = size === null ? 0.5 : size[1] / 2;
    target.x0 = x - halfWidth;
    target.x1 = x + halfWidth;
    target.y0 = y - halfLength;
    target.y1 = y + halfLength;
    target.z0 = (elevation ?? 0) + (band === 'actor' ? (boxOffset[2] ?? 0) : 0);
    target.z1 = target.z0 + (band === 'actor' ? (size?.[2] ?? tileHeight ?? height) : 0);
    return target;
  }
}
