import { DataTexture, RGBAIntegerFormat, IntType } from 'three';

/** shaders/light/shadow.glsl has the same width. */
const WIDTH = 1024;

/** Texels of four words, end to end in a texture. */
export class Table {
  readonly uniform = { value: createTexture(1) };
  words = this.uniform.value.image.data as Int32Array;
  floats = new Float32Array(this.words.buffer);
  /** The most rows that the GPU takes. */
  maxRows = 2048;
  private used = 0;
  /** Whether the GPU has had all of it, so that parts will do from now on. */
  private isSent = false;
  private readonly rows: { start: number; count: number }[] = [];

  /** It is to be written afresh, and sent whole. */
  restart(): void {
    const { height } = this.uniform.value.image;
    if (height > 8 && 4 * this.used < height * WIDTH) this.dispose();
    this.isSent = false;
    this.rewind(0);
  }

  /** Keeps only some first texels. What is written next must be named to `send`. */
  rewind(used: number): void {
    const texture = this.uniform.value;
    this.used = used;
    texture.clearUpdateRanges();
    texture.onUpdate = this.noteSent;
    texture.needsUpdate = true;
  }

  /** Queues the rows of the texels from one address up to another. */
  send(first: number, end: number): void {
    if (!this.isSent) return;
    for (let row = Math.floor(first / WIDTH); row * WIDTH < end; row++) {
      const range = (this.rows[row] ??= { start: 4 * WIDTH * row, count: 4 * WIDTH });
      this.uniform.value.updateRanges.push(range);
    }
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

  /** The two stretches must not overlap. */
  copy(from: number, to: number, texels: number): void {
    const { words } = this;
    // A call costs more than a few texels do.
    if (texels > 16) words.copyWithin(4 * to, 4 * from, 4 * (from + texels));
    else for (let i = 0; i < 4 * texels; i++) words[4 * to + i] = words[4 * from + i];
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
    this.isSent = false;
    texture.onUpdate = this.noteSent;
    this.words = texture.image.data as Int32Array;
    this.floats = new Float32Array(this.words.buffer);
  }

  private readonly noteSent = (): void => void (this.isSent = true);
}

function createTexture(rows: number): DataTexture {
  const data = new Int32Array(4 * WIDTH * rows);
  const texture = new DataTexture(data, WIDTH, rows, RGBAIntegerFormat, IntType);
  texture.needsUpdate = true;
  return texture;
}
