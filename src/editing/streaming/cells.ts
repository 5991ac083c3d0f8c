import { checkInteger, checkObject, FieldError } from '../../math/checks.js';
import type { Job } from '../../math/job.js';
import { checkKeys } from '../../math/keys.js';
import type { CellRange } from '../../math/shapes.js';
import { CELL_FIELDS } from '../../scene/cells/cell-fields.js';
import type { CellKey } from '../../scene/cells/cell-fields.js';
import type { TileLayer } from '../../scene/cells/tile-layer.js';
import { TILE_ID_MASK } from '../../scene/cells/tiles.js';
import type { Tiles } from '../../scene/cells/tiles.js';
import { readTile, readTileKind, writeTileKind } from '../../formats/scene-file/layers.js';
import { Section } from '../../formats/scene-file/section.js';
import type { Scene } from '../../scene/scene.js';
import { isSame } from '../journal/same.js';
import type { Chunk, ChunkContent } from './chunk.js';
import type { LayerNames } from './layer-names.js';

type Cells = Pick<ChunkContent, 'terrain' | 'layers' | 'tiles'>;
type Column = [key: CellKey, values: ArrayLike<unknown>];

const { defaults } = CELL_FIELDS;
const isTile = (key: CellKey): boolean => key === 'tile' || key === 'cliff';

/** @internal Moves the terrain and the tiles of chunks into a scene and out of it, a row at a time. */
export class ChunkCells {
  constructor(
    private readonly scene: Scene,
    private readonly layers: LayerNames,
    private readonly size: number,
  ) {}

  /** With `yields`, what the scene has there already stays. */
  *put(chunk: Chunk, { terrain = {}, layers = {}, tiles }: Cells, yields: boolean): Job {
    const { size } = this;
    checkKeys(terrain, CELL_FIELDS.keys, 'terrain');
    const columns = Object.entries(terrain).filter(([, values]) => values) as Column[];
    const painted = Object.entries(checkObject('layers', layers)) as [string, ArrayLike<unknown>][];
    for (const [group, arrays] of Object.entries({ terrain: columns, layers: painted })) {
      for (const [key, values] of arrays) {
        checkInteger(`${group}.${key}.length`, values?.length, size * size, size * size);
      }
    }
    const renumber = tiles
      ? renumbering(tiles, this.scene.tiles)
      : (tile: unknown): unknown => tile;
    for (let row = 0; row < size && columns.length > 0; row++) {
      this.putTerrain(chunk, row, columns, renumber, yields);
      yield;
    }
    for (const [name, values] of painted) {
      const layer = this.layers.layerOf(name, 'tiles') as TileLayer;
      for (let y = chunk.minY, i = 0; y <= chunk.maxY; y++) {
        try {
          for (let x = chunk.minX; x <= chunk.maxX; x++, i++) {
            if (!values[i] || (yields && layer.valueAt(x, y) !== 0)) continue;
            readTile(layer, x, y, renumber(values[i]));
          }
        } catch (error) {
          throw error instanceof FieldError
            ? new FieldError(`layers.${name}[${i}]`, error.reason)
            : error;
        }
        yield;
      }
    }
  }

  /** Its `data` is the scene's own. */
  *read(chunk: Chunk): Job<Cells> {
    const { size, scene } = this;
    const terrain: Partial<Record<CellKey, unknown[]>> = {};
    const layers = new Map<string, number[]>();
    const ids = new Set<number>();
    const keys = CELL_FIELDS.keys.filter((_, i) => scene.terrain.grids[i].count > 0);
    const tileLayers = this.layers.tileLayers();
    for (let y = chunk.minY, i = 0; y <= chunk.maxY; y++) {
      for (let x = chunk.minX; x <= chunk.maxX; x++, i++) {
        const cell = scene.terrain.get(x, y);
        for (const key of keys) {
          if (cell[key] === defaults[key]) continue;
          (terrain[key] ??= new Array(size * size).fill(defaults[key] ?? null))[i] = cell[key];
          if (isTile(key)) ids.add(cell[key] as number);
        }
        for (const [name, layer] of tileLayers) {
          const value = layer.valueAt(x, y);
          if (value === 0) continue;
          if (!layers.has(name)) layers.set(name, new Array(size * size).fill(0));
          layers.get(name)![i] = value;
          ids.add(value & TILE_ID_MASK);
        }
      }
      yield;
    }
    const tiles = [...ids].map((id) => [id, writeTileKind(scene.tiles.kinds[id - 1])]);
    return {
      terrain: terrain as Cells['terrain'],
      layers: Object.fromEntries(layers),
      tiles: Object.fromEntries(tiles),
    };
  }

