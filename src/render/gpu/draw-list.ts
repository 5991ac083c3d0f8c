import type { Edges } from '../../math/shapes.js';
import type { Device } from './device.js';
import type { Records } from './records.js';
import { LOOK, PARTICLE, SPRITE } from './sprite-tables.js';
import type { ParticleTable, SpriteTables } from './sprite-tables.js';
import { Table } from './table.js';

/** The words of a cut. It starts with its edges, as a record does, and then has its record's number. */
export const CUT_WORDS = 16;
export const CUT_RECORD = 4;

/**
 * The quads of one pass, in order. An entry is twice a record's number, or a sprite's or a particle's with its
 * bits, plus 1 for only its level part. In a list that is cut to regions, each entry is followed by its region.
 */
export class DrawList {
  readonly records: Records;
  /** Set while its entries number the cuts of `exact`, in place of records. */
  cuts: Table | null = null;
  /** Another that is drawn after it. Several passes can so share one, which is sent once. */
  tail: DrawList | null = null;
  /** What `clipped` was last cut to. */
  clippedFor = -1;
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

  get isEmpty(): boolean {
    return this.length === 0 && this.tail === null;
  }

  /** A list for its entries as they are cut to regions. */
  get clipped(): DrawList {
    return (this.ownClipped ??= new DrawList(this.records));
  }

  clear(): void {
    this.length = 0;
    this.cuts = this.tail = null;
  }

  /** Makes it so long, and gives its entries to be written. */
  reset(length: number): Int32Array {
    this.table.touch(0, (this.length = length));
    return this.table.words;
  }

  /** With `levelOnly`, the quad has only the rows of a box's top, or those below a card's feet. */
  add(record: number, levelOnly = false): void {
    this.push(2 * record + Number(levelOnly));
  }

  /** Adds a range of sprites: all of them, or given their kinds, those that have one kind. */
  addSprites(
    sprites: Int32Array,
    start: number,
    end: number,
    kinds: Uint8Array | null,
    kind: number,
  ): void {
    let { length } = this;
    if (start === end) return;
    this.table.touch(length, length + end - start);
    const { words } = this.table;
    const flag = SPRITE;
    for (let i = start; i < end; i++) {
      words[length] = flag | (sprites[i] << 1);
      length += kinds === null ? 1 : +((kinds[sprites[i]] & kind) !== 0);
    }
    this.length = length;
  }

  /** Adds a range of some entries. */
  append(entries: Int32Array, start: number, end: number): void {
    let { length } = this;
    if (start === end) return;
    this.table.touch(length, length + end - start);
    for (let i = start, { words } = this.table; i < end; i++) words[length++] = entries[i];
    this.length = length;
  }

  push(word: number): void {
    const { table, length } = this;
    if (length === table.words.length) table.touch(length, length + 1);
    table.words[this.length++] = word;
    this.isSent = false;
  }

  /** In a list that is cut to regions. */
  pushClipped(entry: number, region: number): void {
    const { table, length } = this;
    if (length === table.words.length) table.touch(length, length + 2);
    table.words[length] = entry;
    table.words[length + 1] = region;
    this.length = length + 2;
    this.isSent = false;
  }

  recordOf(entry: number): number {
    if (entry >= PARTICLE)
      return (this.records.particles as ParticleTable).recordOf(particleOf(entry));
    if (entry >= SPRITE)
      return (this.records.sprites as SpriteTables).states.words[4 * spriteOf(entry) + LOOK];
    return this.cuts ? this.cuts.words[(entry >> 1) * CUT_WORDS + CUT_RECORD] : entry >> 1;
  }

  /** The screen bounds of an entry. */
  edgesOf(entry: number, edges: Edges): Edges {
    const { records, cuts } = this;
    if (entry >= PARTICLE)
      return (records.particles as ParticleTable).edgesOf(particleOf(entry), edges);
    if (entry >= SPRITE) return records.edgesOfSprite(spriteOf(entry), edges);
    return cuts
      ? records.edgesAt(cuts, (entry >> 1) * CUT_WORDS, edges)
      : records.edgesOf(entry >> 1, edges);
  }

  upload(): ReturnType<Table['upload']> {
    if (!this.isSent) this.table.touch(0, this.length);
    this.isSent = true;
    return this.table.upload();
  }
}

export function spriteOf(entry: number): number {
  return (entry - SPRITE) >> 1;
}

function particleOf(entry: number): number {
  return (entry - PARTICLE) >> 1;
}

export function listTable(device: Device): Table {
  return new Table(device, (words) => `a pass has more than ${words / 2} quads`);
}
