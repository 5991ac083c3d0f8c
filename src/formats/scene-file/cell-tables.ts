import { checkNumber, FieldError, LIMITS, show } from '../../math/checks.js';
import { integerIn, listOf, orNull, tupleOf } from '../../math/rules.js';
import type { AnyChecks, Check } from '../../math/rules.js';
import type { CellRange } from '../../math/shapes.js';
import { CHUNK_BITS } from '../../scene/cells/chunk-grid.js';
import type { Json } from './saved-form.js';
import type { Section } from './section.js';

/** Visits the cells that hold something. */
export type CellWalk = (visit: (x: number, y: number, value: unknown) => void) => void;

export const checkCellAxis: Check<number> = integerIn(-LIMITS.coordinate, LIMITS.coordinate);
export const checkOrigin: Check<[number, number]> = tupleOf([checkCellAxis, checkCellAxis]);

/** A value for each cell of a block, indexed `[y][x]`. */
export function rowsOf(check: Check<unknown>): Check<unknown> {
  return listOf(listOf(check.rule?.is === 'nullable' ? check : orNull(check)));
}

/** The section itself and its `patches`, each of which has an origin and tables. */
export function blocksOf(section: Section, tables: AnyChecks): Section[] {
  const patches = section.children('patches');
  const known = ['origin', ...Object.keys(tables)];
  for (const patch of patches) {
    const stray = Object.keys(patch.values).find((key) => !known.includes(key));
    if (stray !== undefined) throw patch.error(stray, `a patch holds only ${known.join(', ')}`);
  }
  return [section, ...patches];
}

export function readRows(block: Section, key: string): unknown[][] {
  const rows = block.list(key);
  const width = Array.isArray(rows[0]) ? rows[0].length : 0;
  block.attempt(() => checkNumber(`${key} (cells)`, width * rows.length, 0, LIMITS.cells));
  return rows.map((row, y) => {
    if (Array.isArray(row) && row.length === width) return row;
    const expected = y === 0 ? 'a list' : `a list of ${width}, like the first row`;
    throw block.error(`${key}[${y}]`, `expected ${expected}, got ${show(row)}`);
  });
}

/** Calls `read` for each cell of a table that is not `null`. */
export function readTable(
  block: Section,
  key: string,
  read: (x: number, y: number, value: unknown) => void,
): void {
  const [left, top] = block.attempt(() => checkOrigin('origin', block.values.origin ?? [0, 0]));
  for (const [y, row] of readRows(block, key).entries()) {
    for (let x = 0; x < row.length; x++) {
      try {
        if (row[x] !== null) read(left + x, top + y, row[x]);
      } catch (error) {
        if (!(error instanceof FieldError)) throw error;
        throw block.error(`${key}[${y}][${x}]`, error.reason);
      }
    }
  }
}

/**
 * Tables of one block, or `patches` where the cells lie far apart, so that the space between them
 * costs nothing. Each block has the first table, and those others that hold something.
 */
export function writeTables(walks: Record<string, CellWalk>, empty: unknown): Json {
  const whole = new Block();
  const counts = Object.values(walks).map((walk) => {
    let count = 0;
    walk((x, y) => {
      whole.include(x, y);
      count++;
    });
    return count;
  });
  const most = Math.max(...counts);
  if (most === 0) return {};
  const [first] = Object.keys(walks);
  const fill = (blockAt: (x: number, y: number) => Block): void => {
    for (const [key, walk] of Object.entries(walks)) {
      walk((x, y, value) => {
        const block = blockAt(x, y);
        block.table(key, empty)[y - block.minY][x - block.minX] = value;
      });
    }
  };
  if (whole.area <= Math.min(LIMITS.cells, 4096 + 16 * most)) {
    whole.table(first, empty);
    fill(() => whole);
    return whole.json;
  }

  const patches = new Map<number, Block>();
  const patchAt = (x: number, y: number): Block => {
    const key = (y >> CHUNK_BITS) * 2 ** 16 + (x >> CHUNK_BITS);
    if (!patches.has(key)) patches.set(key, new Block());
    return patches.get(key) as Block;
  };
  for (const walk of Object.values(walks)) walk((x, y) => patchAt(x, y).include(x, y));
  for (const patch of patches.values()) patch.table(first, empty);
  fill(patchAt);
  return { patches: [...patches].toSorted(([a], [b]) => a - b).map(([, patch]) => patch.json) };
}

class Block implements CellRange {
  minX = Infinity;
  minY = Infinity;
  maxX = -Infinity;
  maxY = -Infinity;
  private readonly tables: Record<string, unknown[][]> = {};

  get area(): number {
    return (this.maxX - this.minX + 1) * (this.maxY - this.minY + 1);
  }

  get json(): Json {
    const { minX, minY } = this;
    return { ...((minX !== 0 || minY !== 0) && { origin: [minX, minY] }), ...this.tables };
  }

  include(x: number, y: number): void {
    if (x < this.minX) this.minX = x;
    if (x > this.maxX) this.maxX = x;
    if (y < this.minY) this.minY = y;
    if (y > this.maxY) this.maxY = y;
  }

  table(key: string, empty: unknown): unknown[][] {
    return (this.tables[key] ??= Array.from({ length: this.maxY - this.minY + 1 }, () =>
      new Array(this.maxX - this.minX + 1).fill(empty),
    ));
  }
}
