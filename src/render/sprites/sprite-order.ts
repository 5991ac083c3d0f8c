import { LATTICE } from '../../geometry/surface/piece.js';
import { withRoom } from '../../math/grow.js';
import { RadixSorter } from '../../math/radix-sort.js';
import { BIAS, LAYER, LEVEL, NEARNESS as NEARNESS_KEY, ORDER } from '../actors/actor-order.js';
import type { Rank } from '../actors/actor-order.js';
import { SortedList } from '../actors/sorted-list.js';
import type { Origin } from '../gpu/origin.js';
import { NEARNESS } from '../gpu/sprite-tables.js';
import type { Table } from '../gpu/table.js';

const RANK = 3;

/** Some sprites in an order. Only the first `count` are meant. */
export interface SortedSprites {
  items: Int32Array;
  count: number;
}

/** Keeps sprites in the order of cards: by nearness, then by level, and then by rank. */
export class SpriteOrder {
  /** By sprite, in lattice steps. */
  levels = new Int32Array(0);
  /** After `update`. Those that are on top go by rank alone. */
  readonly cards: SortedSprites = { items: new Int32Array(0), count: 0 };
  readonly onTop: SortedList;
  /** Whether any nearness, and whether any level, has changed since then. */
  hasMoved = false;
  hasClimbed = false;
  private readonly poses: Table;
  private readonly origin: Origin;
  private ranks = new Float64Array(0);
  private readonly byRank: SortedList;
  private byLevel: Int32Array = new Int32Array(0);
  private readonly levelSorter = new RadixSorter();
  private readonly nearnessSorter = new RadixSorter();

  constructor(poses: Table, origin: Origin) {
    const putKey = (sprite: number, keys: Float64Array, at: number): void => {
      keys[at] = this.ranks[sprite * RANK + LAYER];
    };
    this.poses = poses;
    this.origin = origin;
    this.byRank = new SortedList(this.compareRanks, putKey);
    this.onTop = new SortedList(this.compareRanks, putKey);
  }

  /** The levels of the cards, after `update`. */
  get lowest(): number {
    return this.levelSorter.least / LATTICE;
  }

  get highest(): number {
    return this.levelSorter.greatest / LATTICE;
  }

  makeRoom(count: number): void {
    this.levels = withRoom(this.levels, count);
    this.ranks = withRoom(this.ranks, count * RANK);
  }

  clear(): void {
    this.byRank.clear();
    this.onTop.clear();
    this.hasClimbed = true;
  }

  hasRank(sprite: number, { layer, bias, order }: Rank): boolean {
    const { ranks } = this;
    const at = sprite * RANK;
    return ranks[at + LAYER] === layer && ranks[at + BIAS] === bias && ranks[at + ORDER] === order;
  }

  add(sprite: number, { layer, bias, order }: Rank, isOnTop: boolean): void {
    this.ranks[sprite * RANK + LAYER] = layer;
    this.ranks[sprite * RANK + BIAS] = bias;
    this.ranks[sprite * RANK + ORDER] = order;
    (isOnTop ? this.onTop : this.byRank).touch(sprite);
    this.hasClimbed ||= !isOnTop;
  }

  remove(sprite: number, isOnTop: boolean): void {
    (isOnTop ? this.onTop : this.byRank).remove(sprite);
    this.hasClimbed ||= !isOnTop;
  }

  update(): void {
    const { items, count } = this.byRank.update();
    this.onTop.update();
    if (this.hasClimbed) this.byLevel = this.levelSorter.sort(items, count, this.levels);
    if (this.hasClimbed || this.hasMoved) {
      this.cards.items = this.nearnessSorter.sort(
        this.byLevel,
        count,
        this.poses.words,
        4,
        NEARNESS,
      );
    }
    this.cards.count = count;
    this.hasClimbed = this.hasMoved = false;
  }

  /** Writes a sprite's keys as `ActorOrder` has a record's. */
  keysOf(sprite: number, keys: Float64Array): Float64Array {
    const { ranks, origin } = this;
    for (let key = LAYER; key <= ORDER; key++) keys[key] = ranks[sprite * RANK + key];
    keys[NEARNESS_KEY] = this.poses.words[4 * sprite + NEARNESS] / LATTICE + origin.x + origin.y;
    keys[LEVEL] = this.levels[sprite] / LATTICE;
    return keys;
  }

  private readonly compareRanks = (a: number, b: number): number => {
    const { ranks } = this;
    for (let key = LAYER; key <= ORDER; key++) {
      const one = ranks[a * RANK + key];
      const other = ranks[b * RANK + key];
      if (one !== other) return one < other ? -1 : 1;
    }
    return 0;
  };
}
