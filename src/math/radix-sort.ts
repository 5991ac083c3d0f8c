import { withRoom } from './grow.js';

/** A digit has about as many values as there are items, within these. */
const [LEAST_BITS, MOST_BITS] = [8, 11];

/** Sorts numbered items by whole keys, in linear time. Items with one key keep their order. */
export class RadixSorter {
  /** Of the last sort's keys. */
  least = 0;
  greatest = 0;
  private items = new Int32Array(0);
  private keys = new Int32Array(0);
  private spareItems = new Int32Array(0);
  private spareKeys = new Int32Array(0);
  private readonly starts = new Int32Array(2 ** MOST_BITS);

  /**
   * The key of an item is `table[item * stride + offset]`, and all lie within 2³¹ of one another. What it
   * returns lasts until the next sort, and may be `items` itself.
   */
  sort(items: Int32Array, count: number, table: Int32Array, stride = 1, offset = 0): Int32Array {
    this.makeRoom(count);
    const varying = this.gather(items, count, table, stride, offset);
    if (varying === 0) return items;
    const first = 31 - Math.clz32(varying & -varying);
    const end = 32 - Math.clz32(this.greatest - this.least);
    const mostBits = Math.min(Math.max(32 - Math.clz32(count), LEAST_BITS), MOST_BITS);
    const bits = Math.ceil((end - first) / Math.ceil((end - first) / mostBits));
    let sorted = items;
    for (let shift = first; shift < end; shift += bits) {
      this.countDigits(count, shift, bits);
      sorted = this.deal(sorted, count, shift, bits, shift + bits >= end);
    }
    return sorted;
  }

  /** Returns the bits in which the keys differ from the first. */
  private gather(
    items: Int32Array,
    count: number,
    table: Int32Array,
    stride: number,
    offset: number,
  ): number {
    const { keys } = this;
    const first = count > 0 ? table[items[0] * stride + offset] : 0;
    let [least, greatest, varying] = [first, first, 0];
    for (let i = 0; i < count; i++) {
      const key = (keys[i] = table[items[i] * stride + offset]);
      if (key < least) least = key;
      if (key > greatest) greatest = key;
      varying |= key ^ first;
    }
    this.least = least;
    this.greatest = greatest;
    return varying;
  }

  private countDigits(count: number, shift: number, bits: number): void {
    const { keys, starts, least } = this;
    const mask = (1 << bits) - 1;
    starts.fill(0, 0, mask + 1);
    for (let i = 0; i < count; i++) starts[((keys[i] - least) >> shift) & mask]++;
    for (let digit = 0, start = 0; digit <= mask; digit++) {
      const size = starts[digit];
      starts[digit] = start;
      start += size;
    }
  }

  private deal(
    items: Int32Array,
    count: number,
    shift: number,
    bits: number,
    isLast: boolean,
  ): Int32Array {
    const { keys, spareKeys, spareItems, starts, least } = this;
    const mask = (1 << bits) - 1;
    for (let i = 0; i < count; i++) {
      const to = starts[((keys[i] - least) >> shift) & mask]++;
      spareItems[to] = items[i];
      if (!isLast) spareKeys[to] = keys[i];
    }
    this.spareItems = this.items;
    this.spareKeys = keys;
    this.keys = spareKeys;
    return (this.items = spareItems);
  }

  private makeRoom(count: number): void {
    this.items = withRoom(this.items, count);
    this.keys = withRoom(this.keys, count);
    this.spareItems = withRoom(this.spareItems, count);
    this.spareKeys = withRoom(this.spareKeys, count);
  }
}
