import { checkBoolean, checkCell, checkNumber, checkPositive, LIMITS } from '../math/checks.js';
import { formatColor, parseColor } from '../math/color.js';
import { RAMP_DIRECTIONS } from '../math/shapes.js';
import type { CellRange, RampDirection } from '../math/shapes.js';
import { cellBounds } from './cell-bounds.js';
import { DRAWN, SLOPE, SOLID } from '../changes/change-log.js';
import type { CellHost } from './cell-host.js';
import { ChunkGrid } from './chunk-grid.js';
import { checkRamp } from './tiles.js';
import type { TileRef } from './tiles.js';

/** One cell of the terrain: a column from level 0 up to `height`. */
export interface TerrainCell {
  /** `null` is a hole. For a ramp, the height of its low end. */
  height: number | null;
  color: string | null;
  /** The tile that covers its top. */
  tile: number | null;
  /** The tile that shows both of its cliff faces, repeated from the top down. */
  cliff: number | null;
  /** Its top rises toward this side, by `rise` levels. */
  ramp: RampDirection | null;
  rise: number;
  blocked: boolean;
  /** Multiplies the cost of a step onto it. */
  cost: number;
  data: unknown;
}

export interface TerrainPatch extends Partial<Omit<TerrainCell, 'tile' | 'cliff'>> {
  tile?: TileRef | null;
  cliff?: TileRef | null;
}

/** The height of a hole. */
export const HOLE = -1;
/** Stands for transparent black, since 0 means that a cell has no colour. */
const CLEAR = 0x100;

/** The ground's columns. It has no fixed size: any cell may be set. */
export class Terrain {
  /** @internal The grids are indexed by grid coordinates, also on a staggered map. */
  readonly heights = new ChunkGrid(Float64Array, HOLE);
  /** @internal 0xRRGGBBAA. */
  readonly colors = new ChunkGrid(Uint32Array);
  /** @internal */
  readonly tops = new ChunkGrid(Uint32Array);
  /** @internal */
  readonly cliffs = new ChunkGrid(Uint32Array);
  /** @internal One more than the index in `RAMP_DIRECTIONS`. */
  readonly ramps = new ChunkGrid(Uint8Array);
  /** @internal */
  readonly rises = new ChunkGrid(Float64Array, 1);
  /** @internal */
  readonly blocked = new ChunkGrid(Uint8Array);
  /** @internal */
  readonly costs = new ChunkGrid(Float64Array, 1);
  /** @internal Keyed by "x,y" of the cell. */
  readonly cellData = new Map<string, unknown>();
  /** @internal Every tile that was ever used. */
  readonly usedTops = new Set<number>();
  /** @internal */
  readonly usedCliffs = new Set<number>();
  /** @internal The highest that any column has been. */
  maxHeight = 0;
  /** @internal Whether any cell has had a translucent colour. */
  hasSheer = false;
  private readonly scene: CellHost;

  /** @internal */
  constructor(scene: CellHost) {
    this.scene = scene;
  }

  /** The smallest block that holds every cell which is not a hole. */
  bounds(): CellRange | null {
    return cellBounds(this.scene.projection, [this.heights]);
  }

  /** The height of a cell's column, or `null` for a hole. */
  heightAt(x: number, y: number): number | null {
    checkCell(x, y);
    const { projection } = this.scene;
    const height = this.heights.get(projection.gridX(x, y), projection.gridY(x, y));
    return height === HOLE ? null : height;
  }

  /** A copy of a cell. */
  get(x: number, y: number): TerrainCell {
    const { x: gridX, y: gridY } = this.scene.projection.cellToGrid({ x, y });
    const color = this.colors.get(gridX, gridY);
    return {
      height: this.heightAt(x, y),
      color: color === 0 ? null : formatColor(color === CLEAR ? 0 : color),
      tile: this.tops.get(gridX, gridY) || null,
      cliff: this.cliffs.get(gridX, gridY) || null,
      ramp: this.rampAt(gridX, gridY),
      rise: this.rises.get(gridX, gridY),
      blocked: this.blocked.get(gridX, gridY) === 1,
      cost: this.costs.get(gridX, gridY),
      data: this.cellData.get(`${x},${y}`),
    };
  }

  /** Changes the given properties of a cell. A hole stays one until it is given a `height`. */
  set(x: number, y: number, patch: TerrainPatch): void {
    checkCell(x, y);
    const { projection, tiles, changes } = this.scene;
    const { height, color, tile, cliff, ramp, rise, blocked, cost } = patch;
    if (height !== undefined && height !== null) checkNumber('height', height, 0, LIMITS.height);
    if (rise !== undefined) checkPositive('rise', rise, LIMITS.height);
    if (blocked !== undefined) checkBoolean('blocked', blocked);
    if (cost !== undefined) checkPositive('cost', cost);
    const rgba = color === undefined || color === null ? 0 : parseColor(color) || CLEAR;
    const direction = checkRamp('ramp', ramp ?? null);
    const topId = tiles.idOf(tile ?? null);
    const cliffId = tiles.idOf(cliff ?? null, 'cliff');

    const gridX = projection.gridX(x, y);
    const gridY = projection.gridY(x, y);
    const wasRamp = this.ramps.get(gridX, gridY) !== 0;
    if (height !== undefined) this.heights.set(gridX, gridY, height ?? HOLE);
    if (color !== undefined) this.colors.set(gridX, gridY, rgba);
    if (tile !== undefined) this.tops.set(gridX, gridY, topId);
    if (cliff !== undefined) this.cliffs.set(gridX, gridY, cliffId);
    if (ramp !== undefined) {
      this.ramps.set(gridX, gridY, direction ? RAMP_DIRECTIONS.indexOf(direction) + 1 : 0);
    }
    if (rise !== undefined) this.rises.set(gridX, gridY, rise);
    if (blocked !== undefined) this.blocked.set(gridX, gridY, Number(blocked));
    if (cost !== undefined) this.costs.set(gridX, gridY, cost);
    if (patch.data !== undefined) this.cellData.set(`${x},${y}`, patch.data);
    else if ('data' in patch) this.cellData.delete(`${x},${y}`);

    if (topId !== 0) this.usedTops.add(topId);
    if (cliffId !== 0) this.usedCliffs.add(cliffId);
    if (rgba !== 0 && (rgba & 255) < 255) this.hasSheer = true;
    const isRamp = this.ramps.get(gridX, gridY) !== 0;
    const top = this.heights.get(gridX, gridY) + (isRamp ? this.rises.get(gridX, gridY) : 0);
    if (top > this.maxHeight) this.maxHeight = top;
    changes.reach(0, top);
    changes.add(DRAWN | SOLID | (wasRamp || isRamp ? SLOPE : 0), this, gridX, gridY);
  }

  /** Applies `patch` to every cell of a block. */
  fill(range: CellRange, patch: TerrainPatch): void {
    checkCell(range.maxX, range.maxY);
    for (let y = range.minY; y <= range.maxY; y++) {
      for (let x = range.minX; x <= range.maxX; x++) this.set(x, y, patch);
    }
  }

  /** Makes a cell a hole, and forgets all else about it. */
  remove(x: number, y: number): void {
    const bare = { height: null, color: null, tile: null, cliff: null, ramp: null };
    this.set(x, y, { ...bare, rise: 1, blocked: false, cost: 1, data: undefined });
  }

  /** @internal */
  rampAt(gridX: number, gridY: number): RampDirection | null {
    const code = this.ramps.get(gridX, gridY);
    return code === 0 ? null : RAMP_DIRECTIONS[code - 1];
  }
}
