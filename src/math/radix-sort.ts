import { withRoom } from './grow.js';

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

  /**
   * The key of an item is `table[item * stride + offset]`, and all lie within 2³⁰ of one another. What it
   * returns lasts until the next sort, and may be `items` itself.
   */
  sort(items: Int32Array, count: number, table: Int32Array, stride = 1, offset = 0): Int32Array {
    this.keys = withRoom(this.keys, count);
    this.packed = withRoom(this.packed, count);
    this.sorted = withRoom(this.sorted, count);
    this.gather(items, count, table, stride, offset);
    if (this.least === this.greatest) return items;
    const keyBits = 32 - Math.clz32(this.greatest - this.least);
    const mostBits = Math.min(MOST_BITS, Math.clz32(table.length / stride));
    // A round takes two digits, which as a rule are all.
    const rounds = Math.ceil(keyBits / (2 * mostBits));
    const bits = Math.ceil(keyBits / (2 * rounds));
    for (let round = 0; round < rounds; round++) {
      if (round > 0) this.gather(this.sorted, count, table, stride, offset);
      this.findStarts(count, 2 * bits * round, bits);
      this.dealByLow(round > 0 ? this.sorted : items, count, 2 * bits * round, bits);
      this.dealByHigh(count, bits);
    }
    return this.sorted;
  }

  private gather(
    items: Int32Array,
    count: number,
    table: Int32Array,
    stride: number,
    offset: number,
  ): void {
    const { keys } = this;
    let least = count > 0 ? table[items[0] * stride + offset] : 0;
    let greatest = least;
    for (let i = 0; i < count; i++) {
      const key = (keys[i] = table[items[i] * stride + offset]);
      if (key < least) least = key;
      if (key > greatest) greatest = key;
    }
    this.least = least;
    this.greatest = greatest;
  }

  private findStarts(count: number, shift: number, bits: number): void {
    const { keys, lows, highs } = this;
    const least = this.least | 0;
    const mask = (1 << bits) - 1;
    lows.fill(0, 0, mask + 1);
    highs.fill(0, 0, mask + 1);
    for (let i = 0; i < count; i++) {
      const digits = (keys[i] - least) >> shift;
      lows[digits & mask]++;
      highs[(digits >> bits) & mask]++;
    }
    sizesToStarts(lows, mask + 1);
    sizesToStarts(highs, mask + 1);
  }

  private dealByLow(items: Int32Array, count: number, shift: number, bits: number): void {
    const { keys, lows, packed } = this;
    const least = this.least | 0;
    const mask = (1 << bits) - 1;
    for (let i = 0; i < count; i++) {
      const digits = (keys[i] - least) >> shift;
      packed[lows[digits & mask]++] = (items[i] << bits) | ((digits >> bits) & mask);
    }
  }

  private dealByHigh(count: number, bits: number): void {
    const { highs, packed, sorted } = this;
    const mask = (1 << bits) - 1;
    for (let i = 0; i < count; i++) {
      const word = packed[i];
      sorted[highs[word & mask]++] = word >>> bits;
    }
  }
}

function sizesToStarts(sizes: Int32Array, length: number): void {
  for (let digit = 0, start = 0; digit < length; digit++) {
    const size = sizes[digit];
    sizes[digit] = start;
    start = (start + size) | 0;
  }
}
