import type { Rgb } from './palette.js';

/** Straight RGBA pixels, with the point that lands on the feet. */
export class Picture {
  readonly data: Uint8Array;

  constructor(
    readonly width: number,
    readonly height: number,
    public anchor: readonly [number, number],
  ) {
    this.data = new Uint8Array(width * height * 4);
  }

  set(x: number, y: number, color: Rgb, alpha = 255): void {
    if (alpha === 0) return;
    const start = (y * this.width + x) * 4;
    for (let channel = 0; channel < 3; channel++) this.data[start + channel] = color[channel];
    this.data[start + 3] = alpha;
  }

  alphaAt(x: number, y: number): number {
    return this.data[(y * this.width + x) * 4 + 3];
  }

  /** Calls `visit` for each pixel, with its centre measured from the anchor. */
  forEach(visit: (x: number, y: number, sx: number, sy: number) => void): void {
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        visit(x, y, x + 0.5 - this.anchor[0], y + 0.5 - this.anchor[1]);
      }
    }
  }

  /** The same art without its empty border. */
  cropped(): Picture {
    let [left, top, right, bottom] = [this.width, this.height, 0, 0];
    this.forEach((x, y) => {
      if (this.alphaAt(x, y) === 0) return;
      [left, top] = [Math.min(left, x), Math.min(top, y)];
      [right, bottom] = [Math.max(right, x + 1), Math.max(bottom, y + 1)];
    });
    const [ax, ay] = this.anchor;
    const result = new Picture(right - left, bottom - top, [ax - left, ay - top]);
    for (let y = top; y < bottom; y++) {
      const row = this.data.subarray((y * this.width + left) * 4, (y * this.width + right) * 4);
      result.data.set(row, (y - top) * result.width * 4);
    }
    return result;
  }
}
