import { Highest } from '../../math/highest.js';
import type { Corners } from '../../math/slope.js';
import { DRAWN, SLOPE, SOLID } from '../changes/change-log.js';
import type { ChangeLog } from '../changes/change-log.js';
import type { ValueStore } from './cell-store.js';
import { CHUNK_SIDE, indexInChunk } from './chunk-grid.js';
import type { ChunkGrid } from './chunk-grid.js';

interface Columns {
  readonly heights: ChunkGrid;
  readonly ramps: ChunkGrid;
  readonly rises: ChunkGrid;
  readonly slopes: ValueStore<Corners | null>;
  readonly isSloped: boolean;
}

/** Follows the tops of the terrain's columns, while a stretch of cells in one row of a chunk is written. */
export class Summits {
  readonly highest = new Highest();
  private readonly before = new Float64Array(CHUNK_SIDE);
  private readonly after = new Float64Array(CHUNK_SIDE);
  /** A bit for each cell that had a ramp. */
  private hadRamps = 0;
  private wasSloped = false;

  constructor(
    private readonly columns: Columns,
    private readonly changes: ChangeLog,
  ) {}

  /** Before the cells are written. */
  note(x: number, y: number, length: number): void {
    const { ramps } = this.columns;
    this.wasSloped = this.measure(x, y, length, this.before);
    this.hadRamps = 0;
    for (let i = 0; this.wasSloped && i < length; i++) {
      if (ramps.get(x + i, y) !== 0) this.hadRamps |= 1 << i;
    }
  }

  /** After it. Of a ramp and a slope on one cell, the newer stays. Returns what the change concerns. */
  settle(x: number, y: number, length: number): number {
    const { before, after, columns } = this;
    const { ramps, slopes } = columns;
    for (let i = 0; ramps.count > 0 && i < length; i++) {
      if (slopes.get(x + i, y) === null || ramps.get(x + i, y) === 0) continue;
      if (this.hadRamps & (1 << i)) ramps.set(x + i, y, 0);
      else slopes.set(x + i, y, null);
    }
    const isSloped = this.measure(x, y, length, after);
    for (let i = 0; i < length; i++) {
      if (before[i] <= 0 && after[i] <= 0) continue;
      this.highest.replace(before[i], after[i]);
      this.changes.reach(0, after[i]);
    }
    return DRAWN | SOLID | (this.wasSloped || isSloped ? SLOPE : 0);
  }

  /** Writes the top of each column. Returns whether any is not level. */
  private measure(x: number, y: number, length: number, tops: Float64Array): boolean {
    const { heights, ramps, rises, slopes, isSloped } = this.columns;
    const cells = heights.chunkAt(x, y)?.cells;
    const first = indexInChunk(x, y);
    for (let i = 0; i < length; i++) tops[i] = cells ? cells[first + i] : heights.empty;
    let hasRise = false;
    for (let i = 0; isSloped && i < length; i++) {
      const corners = slopes.get(x + i, y);
      if (corners === null && ramps.get(x + i, y) === 0) continue;
      tops[i] += corners === null ? rises.get(x + i, y) : Math.max(...corners);
      hasRise = true;
    }
    return hasRise;
  }
}
