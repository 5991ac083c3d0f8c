import { withRoom } from './grow.js';
import { sizesToStarts } from './lists.js';

/** With a longer digit, the places that a pass writes to no longer fit the cache. */
const MOST_BITS = 11;

/** Sorts numbered items by whole keys, in linear time. Items with one key keep their order. */
export class RadixSorter {
  /** Of the last sort's keys. */
  least = 0;
  greatest = 0;
  private keys = new Int32Array(0);
  /** Items in the order of their low digits, each with its high digit in its last bits. */
  private packed = new Int32Array(0);
  private sorted = new Int32Array(0);
  /** For each value of a digit, where its next item goes. */
  private readonly lows = new Int32Array(2 ** MOST_BITS);
  private readonly highs = new Int32Array(2 ** MOST_BITS);
  /** Keys are measured from `base`, in rounds of two digits. As a rule, one sort's digits serve the next. */
  private base = 0;
  private bits = 0;
  private rounds = 1;

  /**
   * The key of an item is `table[item * stride + offset]`, and all lie within 2³⁰ of one another. What it
   * returns lasts until the next sort, and may be `items` itself.
   */
  sort(items: Int32Array, count: number, table: Int32Array, stride = 1, offset = 0): Int32Array {
    this.keys = withRoom(this.keys, count);
    this.packed = withRoom(this.packed, count);
    this.sorted = withRoom(this.sorted, count);
    this.countDigits(items, count, table, stride, offset, 0);
    if (this.least === this.greatest) return items;
    const isCounted = this.keepsDigits(Math.min(MOST_BITS, Math.clz32(table.length / stride)));
    for (let round = 0, from = items; round < this.rounds; round++, from = this.sorted) {
      if (round > 0 || !isCounted) this.countDigits(from, count, table, stride, offset, round);
      this.dealByLow(from, count);
      this.dealByHigh(count);
    }
    return this.sorted;
  }

  /** Chooses other digits if the keys have left these, or fill few of them. Returns whether it kept them. */
  private keepsDigits(mostBits: number): boolean {
    const { least, greatest, base, bits } = this;
    const range = greatest - least;
    const capacity = 2 ** Math.min(2 * bits * this.rounds, 31);
    const holdsKeys = least >= base && greatest - base < capacity;
    if (holdsKeys && 16 * range > capacity && bits <= mostBits) return true;
    const slack = range >> 4;
    const keyBits = 32 - Math.clz32(range + 2 * slack);
    this.base = (least - slack) | 0;
    this.rounds = Math.ceil(keyBits / (2 * mostBits));
    this.bits = Math.ceil(keyBits / (2 * this.rounds));
    return false;
  }

  private countDigits(
    items: Int32Array,
    count: number,
    table: Int32Array,
    stride: number,
    offset: number,
    round: number,
  ): void {
    const { keys, lows, highs, bits } = this;
    const base = this.base | 0;
    const shift = 2 * bits * round;
    const mask = (1 << bits) - 1;
    let least = count > 0 ? table[items[0] * stride + offset] : 0;
    let greatest = least;
    lows.fill(0, 0, mask + 1);
    highs.fill(0, 0, mask + 1);
    for (let i = 0; i < count; i++) {
      const key = table[(Math.imul(items[i], stride) + offset) | 0];
      const digits = (keys[i] = (key - base) >> shift);
      lows[digits & mask]++;
      highs[(digits >> bits) & mask]++;
      if (key < least) least = key;
      if (key > greatest) greatest = key;
    }
    this.least = least;
    this.greatest = greatest;
  }

  private dealByLow(items: Int32Array, count: number): void {
    const { keys, lows, packed, bits } = this;
    const mask = (1 << bits) - 1;
    sizesToStarts(lows, mask + 1);
    for (let i = 0; i < count; i++) {
      const digits = keys[i];
      packed[lows[digits & mask]++] = (items[i] << bits) | ((digits >> bits) & mask);
    }
  }

  private dealByHigh(count: number): void {
    const { highs, packed, sorted, bits } = this;
    const mask = (1 << bits) - 1;
    sizesToStarts(highs, mask + 1);
    for (let i = 0; i < count; i++) {
      const word = packed[i];
      sorted[highs[word & mask]++] = word >>> bits;
    }
  }
}
