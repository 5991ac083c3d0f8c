import { ROW_BITS } from '../../geometry/pieces/particles/course.js';
import { withRoom } from '../../math/grow.js';
import { IntList, sizesToStarts } from '../../math/lists.js';
import { DrawList } from '../gpu/draw-list.js';
import type { Records } from '../gpu/records.js';
import { PARTICLE } from '../gpu/sprite-tables.js';

/** Sorts particles by the rows that they stand in, by counting. Within a row they stay as they came. */
export class ParticleOrder {
  /** After `finish`. */
  readonly list: DrawList;
  /** The start and the end of each run that was added. */
  private readonly runs = new IntList();
  /** By particle, counted from the first row. One more row than there are holds those that do not show. */
  private rows = new Int32Array(0);
  /** By row, how many stand in it. After `finish`, how many stand in it or behind it. */
  private sizes = new Int32Array(0);
  private firstRow = 0;
  private rowCount = 0;

  constructor(records: Records) {
    this.list = new DrawList(records);
  }

  /** It leaves out those that stand beyond two nearnesses, in steps from the origin. */
  begin(farthest: number, nearest: number): void {
    this.firstRow = (farthest >> ROW_BITS) - 1;
    this.rowCount = Math.max((nearest >> ROW_BITS) + 3 - this.firstRow, 0);
    this.sizes = withRoom(this.sizes, this.rowCount + 1).fill(0, 0, this.rowCount + 1);
    this.runs.length = 0;
  }

  /** Adds those of a run of the table's courses that show at a tick. This is `Flight`'s nearness alone. */
  add(courses: Int32Array, start: number, end: number, tick: number): void {
    if (start >= end) return;
    const { runs } = this;
    if (runs.length > 0 && runs.data[runs.length - 1] === start) runs.pop();
    else runs.push(start);
    runs.push(end);
    const rows = (this.rows = withRoom(this.rows, end));
    const { sizes } = this;
    const firstRow = this.firstRow | 0;
    const rowCount = this.rowCount | 0;
    const now = tick | 0;
    // The words are `NEARNESS`, its speed, `BORN` and `SHOWN`. Names would be looked up every time.
    for (let particle = start | 0, stop = end | 0; particle < stop; particle++) {
      const at = particle << 4;
      const age = (now - courses[at | 8]) | 0;
      const gain = Math.floor(courses[at | 6] * (age * (1 / 4096))) | 0;
      let row = (((courses[at | 2] + gain + 64) >> 7) - firstRow) | 0;
      if (age < 0 || age >= courses[at | 12] || row < 0 || row >= rowCount) row = rowCount;
      rows[particle] = row;
      sizes[row]++;
    }
  }

  finish(): void {
    const { runs, rows, sizes, rowCount, list } = this;
    const flag = PARTICLE;
    const hidden = sizes[rowCount];
    sizesToStarts(sizes, rowCount + 1);
    const entries = list.reset(sizes[rowCount] + hidden);
    list.length -= hidden;
    for (let run = 0; run < runs.length; run += 2) {
      for (let particle = runs.data[run], end = runs.data[run + 1]; particle < end; particle++)
        entries[sizes[rows[particle]]++] = flag | (particle << 1);
    }
  }

  /** How many stand behind a nearness. */
  countBehind(nearness: number): number {
    const row = Math.ceil(nearness / (1 << ROW_BITS)) - 1 - this.firstRow;
    return row < 0 ? 0 : row < this.rowCount ? this.sizes[row] : this.list.length;
  }
}
