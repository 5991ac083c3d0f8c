import { withRoom } from '../../math/grow.js';
import { IntList } from '../../geometry/order/lists.js';
import { nearnessOf } from '../../geometry/order/paint-order.js';
import { goesByDepth } from '../../geometry/order/draw-mode.js';
import type { DrawMode } from '../../geometry/order/draw-mode.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { WORDS } from '../gpu/records.js';
import type { Records } from '../gpu/records.js';
import { SortedList } from './sorted-list.js';

/** Bits that say in which passes a record is drawn. */
export const [SOLID, SOFT, SILHOUETTE, ON_TOP] = [1, 2, 4, 8];
/** With the z-buffer, cards tie by their feet. */
export const CARD = 16;
export const NONE = -1;

export const [LAYER, BIAS, ORDER, NEARNESS, LEVEL, KEYS] = [0, 1, 2, 3, 4, 5];

/** Told of what happens to records, before it does. */
export interface CastWatcher {
  /** A record is to be written or freed. */
  change(record: number, isSameOwner: boolean): void;
  /** One chain of records takes the place of another, which is about to be dropped. */
  replace(oldFirst: number, newFirst: number): void;
  clear(): void;
}

/** The actors that have a record on the GPU, kept in each order that a pass needs. */
export class Cast {
  readonly records: Records;
  watcher: CastWatcher | null = null;
  /** Told of each record that is written from a piece, or else freed. */
  follower: { note(record: number, piece: Piece | null): void } | null = null;
  kinds = new Uint8Array(64);
  /** Links the records of one owner. */
  next = new Int32Array(64);
  /** How many records have translucent texels. */
  softCount = 0;
  keys = new Float64Array(64 * KEYS);
  private mode: DrawMode = 'zbuffer';
  private used = 0;
  private readonly free = new IntList();

  /** The twin of `compareCards`, and then the order of visiting. */
  readonly compareTies = (a: number, b: number): number => {
    const cards = (this.kinds[b] & CARD) - (this.kinds[a] & CARD);
    if (cards !== 0) return cards;
    return this.kinds[a] & CARD ? this.compareTuples(a, b) : this.compareRanks(a, b);
  };

  private readonly compareRanks = (a: number, b: number): number => {
    const { keys } = this;
    const i = a * KEYS;
    const j = b * KEYS;
    if (keys[i + LAYER] !== keys[j + LAYER]) return keys[i + LAYER] < keys[j + LAYER] ? -1 : 1;
    if (keys[i + BIAS] !== keys[j + BIAS]) return keys[i + BIAS] < keys[j + BIAS] ? -1 : 1;
    return keys[i + ORDER] < keys[j + ORDER] ? -1 : 1;
  };

  readonly compareTuples = (a: number, b: number): number => {
    const { keys } = this;
    const i = a * KEYS;
    const j = b * KEYS;
    if (keys[i + NEARNESS] !== keys[j + NEARNESS]) {
      return keys[i + NEARNESS] < keys[j + NEARNESS] ? -1 : 1;
    }
    if (keys[i + LEVEL] !== keys[j + LEVEL]) return keys[i + LEVEL] < keys[j + LEVEL] ? -1 : 1;
    return this.compareRanks(a, b);
  };

  /** Every record. */
  readonly byTie = new SortedList(this.compareTies);
  /** What a painter draws: with the z-buffer, only what is translucent. */
  readonly byTuple = new SortedList(this.compareTuples);
  /** Every record by its left edge, from when the search for ties first needs that. */
  byLeft: SortedList | null = null;

  constructor(records: Records) {
    this.records = records;
  }

  clear(mode: DrawMode): void {
    this.mode = mode;
    this.watcher?.clear();
    this.used = this.free.length = this.softCount = 0;
    this.kinds.fill(0);
    this.byTie.clear();
    this.byTuple.clear();
    this.byLeft = null;
  }

  /** A free record, linked to nothing. */
  take(): number {
    const record = this.free.length > 0 ? this.free.pop() : this.used++;
    if (record === this.kinds.length) this.grow();
    this.next[record] = NONE;
    return record;
  }

  /** Frees a record and all that are linked after it. */
  drop(first: number): void {
    for (let record = first; record !== NONE; record = this.next[record]) {
      this.watcher?.change(record, false);
      this.follower?.note(record, null);
      if (this.kinds[record] & SOFT) this.softCount--;
      this.kinds[record] = 0;
      this.byTie.remove(record);
      this.byTuple.remove(record);
      this.byLeft?.remove(record);
      this.free.push(record);
    }
  }

  /** Gives a record its place in the tie order. Call it before `write`. */
  rank(record: number, layer: number, bias: number, order: number): void {
    const { keys } = this;
    const at = record * KEYS;
    const same = keys[at + LAYER] === layer && keys[at + BIAS] === bias;
    if (same && keys[at + ORDER] === order && this.kinds[record] !== 0) return;
    keys[at + LAYER] = layer;
    keys[at + BIAS] = bias;
    keys[at + ORDER] = order;
    this.byTie.touch(record);
  }

  /** `role` is `SILHOUETTE`, `ON_TOP` or 0. */
  write(record: number, piece: Piece, role: number): void {
    const byDepth = goesByDepth(this.mode);
    const card = byDepth && piece.isCard ? CARD : 0;
    const texels = (+piece.hasSolid * SOLID) | (+piece.hasSoft * SOFT);
    const kind = role === ON_TOP ? role : role | texels | card;
    const before = this.kinds[record];
    this.watcher?.change(record, before !== 0);
    this.follower?.note(record, piece);
    // Equal pieces must have equal words, also those that neither uses.
    if (before === 0) this.records.words.fill(0, record * WORDS, (record + 1) * WORDS);
    if (kind !== before) {
      this.softCount += ((kind & SOFT) - (before & SOFT)) / SOFT;
      this.kinds[record] = kind;
      this.byTie.touch(record);
      this.byTuple.remove(record);
    }
    this.records.write(record, piece);
    this.byLeft?.touch(record);
    const sort = this.mode === 'frontmost' ? 'frontmost' : 'tuple';
    this.keys[record * KEYS + NEARNESS] = nearnessOf(piece, sort);
    this.keys[record * KEYS + LEVEL] = piece.feetZ;
    if (kind & CARD) this.byTie.touch(record);
    if (byDepth ? kind & SOFT : kind !== ON_TOP) this.byTuple.touch(record);
  }

  private grow(): void {
    this.kinds = withRoom(this.kinds, this.used);
    this.next = withRoom(this.next, this.kinds.length);
    this.keys = withRoom(this.keys, this.kinds.length * KEYS);
  }
}
