import { withRoom } from './grow.js';

/** A digit has about as many values as there are items, within these. */
const [LEAST_BITS, MOST_BITS] = [8, 11];

/** Sorts numbered items by whole keys, in linear time. Items with one key keep their order. */
export class RadixSorter {
  /** Of the last sort's keys. */
  least = 0;
  greatest = 0;
  private bits = LEAST_BITS;
  private items = new Int32Array(0);
  private keys = new Int32Array(0);
  private spareItems = new Int32Array(0);
  private spareKeys = new Int32Array(0);
  /** How many keys have each value of the present digit, and of the next. Each pass counts for the next. */
  private sizes = new Int32Array(2 ** MOST_BITS);
  private nextSizes = new Int32Array(2 ** MOST_BITS);

  /**
   * The key of an item is `table[item * stride + offset]`, and all lie within 2³⁰ of one another. What it
   * returns lasts until the next sort, and may be `items` itself.
   */
  sort(items: Int32Array, count: number, table: Int32Array, stride = 1, offset = 0): Int32Array {
    const bits = Math.min(Math.max(32 - Math.clz32(count), LEAST_BITS), MOST_BITS);
    this.bits = bits;
    this.makeRoom(count);
    this.gather(items, count, table, stride, offset);
    if (this.least === this.greatest) return items;
    // Measured from here, the keys have the same first digit.
    const base = (this.least >> bits) << bits;
    let sorted = items;
    let shift = 0;
    for (; ((this.greatest - base) >> shift) >> bits > 0; shift += bits) {
      sorted = this.deal(sorted, count, base, shift);
    }
    return this.dealLast(sorted, count, base, shift);
  }

  private gather(
    items: Int32Array,
    count: number,
    table: Int32Array,
    stride: number,
    offset: number,
  ): void {
    const { keys, sizes } = this;
    const mask = (1 << this.bits) - 1;
    let least = count > 0 ? table[items[0] * stride + offset] : 0;
    let greatest = least;
    sizes.fill(0, 0, mask + 1);
    for (let i = 0; i < count; i++) {
      const key = (keys[i] = table[items[i] * stride + offset]);
      if (key < least) least = key;
      if (key > greatest) greatest = key;
      sizes[key & mask]++;
    }
    this.least = least;
    this.greatest = greatest;
  }

  private deal(items: Int32Array, count: number, base: number, shift: number): Int32Array {
    const { keys, spareKeys, spareItems, nextSizes, bits } = this;
    const mask = (1 << bits) - 1;
    const starts = this.findStarts();
    nextSizes.fill(0, 0, mask + 1);
    for (let i = 0; i < count; i++) {
      const key = keys[i];
      const digits = (key - base) >> shift;
      const to = starts[digits & mask]++;
      spareItems[to] = items[i];
      spareKeys[to] = key;
      nextSizes[(digits >> bits) & mask]++;
    }
    this.sizes = nextSizes;
    this.nextSizes = starts;
    this.spareKeys = keys;
    this.keys = spareKeys;
    this.spareItems = this.items;
    return (this.items = spareItems);
  }

  private dealLast(items: Int32Array, count: number, base: number, shift: number): Int32Array {
    const { keys, spareItems } = this;
    const starts = this.findStarts();
    for (let i = 0; i < count; i++) spareItems[starts[(keys[i] - base) >> shift]++] = items[i];
    return spareItems;
  }

  /** Turns the sizes into where each value's items start. */
  private findStarts(): Int32Array<ArrayBuffer> {
    const { sizes } = this;
    for (let value = 0, start = 0, end = 1 << this.bits; value < end; value++) {
      const size = sizes[value];
      sizes[value] = start;
      start = (start + size) | 0;
    }
    return sizes;
  }

  private makeRoom(count: number): void {
    this.items = withRoom(this.items, count);
    this.keys = withRoom(this.keys, count);
    this.spareItems = withRoom(this.spareItems, count);
    this.spareKeys = withRoom(this.spareKeys, count);
  }
}
