import { withRoom } from './grow.js';

/** A list of integers that keeps its storage when emptied, so that a steady frame allocates nothing. */
export class IntList {
  data = new Int32Array(64);
  length = 0;

  push(value: number): void {
    if (this.length === this.data.length) this.data = withRoom(this.data, this.length + 1);
    this.data[this.length++] = value;
  }

  pop(): number {
    return this.data[--this.length];
  }

  /** Makes the list `length` copies of `value`, and returns its storage. */
  reset(length: number, value: number): Int32Array {
    this.data = withRoom(this.data, length);
    this.length = length;
    return this.data.fill(value, 0, length);
  }
}

/** As an `IntList`, for fractions. */
export class FloatList {
  data = new Float64Array(64);
  length = 0;

  push(value: number): void {
    if (this.length === this.data.length) this.data = withRoom(this.data, this.length + 1);
    this.data[this.length++] = value;
  }

  pop(): number {
    return this.data[--this.length];
  }
}

/** Turns the sizes of `count` buckets into their ends. Filling each backwards then leaves its start. */
export function sizesToEnds(sizes: Int32Array, count: number): number {
  for (let bucket = 1; bucket <= count; bucket++) sizes[bucket] += sizes[bucket - 1];
  return sizes[count];
}

/** The same into their starts. Filling each forwards then leaves its end. */
export function sizesToStarts(sizes: Int32Array, count: number): void {
  for (let bucket = 0, start = 0; bucket < count; bucket++) {
    const size = sizes[bucket];
    sizes[bucket] = start;
    start = (start + size) | 0;
  }
}
