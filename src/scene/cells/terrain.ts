import {
  checkCell,
  checkCellRange,
  checkInteger,
  checkObject,
  FieldError,
} from '../../math/checks.js';
import { formatColor, parseColor } from '../../math/color.js';
import { checkSpelling } from '../../math/keys.js';
import { emptyBox, RAMP_DIRECTIONS } from '../../math/shapes.js';
import type { CellRange, RampDirection } from '../../math/shapes.js';
import type { Corners } from '../../math/slope.js';
import type { SlopedTop } from '../../math/sloped-top.js';
import type { Loose } from '../fields/kinds.js';
import { cellBounds, forEachCell } from './cell-bounds.js';
import { CELL_FIELDS } from './cell-fields.js';
import type { CellKey, TerrainCell, TerrainPatch } from './cell-fields.js';
import type { CellHost } from './cell-host.js';
import { checkRuns } from './cell-runs.js';
import { NumberStore, ValueStore } from './cell-store.js';
import type { CellStore } from './cell-store.js';
import { CHUNK_MASK, ChunkGrid } from './chunk-grid.js';
import { Summits } from './summits.js';
import type { TileRef } from './tile-fields.js';

export type { TerrainCell, TerrainPatch };

/** The height of a hole. */
export const HOLE = -1;
/** Stands for transparent black, since 0 means that a cell has no colour. */
const CLEAR = 0x100;

const column = emptyBox();

/** For each property that is to be set, its value in each cell. */
export type TerrainArrays = { [Key in keyof TerrainPatch]?: ArrayLike<Loose<TerrainPatch>[Key]> };

