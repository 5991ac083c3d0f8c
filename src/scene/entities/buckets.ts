export const NONE = -1;
/** A slot's integers: its bucket, and its place in that bucket's chain. */
const [COLUMN, ROW, LEVEL, NEXT, PREVIOUS, FIELDS] = [0, 1, 2, 3, 4, 5];

/** Files numbered slots under the cells of several grids, in one hash table of chains. */
export class Buckets {
  /** A slot that is not filed has the level `NONE`. */
  private links = new Int32Array(0);
  private heads = new Int32Array(0);

  /** Makes room for this many slots, which is a power of two. */
  resize(slots: number): void {
    const before = this.links;
    this.links = new Int32Array(slots * FIELDS).fill(NONE);
    this.links.set(before);
    this.heads = new Int32Array(2 * slots).fill(NONE);
    for (let slot = 0; slot < slots; slot++) if (this.levelOf(slot) !== NONE) this.link(slot);
  }

  levelOf(slot: number): number {
    return this.links[slot * FIELDS + LEVEL];
  }

  /** The level `NONE` takes the slot out. */
  file(slot: number, column: number, row: number, level: number): void {
    const { links } = this;
    const at = slot * FIELDS;
    if (this.isIn(at, column, row, level)) return;
    if (links[at + LEVEL] !== NONE) this.unlink(at);
    links[at + COLUMN] = column;
    links[at + ROW] = row;
    links[at + LEVEL] = level;
    if (level !== NONE) this.link(slot);
  }

  /** The slot after `slot` in a bucket, or with `NONE` its first. */
  next(slot: number, column: number, row: number, level: number): number {
    const { links } = this;
    let next =
      slot === NONE ? this.heads[this.hash(column, row, level)] : links[slot * FIELDS + NEXT];
    while (next !== NONE && !this.isIn(next * FIELDS, column, row, level)) {
      next = links[next * FIELDS + NEXT];
    }
    return next;
  }

  private isIn(at: number, column: number, row: number, level: number): boolean {
    const { links } = this;
    return links[at + COLUMN] === column && links[at + ROW] === row && links[at + LEVEL] === level;
  }

  private hash(column: number, row: number, level: number): number {
    const mixed = Math.imul(column, 0x9e3779b1) + Math.imul(row, 0x85ebca6b) + level * 7919;
    return (mixed ^ (mixed >>> 15)) & (this.heads.length - 1);
  }

  private bucketOf(at: number): number {
    const { links } = this;
    return this.hash(links[at + COLUMN], links[at + ROW], links[at + LEVEL]);
  }

  private link(slot: number): void {
    const { links, heads } = this;
    const at = slot * FIELDS;
    const bucket = this.bucketOf(at);
    const next = heads[bucket];
    links[at + NEXT] = next;
    links[at + PREVIOUS] = NONE;
    if (next !== NONE) links[next * FIELDS + PREVIOUS] = slot;
    heads[bucket] = slot;
  }

  private unlink(at: number): void {
    const { links } = this;
    const next = links[at + NEXT];
    const previous = links[at + PREVIOUS];
    if (next !== NONE) links[next * FIELDS + PREVIOUS] = previous;
    if (previous === NONE) this.heads[this.bucketOf(at)] = next;
    else links[previous * FIELDS + NEXT] = next;
  }
}
