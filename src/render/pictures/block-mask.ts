import type { CellRange } from '../../math/shapes.js';

/** A bit for each block of a grid. Each row starts a word, whose lowest bit is its first block. */
export class BlockMask {
  words = new Int32Array(0);
  /** How many words a row has. */
  stride = 0;
  private columns = 0;
  private spare = new Int32Array(0);

  /** Clears it. */
  reset(columns: number, rows: number): void {
    this.columns = columns;
    this.stride = (columns + 31) >> 5;
    const length = this.stride * rows;
    if (length === this.words.length) this.words.fill(0);
    else [this.words, this.spare] = [new Int32Array(length), new Int32Array(length)];
  }

  count(): number {
    const { words } = this;
    let count = 0;
    for (let at = 0; at < words.length; at++) if (words[at] !== 0) count += countBits(words[at]);
    return count;
  }

  add(minX: number, minY: number, maxX: number, maxY: number): void {
    const { words, stride } = this;
    for (let column = minX >> 5; column <= maxX >> 5; column++) {
      const bits = bitsOf(column, minX, maxX);
      for (let y = minY; y <= maxY; y++) words[y * stride + column] |= bits;
    }
  }

  delete({ minX, minY, maxX, maxY }: CellRange): void {
    const { words, stride } = this;
    for (let column = minX >> 5; column <= maxX >> 5; column++) {
      const bits = bitsOf(column, minX, maxX);
      for (let y = minY; y <= maxY; y++) words[y * stride + column] &= ~bits;
    }
  }

  /** Whether it has all of some blocks of a row. */
  hasAll(minX: number, maxX: number, y: number): boolean {
    for (let column = minX >> 5; column <= maxX >> 5; column++) {
      if ((bitsOf(column, minX, maxX) & ~this.words[y * this.stride + column]) !== 0) return false;
    }
    return true;
  }

  /** Moves `blocks` on to the first run that it has, in their top row or a later one. Returns false if there is none. */
  findRun(blocks: CellRange): boolean {
    const { words, stride } = this;
    let at = blocks.minY * stride;
    while (at < words.length && words[at] === 0) at++;
    if (at === words.length) return false;
    const y = (blocks.minY = blocks.maxY = (at / stride) | 0);
    const first = lowestBit(words[at]);
    blocks.minX = 32 * (at - y * stride) + first;
    let gaps = ~words[at] & (-1 << first);
    while (gaps === 0 && ++at < (y + 1) * stride) gaps = ~words[at];
    blocks.maxX = 32 * (at - y * stride) + (gaps === 0 ? 0 : lowestBit(gaps)) - 1;
    return true;
  }

  /** The grid has moved on by so many blocks. It then has all that are new. */
  shift(across: number, down: number): void {
    const { words: before, spare: words, stride, columns } = this;
    const rows = before.length / stride;
    const whole = across >> 5;
    const part = across & 31;
    for (let y = 0; y < rows; y++) {
      const start = (y + down) * stride;
      const isNew = y + down < 0 || y + down >= rows;
      for (let column = 0; column < stride; column++) {
        const from = column + whole;
        const low = isNew || from < 0 || from >= stride ? -1 : before[start + from];
        const high = isNew || from < -1 || from >= stride - 1 ? -1 : before[start + from + 1];
        const bits = part === 0 ? low : (low >>> part) | (high << (32 - part));
        words[y * stride + column] = bits & bitsOf(column, 0, columns - 1);
      }
    }
    this.words = words;
    this.spare = before;
    if (across > 0) this.add(Math.max(columns - across, 0), 0, columns - 1, rows - 1);
  }
}

/** Those of one word of a row that lie in a run of blocks, which must reach that word. */
export function bitsOf(column: number, minX: number, maxX: number): number {
  const first = minX - (column << 5);
  const last = maxX - (column << 5);
  return (-1 << Math.max(first, 0)) & (-1 >>> (31 - Math.min(last, 31)));
}

export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

function countBits(word: number): number {
  const pairs = (word & 0x55555555) + ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
