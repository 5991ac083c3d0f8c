import { DataTexture, IntType, RGBAIntegerFormat } from 'three';
import type { Device } from './device.js';

/** In texels. It is the least that WebGL2 promises; `wordsAt` in shaders/prelude.glsl has the same. */
const WIDTH = 2048;
const ROW_WORDS = 4 * WIDTH;
const ROW_BITS = Math.log2(ROW_WORDS);
const LEAST_WORDS = 256;

interface Range {
  start: number;
  count: number;
}

/** Words that the shaders read, four to a texel of a texture. Only what was touched is sent. */
export class Table {
  words = new Int32Array(LEAST_WORDS);
  floats = new Float32Array(this.words.buffer);
  private texture = createTexture(this.words);
  private readonly device: Device;
  private readonly describe: (words: number) => string;
  /** By row: its first touched word, and the one past its last, which is 0 if there is none. */
  private starts = new Int32Array(1);
  private ends = new Int32Array(1);
  private readonly ranges: Range[] = [];
  private isTouched = false;

  /** `describe` says what it is that does not fit in so many words. */
  constructor(device: Device, describe: (words: number) => string) {
    this.device = device;
    this.describe = describe;
    device.own(this);
  }

  /** Makes the words from `start` up to `end` ready to be written. It may replace `words` and `floats`. */
  touch(start: number, end: number): void {
    if (end > this.words.length) this.grow(end);
    const { starts, ends } = this;
    this.isTouched = true;
    for (let row = start >> ROW_BITS; row << ROW_BITS < end; row++) {
      if (ends[row] === 0 || start < starts[row]) starts[row] = start;
      if (end > ends[row]) ends[row] = end;
    }
  }

  /** Sends what was touched, and gives the texture. */
  upload(): DataTexture {
    const { texture, starts, ends } = this;
    if (!this.isTouched) return texture;
    this.isTouched = false;
    for (let row = 0; row < ends.length; row++) {
      if (ends[row] === 0) continue;
      const range = (this.ranges[row] ??= { start: 0, count: 0 });
      range.start = Math.max(starts[row] & ~3, row * ROW_WORDS);
      range.count = Math.min(ends[row], (row + 1) * ROW_WORDS) - range.start;
      texture.updateRanges.push(range);
      ends[row] = 0;
    }
    texture.needsUpdate = true;
    this.device.renderer.initTexture(texture);
    return texture;
  }

  dispose(): void {
    this.texture.dispose();
  }

  private grow(length: number): void {
    const limit = this.device.renderer.capabilities.maxTextureSize * ROW_WORDS;
    if (length > limit) throw new Error(`${this.describe(limit)}, which is this GPU's limit`);
    const before = this.words;
    const wanted = Math.max(length, 1.5 * before.length);
    const step = wanted > ROW_WORDS ? ROW_WORDS : LEAST_WORDS;
    this.words = new Int32Array(Math.min(step * Math.ceil(wanted / step), limit));
    this.words.set(before);
    this.floats = new Float32Array(this.words.buffer);
    this.texture.dispose();
    this.texture = createTexture(this.words);
    this.starts = new Int32Array(this.texture.image.height);
    this.ends = new Int32Array(this.texture.image.height);
    this.touch(0, before.length);
  }
}

function createTexture(words: Int32Array): DataTexture {
  const width = Math.min(words.length / 4, WIDTH);
  const texture = new DataTexture(
    words,
    width,
    words.length / 4 / width,
    RGBAIntegerFormat,
    IntType,
  );
  texture.needsUpdate = true;
  return texture;
}
