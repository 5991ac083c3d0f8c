import { LIMITS } from '../../math/checks.js';
import type { CellRange } from '../../math/shapes.js';
import { cellBounds, forEachCell } from '../../cells/cell-bounds.js';
import { CHUNK_BITS, CHUNK_SIDE } from '../../cells/chunk-grid.js';
import type { ChunkGrid } from '../../cells/chunk-grid.js';
import type { Scene } from '../../scene/scene.js';
import type { TileLayer } from '../../cells/tile-layer.js';
import { TERRAIN_TABLES } from './read-cells.js';

type Json = Record<string, unknown>;

export function writeTerrain({ terrain, projection }: Scene): Json {
  const { heights, colors, tops, cliffs, costs, blocked, ramps, rises } = terrain;
  const grids = { heights, colors, tiles: tops, cliffs, costs };
  const json: Json = {};
  const range = cellBounds(projection, Object.values(grids));
  if (range !== null) {
    if (areaOf(range) > LIMITS.cells) {
      throw new RangeError(
        `the terrain spans ${areaOf(range)} cells; a file holds ${LIMITS.cells}`,
      );
    }
    Object.assign(json, originOf(range));
    for (const key of Object.keys(grids) as (keyof typeof grids)[]) {
      if (key !== 'heights' && grids[key].count === 0) continue;
      const rows = tableOf(range, null);
      forEachCell(projection, grids[key], (x, y, value) => {
        const cell = key === 'colors' ? terrain.get(x, y)[TERRAIN_TABLES[key]] : value;
        rows[y - range.minY][x - range.minX] = cell;
      });
      json[key] = rows;
    }
  }

  const list = (grid: ChunkGrid): [number, number][] => {
    const cells: [number, number][] = [];
    forEachCell(projection, grid, (x, y) => cells.push([x, y]));
    return cells.toSorted(inReadingOrder);
  };
  if (blocked.count > 0) json.blocked = list(blocked);
  if (ramps.count > 0) {
    json.ramps = list(ramps).map(([x, y]) => {
      const { ramp, rise } = terrain.get(x, y);
      return rise === rises.empty ? [x, y, ramp] : [x, y, ramp, rise];
    });
  }
  if (terrain.cellData.size > 0) {
    json.data = [...terrain.cellData].map(([key, data]) => [...key.split(',').map(Number), data]);
  }
  return json;
}

export function writeLayerTiles(layer: TileLayer): Json {
  const range = layer.bounds();
  if (range === null) return {};
  // Far-apart tiles are saved in patches, so that the space between them costs nothing.
  const dense = areaOf(range) <= Math.min(LIMITS.cells, 4096 + 16 * layer.cells.count);
  const patches = new Map<string, { range: CellRange; tiles: unknown[][] }>();
  const whole = dense ? { range, tiles: tableOf(range, 0) } : undefined;
  forEachCell(layer.scene.projection, layer.cells, (x, y, value) => {
    let patch = whole;
    if (patch === undefined) {
      const minX = (x >> CHUNK_BITS) * CHUNK_SIDE;
      const minY = (y >> CHUNK_BITS) * CHUNK_SIDE;
      patch = patches.get(`${minX},${minY}`);
      if (patch === undefined) {
        const chunk = { minX, minY, maxX: minX + CHUNK_SIDE - 1, maxY: minY + CHUNK_SIDE - 1 };
        patches.set(`${minX},${minY}`, (patch = { range: chunk, tiles: tableOf(chunk, 0) }));
      }
    }
    patch.tiles[y - patch.range.minY][x - patch.range.minX] = value;
  });
  if (whole) return { ...originOf(range), tiles: whole.tiles };
  return {
    patches: [...patches.values()]
      .toSorted((a, b) => a.range.minY - b.range.minY || a.range.minX - b.range.minX)
      .map((patch) => ({ ...originOf(patch.range), tiles: patch.tiles })),
  };
}

function inReadingOrder(a: [number, number], b: [number, number]): number {
  return a[1] - b[1] || a[0] - b[0];
}

function areaOf({ minX, minY, maxX, maxY }: CellRange): number {
  return (maxX - minX + 1) * (maxY - minY + 1);
}

function originOf({ minX, minY }: CellRange): Json {
  return minX === 0 && minY === 0 ? {} : { origin: [minX, minY] };
}

function tableOf({ minX, minY, maxX, maxY }: CellRange, empty: unknown): unknown[][] {
  return Array.from({ length: maxY - minY + 1 }, () => new Array(maxX - minX + 1).fill(empty));
}
