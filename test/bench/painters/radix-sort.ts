const DIGIT_BITS = 11;
const DIGIT_MASK = 2 ** DIGIT_BITS - 1;

/** Sorts items by whole keys below 2²², in two passes, and allocates nothing. */
export class RadixSort {
  /** Fill these before each sort. */
  readonly keys: Int32Array;
  readonly items: Int32Array;
  private readonly spareKeys: Int32Array;
  private readonly spareItems: Int32Array;
  private readonly lowStarts = new Int32Array(DIGIT_MASK + 1);
  private readonly highStarts = new Int32Array(DIGIT_MASK + 1);

  constructor(room: number) {
    this.keys = new Int32Array(room);
    this.items = new Int32Array(room);
    this.spareKeys = new Int32Array(room);
    this.spareItems = new Int32Array(room);
  }

  /** Gives the first `count` items, from the least key up. */
  sort(count: number): Int32Array {
    const { keys, items, spareKeys, spareItems, lowStarts, highStarts } = this;
    if (count < 2) return items;
    lowStarts.fill(0);
    highStarts.fill(0);
    for (let i = 0; i < count; i++) {
      lowStarts[keys[i] & DIGIT_MASK]++;
      highStarts[keys[i] >> DIGIT_BITS]++;
    }
    countsToStarts(lowStarts);
    countsToStarts(highStarts);
    for (let i = 0; i < count; i++) {
      const place = lowStarts[keys[i] & DIGIT_MASK]++;
      spareKeys[place] = keys[i];
      spareItems[place] = items[i];
    }
    for (let i = 0; i < count; i++) items[highStarts[spareKeys[i] >> DIGIT_BITS]++] = spareItems[i];
    return items;
  }
}

function countsToStarts(counts: Int32Array): void {
  for (let digit = 0, start = 0; digit < counts.length; digit++) {
    const count = counts[digit];
    counts[digit] = start;
    start += count;
  }
}
