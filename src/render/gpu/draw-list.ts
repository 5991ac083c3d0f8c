import type { Device } from './device.js';
import type { Records } from './records.js';
import { Table } from './table.js';

/** The words of a cut. It starts with its edges, as a record does, and then has its record's number. */
export const CUT_WORDS = 16;
export const CUT_RECORD = 4;

/**
 * The quads of one pass, in order. An entry is twice a record's number, plus 1 for only its level part.
 * In a list that is cut to regions, each entry is followed by its region.
 */
export class DrawList {
  readonly records: Records;
  /** Set while its entries number the cuts of `exact`, in place of records. */
  cuts: Table | null = null;
  /** In words. */
  length = 0;
  private readonly table: Table;
  private isSent = true;
  private ownClipped: DrawList | null = null;

  constructor(records: Records) {
    this.records = records;
    this.table = listTable(records.device);
  }

  get entries(): Int32Array {
    return this.table.words;
  }

  /** A list for its entries as they are cut to regions. */
  get clipped(): DrawList {
    return (this.ownClipped ??= new DrawList(this.records));
  }

  clear(): void {
    this.length = 0;
    this.cuts = null;
  }

  /** With `levelOnly`, the quad has only the rows of a box's top, or those below a card's feet. */
  add(record: number, levelOnly = false): void {
    this.push(2 * record + Number(levelOnly));
  }

  push(word: number): void {
    const { table, length } = this;
    if (length === table.words.length) table.touch(length, length + 1);
    table.words[this.length++] = word;
    this.isSent = false;
  }

  recordOf(entry: number): number {
    return this.cuts ? this.cuts.words[(entry >> 1) * CUT_WORDS + CUT_RECORD] : entry >> 1;
  }

  upload(): ReturnType<Table['upload']> {
    if (!this.isSent) this.table.touch(0, this.length);
    this.isSent = true;
    return this.table.upload();
  }
}

export function listTable(device: Device): Table {
  return new Table(device, (words) => `a pass has more than ${words / 2} quads`);
}
