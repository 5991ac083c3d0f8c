import { DataTexture, IntType, RGBAIntegerFormat } from 'three';
import type { Device } from './device.js';

/** In texels. It is the least that WebGL2 promises; `wordsAt` in shaders/prelude.glsl has the same. */
const WIDTH = 2048;
const ROW_WORDS = 4 * WIDTH;
const ROW_BITS = Math.log2(ROW_WORDS);
const LEAST_WORDS = 256;

/** Words that the shaders read, four to a texel of a texture. Only what was touched is sent. */
export class Table {
  words = new Int32Array(LEAST_WORDS);
  floats = new Float32Array(this.words.buffer);
  private texture = createTexture(this.words);
  /** `null` until three has made the texture, from all the words. */
  private handle: WebGLTexture | null = null;
  private readonly device: Device;
  private readonly describe: (words: number) => string;
  /** By row: its first touched word, and the one past its last, which is 0 if there is none. */
  private starts = new Int32Array(1);
  private ends = new Int32Array(1);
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
    if (this.handle === null) this.handle = this.device.create(this.texture);
    else if (this.isTouched) this.sendRows(this.handle);
    if (this.isTouched) this.ends.fill(0);
    this.isTouched = false;
    return this.texture;
  }

  dispose(): void {
    this.texture.dispose();
  }

  /** Rows that were touched from end to end go in one call. */
  private sendRows(handle: WebGLTexture): void {
    const { starts, ends, words } = this;
    const gl = this.device.bindForUpload(handle);
    for (let row = 0, rows = 1; row < ends.length; row += rows) {
      rows = 1;
      if (ends[row] === 0) continue;
      const first = Math.max(starts[row] >> 2, row * WIDTH);
      const width = Math.min((ends[row] + 3) >> 2, (row + 1) * WIDTH) - first;
      while (width === WIDTH && this.isWhole(row + rows)) rows++;
      const x = first - row * WIDTH;
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        x,
        row,
        width,
        rows,
        gl.RGBA_INTEGER,
        gl.INT,
        words,
        4 * first,
      );
    }
  }

  private isWhole(row: number): boolean {
    const { starts, ends } = this;
    return (
      row < ends.length && starts[row] <= row * ROW_WORDS && ends[row] >= (row + 1) * ROW_WORDS
    );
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
    this.handle = null;
    this.starts = new Int32Array(this.texture.image.height);
    this.ends = new Int32Array(this.texture.image.height);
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
