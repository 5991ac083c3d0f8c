import { DataTexture, RGBAIntegerFormat, IntType } from 'three';

/** shaders/light/shadow.glsl has the same width. */
const WIDTH = 1024;

/** Texels of four words, end to end in a texture. It is written afresh, and sent whole. */
export class Table {
  readonly uniform = { value: createTexture(1) };
  words = this.uniform.value.image.data as Int32Array;
  floats = new Float32Array(this.words.buffer);
  /** The most rows that the GPU takes. */
  maxRows = 2048;
  private used = 0;

  /** The share of its texture that one texel takes. The shaders call it `row`. */
  get row(): number {
    return 4 / this.words.length;
  }

  restart(): void {
    const { height } = this.uniform.value.image;
    if (height > 8 && 4 * this.used < height * WIDTH) this.dispose();
    this.used = 0;
    this.uniform.value.needsUpdate = true;
  }

  /** The address of some new texels. `words` and `floats` may be replaced. */
  take(texels: number): number {
    const address = this.used;
    this.used += texels;
    if (4 * this.used > this.words.length) this.grow(Math.ceil(this.used / WIDTH));
    return address;
  }

  setFloats(address: number, a: number, b: number, c: number, d: number): void {
    const { floats } = this;
    floats[4 * address] = a;
    floats[4 * address + 1] = b;
    floats[4 * address + 2] = c;
    floats[4 * address + 3] = d;
  }

  setWords(address: number, a: number, b: number, c: number, d: number): void {
    const { words } = this;
    words[4 * address] = a;
    words[4 * address + 1] = b;
    words[4 * address + 2] = c;
    words[4 * address + 3] = d;
  }

  dispose(): void {
    this.replace(createTexture(1));
  }

  private grow(rows: number): void {
    if (rows > this.maxRows) {
      throw new Error("the lights and shadows in view need more than this GPU's largest texture");
    }
    const { words } = this;
    this.replace(createTexture(Math.min(this.maxRows, Math.ceil(1.25 * rows))));
    this.words.set(words);
  }

  private replace(texture: DataTexture): void {
    this.uniform.value.dispose();
    this.uniform.value = texture;
    this.words = texture.image.data as Int32Array;
    this.floats = new Float32Array(this.words.buffer);
  }
}

function createTexture(rows: number): DataTexture {
  const data = new Int32Array(4 * WIDTH * rows);
  const texture = new DataTexture(data, WIDTH, rows, RGBAIntegerFormat, IntType);
  texture.needsUpdate = true;
  return texture;
}