  *clear(chunk: Chunk): Job {
    const { terrain } = this.scene;
    const layers = this.layers.tileLayers().filter(([, layer]) => layer.cells.count > 0);
    const keys = CELL_FIELDS.keys.filter((_, i) => terrain.grids[i].count > 0);
    const nothing = Object.fromEntries(keys.map((key) => [key, defaults[key]]));
    for (let row = 0; row < this.size; row++) {
      const range = rowOf(chunk, row);
      if (keys.length > 0) terrain.fill(range, nothing);
      for (const [, layer] of layers) layer.fill(range, null);
      yield;
    }
  }

  /** The objects that its cells have as `data`. */
  dataIn({ minX, minY, maxX, maxY }: Chunk): Set<unknown> {
    const { terrain } = this.scene;
    const found = new Set<unknown>();
    for (let y = minY; y <= maxY && terrain.cellData.grid.count > 0; y++) {
      for (let x = minX; x <= maxX; x++) {
        if (typeof terrain.dataAt(x, y) === 'object') found.add(terrain.dataAt(x, y));
      }
    }
    return found;
  }

  private putTerrain(
    chunk: Chunk,
    row: number,
    columns: Column[],
    renumber: (tile: unknown) => unknown,
    yields: boolean,
  ): void {
    const { size, scene } = this;
    const range = rowOf(chunk, row);
    const arrays: Partial<Record<CellKey, unknown[]>> = {};
    for (const [key, values] of columns) {
      const items: unknown[] = (arrays[key] = []);
      for (let i = 0; i < size; i++) {
        const given = values[row * size + i] ?? undefined;
        const present = yields ? scene.terrain.get(range.minX + i, range.minY)[key] : defaults[key];
        if (present !== defaults[key]) items.push(present);
        else items.push(isTile(key) ? renumber(given) || null : given);
      }
    }
    try {
      scene.terrain.setCells(range, arrays as NonNullable<Cells['terrain']>);
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      const field = error.field.replace(/\d+/, (i) => String(row * size + Number(i)));
      throw new FieldError(`terrain.${field}`, error.reason);
    }
  }
}

function rowOf({ minX, minY, maxX }: Chunk, row: number): CellRange {
  return { minX, minY: minY + row, maxX, maxY: minY + row };
}

/** Finds the scene's kind for each that a chunk was stored with, or adds one. */
function renumbering(
  stored: NonNullable<Cells['tiles']>,
  tiles: Tiles,
): (tile: unknown) => unknown {
  const ids = new Map<number, number>();
  for (const [key, form] of Object.entries(checkObject('tiles', stored))) {
    const section = new Section(form, `tiles.${key}`, []);
    const isAlike = (kind: Tiles['kinds'][number] | undefined): boolean =>
      kind?.settings.image === (section.values.image ?? null) && isSame(writeTileKind(kind), form);
    const id = isAlike(tiles.kinds[+key - 1]) ? +key : tiles.kinds.findIndex(isAlike) + 1;
    if (id === 0) readTileKind(section, tiles);
    ids.set(+key, id || tiles.count);
  }
  return (tile) => {
    if (typeof tile !== 'number') return tile;
    const id = tile & TILE_ID_MASK;
    return tile - id + (ids.get(id) ?? id);
  };
}
