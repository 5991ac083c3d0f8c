/**
 * The highest of some numbers that come and go, and never below 0. After the highest has gone it
 * may be up to twice too high, which saves looking at all the others.
 */
export class Highest {
  value = 0;
  /** How many numbers there are of each length in bits. */
  private readonly counts = new Int32Array(33);

  /** One number takes the place of another. 0 stands for none. */
  replace(before: number, after: number): void {
    if (before <= 0 && after <= 0) return;
    if (after > this.value) this.value = after;
    const from = bitsOf(before);
    const to = bitsOf(after);
    if (from === to) return;
    const { counts } = this;
    counts[to]++;
    if (--counts[from] > 0 || from < to) return;
    let bits = counts.length - 1;
    while (bits > 0 && counts[bits] === 0) bits--;
    this.value = Math.min(this.value, 2 ** bits - 1);
  }
}

function bitsOf(value: number): number {
  return value > 0 ? 32 - Math.clz32(Math.ceil(Math.min(value, 2 ** 31))) : 0;
}
