import type { Pixels, Region } from '../../scene/art/stamp.js';

/** A painted shadow is dark, and lets the floor show through. */
const SHADOW = { alpha: 230, brightness: 80 };

/** Which pixels of a picture show a thing, column by column. Painted shadows are no part of it. */
export class Outline {
  /** The picture's size. */
  readonly width: number;
  readonly height: number;
  /** The rectangle that holds the thing. */
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly area: number;
  /** Its mean red, green and blue. */
  readonly color: number[];
  /** Whether its edge fades out, as that of pixel art does not. */
  readonly isSoft: boolean;
  /** For each column from `left`: where the thing starts and ends, or -1 for both. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** For each of those columns, how many of its pixels lie above each row from `top`. */
  private readonly sums: Uint16Array;

  constructor(picture: Pixels | Pick<Region, 'pixels' | 'x' | 'y' | 'width' | 'height'>) {
    const {
      pixels,
      x: fromX,
      y: fromY,
    } = 'data' in picture ? { pixels: picture, x: 0, y: 0 } : picture;
    const { width, height } = picture;
    const { data } = pixels;
    const offsetOf = (x: number, y: number): number => 4 * ((fromY + y) * pixels.width + fromX + x);
    let [left, top, right, bottom, area] = [width, height, 0, 0, 0];
    const color = [0, 0, 0];
    for (let y = 0; y < height; y++) {
      for (let x = 0, at = offsetOf(0, y); x < width; x++, at += 4) {
        if (!isThing(data, at)) continue;
        if (x < left) left = x;
        if (x >= right) right = x + 1;
        if (y < top) top = y;
        bottom = y + 1;
        area++;
        for (let channel = 0; channel < 3; channel++) color[channel] += data[at + channel];
      }
    }
    if (area === 0) left = top = 0;
    [this.width, this.height, this.area] = [width, height, area];
    [this.left, this.top, this.right, this.bottom] = [left, top, right, bottom];
    this.color = color.map((sum) => sum / (area || 1));

    const rows = bottom - top + 1;
    this.starts = new Int32Array(right - left).fill(-1);
    this.ends = new Int32Array(right - left).fill(-1);
    this.sums = new Uint16Array((right - left) * rows);
    let softColumns = 0;
    for (let column = 0; column < right - left; column++) {
      let count = 0;
      for (let y = top; y < bottom; y++) {
        if (isThing(data, offsetOf(left + column, y))) {
          if (count++ === 0) this.starts[column] = y;
          this.ends[column] = y + 1;
        }
        this.sums[column * rows + y - top + 1] = count;
      }
      if (count > 0 && data[offsetOf(left + column, this.starts[column]) + 3] < 255) softColumns++;
    }
    this.isSoft = softColumns > (right - left) / 5;
  }

  /** How many of a column's pixels lie between two heights, which need not be whole. */
  within(x: number, from: number, to: number): number {
    return x < this.left || x >= this.right ? 0 : this.above(x, to) - this.above(x, from);
  }

  private above(x: number, y: number): number {
    const { sums, top, bottom } = this;
    const first = (x - this.left) * (bottom - top + 1);
    if (y <= top) return 0;
    if (y >= bottom) return sums[first + bottom - top];
    const row = Math.floor(y);
    const at = first + row - top;
    return sums[at] + (sums[at + 1] - sums[at]) * (y - row);
  }
}

function isThing(data: Pixels['data'], at: number): boolean {
  const alpha = data[at + 3];
  if (alpha < 128) return false;
  return alpha >= SHADOW.alpha || data[at] + data[at + 1] + data[at + 2] > 3 * SHADOW.brightness;
}

/** The share of the pixels of either outline that both have, with their pictures' bottom middles together. */
export function overlapOf(a: Outline, b: Outline): number {
  const across = Math.round((b.width - a.width) / 2);
  const down = b.height - a.height;
  let shared = 0;
  for (let x = a.left; x < a.right; x++) {
    for (let y = a.starts[x - a.left]; y < a.ends[x - a.left]; y++) {
      shared += a.within(x, y, y + 1) * b.within(x + across, y + down, y + down + 1);
    }
  }
  return shared / (a.area + b.area - shared || 1);
}
