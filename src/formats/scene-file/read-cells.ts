import { checkInteger, checkList, checkNumber, LIMITS, show } from '../../math/checks.js';
import { FieldError } from '../../math/checks.js';
import type { Terrain, TerrainPatch } from '../../cells/terrain.js';
import type { TileLayer } from '../../cells/tile-layer.js';
import type { Section } from './section.js';

/** The terrain's tables, and the property of a cell that each holds. */
export const TERRAIN_TABLES = {
  heights: 'height',
  colors: 'color',
  tiles: 'tile',
  cliffs: 'cliff',
  costs: 'cost',
} as const;

export function readTerrain(section: Section, terrain: Terrain): void {
  const [left, top] = readOrigin(section);
  const heights = readTable(section, 'heights');
  const shape = (rows: unknown[][]): string => `${rows[0]?.length ?? 0}×${rows.length}`;
  for (const [key, property] of Object.entries(TERRAIN_TABLES)) {
    const rows = readTable(section, key);
    if (rows.length > 0 && shape(rows) !== shape(heights)) {
      throw section.error(key, `is ${shape(rows)}, but heights is ${shape(heights)}`);
    }
    const patch: Record<string, unknown> = {};
    forEachValue(section, key, rows, (x, y, value) => {
      patch[property] = value;
      terrain.set(left + x, top + y, patch);
    });
  }

  const readEntries = (
    key: string,
    [fewest, most]: [number, number],
    patchOf: (rest: unknown[]) => Record<string, unknown>,
  ): void => {
    for (const [i, entry] of section.list(key).entries()) {
      const read = (): void => {
        const [x, y, ...rest] = checkList('', entry, fewest, most) as [number, number];
        terrain.set(x, y, patchOf(rest) as TerrainPatch);
      };
      section.attempt(read, () => `${key}[${i}]`);
    }
  };
  readEntries('blocked', [2, 2], () => ({ blocked: true }));
  readEntries('ramps', [3, 4], ([ramp, rise]) => ({ ramp, rise }));
  readEntries('data', [3, 3], ([data]) => {
    section.checkNesting('data', data);
    return { data };
  });
  section.keepRest(terrain, [...Object.keys(TERRAIN_TABLES), 'origin', 'blocked', 'ramps', 'data']);
}

/** A layer's tiles are one table, or several patches when they lie far apart. */
export function readLayerTiles(section: Section, layer: TileLayer): void {
  const patches = section.children('patches');
  for (const patch of patches) {
    const stray = Object.keys(patch.values).find((key) => key !== 'origin' && key !== 'tiles');
    if (stray !== undefined) throw patch.error(stray, 'a patch holds only origin and tiles');
  }
  for (const patch of [section, ...patches]) {
    const [left, top] = readOrigin(patch);
    forEachValue(patch, 'tiles', readTable(patch, 'tiles'), (x, y, value) => {
      if (typeof value === 'string') layer.setTile(left + x, top + y, value);
      else layer.setValue(left + x, top + y, checkInteger('tile', value, 0, 0xffffffff));
    });
  }
}

function readOrigin(section: Section): number[] {
  return section.attempt(() =>
    checkList('origin', section.values.origin ?? [0, 0], 2).map((value, i) =>
      checkInteger(`origin[${i}]`, value, -LIMITS.coordinate, LIMITS.coordinate),
    ),
  );
}

function readTable(section: Section, key: string): unknown[][] {
  const rows = section.list(key);
  const width = Array.isArray(rows[0]) ? rows[0].length : 0;
  section.attempt(() => checkNumber(`${key} (cells)`, width * rows.length, 0, LIMITS.cells));
  return rows.map((row, y) => {
    if (Array.isArray(row) && row.length === width) return row;
    const expected = y === 0 ? 'a list' : `a list of ${width}, like the first row`;
    throw section.error(`${key}[${y}]`, `expected ${expected}, got ${show(row)}`);
  });
}

function forEachValue(
  section: Section,
  key: string,
  rows: unknown[][],
  read: (x: number, y: number, value: unknown) => void,
): void {
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < row.length; x++) {
      try {
        if (row[x] !== null) read(x, y, row[x]);
      } catch (error) {
        if (!(error instanceof FieldError)) throw error;
        throw section.error(`${key}[${y}][${x}]`, error.reason);
      }
    }
  }
}
