import { FAR } from '../../math/cell-range.js';
import type { CellRange } from '../../math/shapes.js';
import { FIELDS, LENGTH, MAX_X, MAX_Y, MIN_X, MIN_Y, WHAT } from './change-log.js';
import type { ChangeLog } from './change-log.js';

/** Steps through the changes that have one of some bits. Its fields are the present change. */
export class ChangeReader implements CellRange {
  what = 0;
  subject: object | null = null;
  minX = 0;
  minY = 0;
  maxX = 0;
  maxY = 0;
  private readonly log: ChangeLog;
  private readonly wanted: number;
  private seen: number;

  /** It starts after all that has happened so far. */
  constructor(log: ChangeLog, wanted: number) {
    this.log = log;
    this.wanted = wanted;
    this.seen = log.end;
  }

  get isEverywhere(): boolean {
    return this.maxX === FAR;
  }

  /** How many entries, of any kind, it has not looked at. */
  get backlog(): number {
    return this.log.end - this.seen;
  }

  /** Changes that the log has lost come as one, to anything and everywhere. */
  next(): boolean {
    const { entries, subjects, end } = this.log;
    if (this.backlog > LENGTH) return this.catchUp();
    while (this.seen < end) {
      const slot = this.seen++ % LENGTH;
      const at = slot * FIELDS;
      if ((entries[at + WHAT] & this.wanted) === 0) continue;
      this.what = entries[at + WHAT];
      this.subject = subjects[slot];
      this.minX = entries[at + MIN_X];
      this.minY = entries[at + MIN_Y];
      this.maxX = entries[at + MAX_X];
      this.maxY = entries[at + MAX_Y];
      return true;
    }
    return false;
  }

  /** As `next`, but a subject's changes that follow one another side by side come as one block. */
  nextRun(): boolean {
    if (!this.next()) return false;
    const { entries, subjects, end } = this.log;
    for (; this.seen < end; this.seen++) {
      const slot = this.seen % LENGTH;
      const at = slot * FIELDS;
      if ((entries[at + WHAT] & this.wanted) === 0) continue;
      const isBeside =
        entries[at + MIN_X] <= this.maxX + 1 &&
        entries[at + MAX_X] >= this.minX - 1 &&
        entries[at + MIN_Y] <= this.maxY + 1 &&
        entries[at + MAX_Y] >= this.minY - 1;
      if (!isBeside || subjects[slot] !== this.subject) break;
      this.what |= entries[at + WHAT];
      this.minX = Math.min(this.minX, entries[at + MIN_X]);
      this.minY = Math.min(this.minY, entries[at + MIN_Y]);
      this.maxX = Math.max(this.maxX, entries[at + MAX_X]);
      this.maxY = Math.max(this.maxY, entries[at + MAX_Y]);
    }
    return true;
  }

  /** Whether an unread change touches a block of cells. It reads them all. */
  touches(minX: number, minY: number, maxX: number, maxY: number): boolean {
    while (this.next()) {
      if (this.minX > maxX || this.maxX < minX || this.minY > maxY || this.maxY < minY) continue;
      this.skip();
      return true;
    }
    return false;
  }

  skip(): void {
    this.seen = this.log.end;
  }

  private catchUp(): boolean {
    const missed = this.log.endOf(this.wanted) > this.seen;
    this.skip();
    this.what = this.wanted;
    this.subject = null;
    this.minX = this.minY = -FAR;
    this.maxX = this.maxY = FAR;
    return missed;
  }
}