interface Write {
  store: CellStore;
  code: unknown;
}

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
  /** @internal Each is frozen, and has a corner above 0. */
  readonly slopes = new ValueStore<Corners | null>(null, (corners) =>
    corners?.some((rise) => rise > 0) ? Object.freeze(corners) : null,
  );
  /** @internal */
  readonly blocked = new ChunkGrid(Uint8Array);
  /** @internal */
  readonly walls = new ChunkGrid(Float64Array);
  /** @internal */
  readonly costs = new ChunkGrid(Float64Array, 1);
  /** @internal */
  readonly cellData = new ValueStore<unknown>(undefined);
  /** @internal Every tile that was ever used. */
  readonly usedTops = new Set<number>();
  /** @internal */
  readonly usedCliffs = new Set<number>();
  /** @internal Whether any cell has had a translucent colour. */
  hasSheer = false;
  /** @internal */
  readonly scene: CellHost;
  private readonly summits: Summits;
  private readonly stores: Record<CellKey, CellStore>;

  /** @internal */
  constructor(scene: CellHost) {
    this.scene = scene;
    this.summits = new Summits(this, scene.changes);
    const tileStore = (grid: ChunkGrid, used: Set<number>): CellStore => {
      const encode = (tile: TileRef | null): number => {
        const id = scene.tiles.idOf(tile);
        if (id !== 0) used.add(id);
        return id;
      };
      return new NumberStore(grid, encode, (id) => id || null);
    };
    const encodeColor = (color: string | null): number => {
      if (color === null) return 0;
      const rgba = parseColor(color) || CLEAR;
      if ((rgba & 255) < 255) this.hasSheer = true;
      return rgba;
    };
    this.stores = {
      height: new NumberStore<number | null>(
        this.heights,
        (height) => height ?? HOLE,
        (height) => (height === HOLE ? null : height),
      ),
      color: new NumberStore(this.colors, encodeColor, (rgba) =>
        rgba === 0 ? null : formatColor(rgba === CLEAR ? 0 : rgba),
      ),
      tile: tileStore(this.tops, this.usedTops),
      cliff: tileStore(this.cliffs, this.usedCliffs),
      ramp: new NumberStore<RampDirection | null>(
        this.ramps,
        (ramp) => (ramp === null ? 0 : RAMP_DIRECTIONS.indexOf(ramp) + 1),
        (code) => RAMP_DIRECTIONS[code - 1] ?? null,
      ),
      rise: new NumberStore(this.rises, Number, Number),
      slope: this.slopes,
      blocked: new NumberStore(this.blocked, Number, Boolean),
      wall: new NumberStore(this.walls, Number, Number),
      cost: new NumberStore(this.costs, Number, Number),
      data: this.cellData,
    };
  }

  /** @internal No column is higher. */
  get maxHeight(): number {
    return this.summits.highest.value;
  }

  /** @internal Whether any cell has a slope or a ramp. */
  get isSloped(): boolean {
    return this.ramps.count + this.slopes.grid.count > 0;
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
    checkCell(x, y);
    const { projection } = this.scene;
    const gridX = projection.gridX(x, y);
    const gridY = projection.gridY(x, y);
    const cell: Record<CellKey, unknown> = { ...CELL_FIELDS.defaults };
    for (const key of CELL_FIELDS.keys) {
      if (this.stores[key].grid.count > 0) cell[key] = this.stores[key].get(gridX, gridY);
    }
    return cell as TerrainCell;
  }

  /** Changes the given properties of a cell. A hole stays one until it is given a `height`. */
  set(x: number, y: number, patch: Loose<TerrainPatch>): void {
    checkCell(x, y);
    this.write(x, y, this.encode(patch));
  }

  /** Applies `patch` to every cell of a block. */
  fill(range: CellRange, patch: Loose<TerrainPatch>): void {
    checkCellRange(range);
    const writes = this.encode(patch);
    this.writeBlock(range, (gridX, gridY, length) => {
      for (const { store, code } of writes) store.fill(gridX, gridY, length, code);
    });
  }

  /**
   * Sets some properties of every cell of a block, each from an array that goes row by row. It is faster
   * than `set` for each. If an item is bad, nothing changes.
   */
  setCells(range: CellRange, arrays: TerrainArrays): void {
    checkCellRange(range);
    checkSpelling(arrays, CELL_FIELDS.keys);
    const { minX, minY, maxX, maxY } = range;
    const count = Math.max(maxX - minX + 1, 0) * Math.max(maxY - minY + 1, 0);
    const keys = CELL_FIELDS.keys.filter((key) => arrays[key] !== undefined);
    const fields = keys.map((key) => {
      const items = arrays[key] as ArrayLike<unknown>;
      checkInteger(`${key}.length`, items?.length, count, count);
      const runs = checkRuns(key, items, (item) => this.checkItem(key, item));
      return { ...runs, store: this.stores[key], run: 0 };
    });
    for (let i = 0; arrays.ramp && arrays.slope && i < count; i++) {
      if (arrays.ramp[i] && arrays.slope[i])
        throw new FieldError(`slope[${i}]`, 'a cell cannot also have a ramp');
    }
    let written = 0;
    this.writeBlock(range, (gridX, gridY, length) => {
      for (const field of fields) {
        const { store, ends, values } = field;
        for (let done = 0; done < length;) {
          if (ends[field.run] === written + done) field.run++;
          const end = Math.min(ends[field.run] - written, length);
          store.fill(gridX + done, gridY, end - done, store.encode(values[field.run]));
          done = end;
        }
      }
      written += length;
    });
  }

  /** Makes a cell a hole, and forgets all else about it. */
  remove(x: number, y: number): void {
    this.set(x, y, CELL_FIELDS.defaults);
  }

  /** @internal A faster `set`, for one field of many cells. */
  writerOf(key: CellKey): (x: number, y: number, value: unknown) => void {
    const store = this.stores[key];
    const writes: Write[] = [{ store, code: null }];
    let last: unknown = writes;
    return (x, y, value) => {
      checkCell(x, y);
      if (value !== last) writes[0].code = store.encode(CELL_FIELDS.check(key, value));
      last = value;
      this.write(x, y, writes);
    };
  }

  /** @internal Visits the cells in which a field is not at its default. */
  forEachWith(key: CellKey, visit: (x: number, y: number, value: unknown) => void): void {
    const { projection } = this.scene;
    const store = this.stores[key];
    forEachCell(projection, store.grid, (x, y) =>
      visit(x, y, store.get(projection.gridX(x, y), projection.gridY(x, y))),
    );
  }

  /** @internal The grid of each field. */
  get grids(): ChunkGrid[] {
    return CELL_FIELDS.keys.map((key) => this.stores[key].grid);
  }

  /** @internal */
  dataAt(x: number, y: number): unknown {
    const { projection } = this.scene;
    return this.cellData.get(projection.gridX(x, y), projection.gridY(x, y));
  }

  /** @internal */
  rampAt(gridX: number, gridY: number): RampDirection | null {
    const code = this.ramps.get(gridX, gridY);
    return code === 0 ? null : RAMP_DIRECTIONS[code - 1];
  }

  /** @internal The top of a grid cell's column, ramp or slope alike, or `null` if it is level. */
  slopedTop(gridX: number, gridY: number, target: SlopedTop): SlopedTop | null {
    const ramp = this.rampAt(gridX, gridY);
    const corners = this.slopes.get(gridX, gridY);
    if (ramp === null && corners === null) return null;
    column.x0 = gridX;
    column.y0 = gridY;
    column.x1 = gridX + 1;
    column.y1 = gridY + 1;
    const low = this.heights.get(gridX, gridY);
    if (corners !== null)
      return target.set(column, low, corners[0], corners[1], corners[2], corners[3]);
    column.z1 = low + this.rises.get(gridX, gridY);
    return target.setRamp(column, ramp!, low);
  }

  private checkItem(key: CellKey, value: unknown): unknown {
    if (key === 'tile' || key === 'cliff') {
      this.scene.tiles.check((value ?? null) as TileRef | null, key);
    }
    return CELL_FIELDS.check(key, value);
  }

  /** All is checked before any is encoded, since that may add a kind of tile. */
  private encode(patch: Loose<TerrainPatch>): Write[] {
    const { keys, checks } = CELL_FIELDS;
    const writes: Write[] = [];
    // The keys of a class's instance may be getters, which are not listed.
    const isPlain = checkObject('options', patch).constructor === Object;
    if (!isPlain) checkSpelling(patch, keys);
    for (const key of isPlain ? (Object.keys(patch) as CellKey[]) : keys) {
      const value = patch[key];
      if (!Object.hasOwn(checks, key)) checkSpelling(patch, keys);
      else if (value !== undefined || (key === 'data' && key in patch)) {
        writes.push({ store: this.stores[key], code: CELL_FIELDS.check(key, value) });
      }
    }
    if (patch.ramp && patch.slope) throw new FieldError('slope', 'a cell cannot also have a ramp');
    this.scene.tiles.check(patch.tile ?? null);
    this.scene.tiles.check(patch.cliff ?? null, 'cliff');
    for (const write of writes) write.code = write.store.encode(write.code);
    return writes;
  }

  private write(x: number, y: number, writes: readonly Write[]): void {
    const { projection, changes } = this.scene;
    const gridX = projection.gridX(x, y);
    const gridY = projection.gridY(x, y);
    changes.willChange(this, x, y);
    this.summits.note(gridX, gridY, 1);
    for (let i = 0; i < writes.length; i++) writes[i].store.fill(gridX, gridY, 1, writes[i].code);
    changes.add(this.summits.settle(gridX, gridY, 1), this, gridX, gridY);
  }

  /** Has `fill` write a block, row by row, in stretches that lie along grid x within one chunk. */
  private writeBlock(
    { minX, minY, maxX, maxY }: CellRange,
    fill: (gridX: number, gridY: number, length: number) => void,
  ): void {
    const { projection, changes } = this.scene;
    const isStaggered = projection.stagger !== null;
    const isRecorded = changes.recorders.length > 0;
    let what = 0;
    try {
      for (let y = minY; y <= maxY; y++) {
        for (let x = minX, length = 1; x <= maxX; x += length) {
          if (!isStaggered) length = Math.min(x | CHUNK_MASK, maxX) - x + 1;
          const [gridX, gridY] = [projection.gridX(x, y), projection.gridY(x, y)];
          for (let i = 0; isRecorded && i < length; i++) changes.willChange(this, x + i, y);
          this.summits.note(gridX, gridY, length);
          fill(gridX, gridY, length);
          const concerns = this.summits.settle(gridX, gridY, length);
          if (isStaggered) changes.add(concerns, this, gridX, gridY);
          else what |= concerns;
        }
      }
    } finally {
      if (what !== 0) changes.add(what, this, minX, minY, maxX, maxY);
    }
  }
}
