import { checkList } from '../../math/checks.js';
import { listOf, recordOf, tupleOf } from '../../math/rules.js';
import type { AnyChecks, Check } from '../../math/rules.js';
import { CELL_FIELDS } from '../../scene/cells/cell-fields.js';
import type { CellKey } from '../../scene/cells/cell-fields.js';
import type { Terrain } from '../../scene/cells/terrain.js';
import { blocksOf, checkCellAxis, checkOrigin, readRows, readTable } from './cell-tables.js';
import { rowsOf, writeTables } from './cell-tables.js';
import type { CellWalk } from './cell-tables.js';
import { savedForm, withUnknownKeys } from './saved-form.js';
import type { Json } from './saved-form.js';
import { knownPart } from './section.js';
import type { Section } from './section.js';

/** Fields that most cells have are saved as tables. */
const TABLES: Record<string, CellKey> = {
  heights: 'height',
  colors: 'color',
  tiles: 'tile',
  cliffs: 'cliff',
  costs: 'cost',
};

/** The others are lists of `[x, y, …]`, for the cells that have the first of these fields. */
const LISTS: Record<string, CellKey[]> = {
  blocked: ['blocked'],
  walls: ['wall'],
  ramps: ['ramp', 'rise'],
  slopes: ['slope'],
  data: ['data'],
};

const { checks, defaults } = CELL_FIELDS;

/** To be listed says all that there is to say of a flag. */
const isFlag = (field: CellKey): boolean => defaults[field] === false;

function mapValues<A, B>(table: Record<string, A>, map: (value: A) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(table).map(([key, value]) => [key, map(value)]));
}

const TABLE_CHECKS = mapValues(TABLES, (field) => rowsOf(checks[field]));
const BLOCK_CHECKS = { origin: checkOrigin, ...TABLE_CHECKS };

export const TERRAIN_CHECKS: AnyChecks = {
  ...BLOCK_CHECKS,
  patches: listOf(recordOf(BLOCK_CHECKS)),
  ...mapValues(LISTS, (fields) => {
    const values = fields.filter((field) => !isFlag(field)).map((field) => checks[field]);
    const entry: Check<unknown>[] = [checkCellAxis, checkCellAxis, ...values];
    return listOf(tupleOf(entry, Math.min(entry.length, 3)));
  }),
};

export function readTerrain(section: Section, terrain: Terrain): void {
  const shape = (rows: unknown[][]): string => `${rows[0]?.length ?? 0}×${rows.length}`;
  for (const block of blocksOf(section, TABLE_CHECKS)) {
    const heights = shape(readRows(block, 'heights'));
    for (const [key, field] of Object.entries(TABLES)) {
      const rows = readRows(block, key);
      if (rows.length > 0 && shape(rows) !== heights) {
        throw block.error(key, `is ${shape(rows)}, but heights is ${heights}`);
      }
      const check = checks[field];
      const put = terrain.writerOf(field);
      readTable(block, key, (x, y, value) => put(x, y, knownPart(field, value, check)));
    }
  }

  for (const [key, fields] of Object.entries(LISTS)) {
    const [fewest, most] = isFlag(fields[0]) ? [2, 2] : [3, 2 + fields.length];
    for (const [i, entry] of section.list(key).entries()) {
      const read = (): void => {
        const [x, y, ...values] = checkList('', entry, fewest, most) as [number, number, unknown];
        const patch = fields.map((field, at) => [field, isFlag(field) || values[at]]);
        // Of a ramp and a slope, only the later would be kept.
        if (key === 'slopes') patch.push(['ramp', terrain.get(x, y).ramp]);
        terrain.set(x, y, Object.fromEntries(patch));
      };
      section.attempt(read, () => `${key}[${i}]`);
    }
  }
  section.keepRest(terrain, TERRAIN_CHECKS, {});
}

export function writeTerrain(terrain: Terrain): Json {
  const walkOf = (field: CellKey): CellWalk => {
    return (visit) => terrain.forEachWith(field, visit);
  };
  const json = writeTables(mapValues(TABLES, walkOf), null);
  for (const [key, fields] of Object.entries(LISTS)) {
    const entries: [number, number, ...unknown[]][] = [];
    terrain.forEachWith(fields[0], (x, y) => {
      const cell = terrain.get(x, y);
      const given = fields.filter((field) => !isFlag(field) && cell[field] !== defaults[field]);
      const values = given.map((field) => (field === 'data' ? cell.data : savedForm(cell[field])));
      entries.push([x, y, ...values]);
    });
    if (entries.length > 0) json[key] = entries.toSorted((a, b) => a[1] - b[1] || a[0] - b[0]);
  }
  return withUnknownKeys(terrain, json);
}
