import { goesByDepth } from '../../geometry/order/draw-mode.js';
import type { DrawMode } from '../../geometry/order/draw-mode.js';
import { nearnessOf } from '../../geometry/order/paint-order.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { withRoom } from '../../math/grow.js';
import { SortedList } from './sorted-list.js';

/** Bits that say in which passes a record is drawn. A free record has none. */
export const [SOLID, SOFT, SILHOUETTE, ON_TOP] = [1, 2, 4, 8];
/** By depth, cards tie by their feet. */
export const CARD = 16;
/** It ties with nothing. */
export const LIFTED = 32;
/** By depth, it comes last in the tie order. */
export const PARTICLE = 64;

export const [LAYER, BIAS, ORDER, NEARNESS, LEVEL, KEYS] = [0, 1, 2, 3, 4, 5];

/** A place in the tie order: the greater `layer` wins, then the greater `bias`, then `order`. */
export interface Rank {
  layer: number;
  bias: number;
  order: number;
}

/** Keeps the actors' records in each order that a pass needs. */
export class ActorOrder {
  kinds = new Uint8Array(64);
  /** How many records have translucent texels, and how many of those are cards. */
  softCount = 0;
  softCardCount = 0;
  private keys = new Float64Array(64 * KEYS);
  private mode: DrawMode = 'zbuffer';

  /** The twin of `compareCards`, and then the order of visiting. */
  readonly compareTies = (a: number, b: number): number => {
    const group = groupOf(this.kinds[a]);
    if (group !== groupOf(this.kinds[b])) return group - groupOf(this.kinds[b]);
    return group === 0 ? this.compareKeys(a, b, LAYER, ORDER) : this.compareTuples(a, b);
  };

  readonly compareTuples = (a: number, b: number): number =>
    this.compareKeys(a, b, NEARNESS, LEVEL) || this.compareKeys(a, b, LAYER, ORDER);

  /** Every record. */
  readonly byTie = new SortedList(this.compareTies, (record, keys, at) => {
    keys[at] = this.kinds[record] & CARD ? this.keys[record * KEYS + NEARNESS] : Infinity;
  });

  /** What a painter draws: by depth, only what is translucent. */
  readonly byTuple = new SortedList(this.compareTuples, (record, keys, at) => {
    keys[at] = this.keys[record * KEYS + NEARNESS];
  });

  clear(mode: DrawMode): void {
    this.mode = mode;
    this.softCount = this.softCardCount = 0;
    this.kinds.fill(0);
    this.byTie.clear();
    this.byTuple.clear();
  }

  /** Files a record by its piece. `role` is `SILHOUETTE`, `ON_TOP` or 0. Returns whether that is a change. */
  set(record: number, piece: Piece, role: number, { layer, bias, order }: Rank): boolean {
    if (record >= this.kinds.length) this.grow(record + 1);
    const { keys } = this;
    const at = record * KEYS;
    const byDepth = goesByDepth(this.mode);
    const texels = (piece.hasSolid ? SOLID : 0) | (piece.hasSoft ? SOFT : 0);
    const group = !byDepth ? 0 : piece.isParticle ? PARTICLE : piece.isCard ? CARD : 0;
    const ties = group | (piece.isLifted ? LIFTED : 0);
    const kind = role === ON_TOP ? role : role | texels | ties;
    const nearness = nearnessOf(piece, this.mode === 'frontmost' ? 'frontmost' : 'tuple');
    const hasSameKeys =
      keys[at + LAYER] === layer && keys[at + BIAS] === bias && keys[at + ORDER] === order;
    const hasSameRank = hasSameKeys && kind === this.kinds[record];
    if (hasSameRank && keys[at + NEARNESS] === nearness && keys[at + LEVEL] === piece.feetZ) {
      return false;
    }
    if (kind !== this.kinds[record]) this.setKind(record, kind);
    keys[at + LAYER] = layer;
    keys[at + BIAS] = bias;
    keys[at + ORDER] = order;
    keys[at + NEARNESS] = nearness;
    keys[at + LEVEL] = piece.feetZ;
    if (!hasSameRank || group !== 0) this.byTie.touch(record);
    if (byDepth ? kind & SOFT : kind !== ON_TOP) this.byTuple.touch(record);
    return true;
  }

  /** Whether a record comes after something with these keys: by its tuple, or else by its rank alone. */
  comesAfter(record: number, other: Float64Array, byTuple: boolean): boolean {
    for (let i = byTuple ? 0 : 2; i < KEYS; i++) {
      const key = (NEARNESS + i) % KEYS;
      if (this.keys[record * KEYS + key] !== other[key])
        return this.keys[record * KEYS + key] > other[key];
    }
    return true;
  }

  nearnessOf(record: number): number {
    return this.keys[record * KEYS + NEARNESS];
  }

  remove(record: number): void {
    this.setKind(record, 0);
    this.byTie.remove(record);
  }

  private setKind(record: number, kind: number): void {
    this.count(this.kinds[record], -1);
    this.count(kind, 1);
    this.kinds[record] = kind;
    this.byTuple.remove(record);
  }

  private count(kind: number, sign: number): void {
    if (kind & SOFT) this.softCount += sign;
    if (kind & SOFT && kind & CARD) this.softCardCount += sign;
  }

  private compareKeys(a: number, b: number, first: number, last: number): number {
    const { keys } = this;
    for (let key = first; key <= last; key++) {
      const one = keys[a * KEYS + key];
      const other = keys[b * KEYS + key];
      if (one !== other) return one < other ? -1 : 1;
    }
    return 0;
  }

  private grow(length: number): void {
    this.kinds = withRoom(this.kinds, length);
    this.keys = withRoom(this.keys, this.kinds.length * KEYS);
  }
}

function groupOf(kind: number): number {
  return kind & PARTICLE ? 1 : kind & CARD ? -1 : 0;
}
