import { texelOffset } from './stamp.js';
import type { Stamp } from './stamp.js';

/** How many times a stamp is halved. shaders/sampling.vert.glsl has the same number. */
export const LEVELS = 10;

const EVEN_BYTES = 0x00ff00ff;

/** A side of a stamp, at a level of its mipmap. */
export function sideAt(side: number, level: number): number {
  return ((side - 1) >> level) + 1;
}

/** How far before a stamp's own texels a level begins. They lie in a row, the smallest first. */
export function offsetOf({ width, height }: Stamp, level = LEVELS): number {
  let offset = 0;
  for (let i = 1; i <= level; i++) offset += sideAt(width, i) * sideAt(height, i);
  return offset;
}

/**
 * Writes a stamp's premultiplied texels from `address` on, as 0xAABBGGRR, and its levels before them. Those
 * have straight alpha, or the thin rim of a tile would lose its colour to rounding.
 */
export function writeMipmap(stamp: Stamp, words: Int32Array, address: number): void {
  premultiply(stamp, words, address);
  for (let level = 0, from = address; level < LEVELS; level++) {
    const to = address - offsetOf(stamp, level + 1);
    halve(words, from, sideAt(stamp.width, level), sideAt(stamp.height, level), to, level === 0);
    from = to;
  }
}

function premultiply(stamp: Stamp, words: Int32Array, to: number): void {
  const { width, height } = stamp;
  const { data } = stamp.pixels;
  for (let y = 0; y < height; y++) {
    for (let x = 0, from = texelOffset(stamp, 0, y); x < width; x++, from += 4) {
      const alpha = data[from + 3];
      const redAndBlue = data[from] | (data[from + 2] << 16);
      words[to++] =
        scaled(redAndBlue, alpha) | (scaled(data[from + 1], alpha) << 8) | (alpha << 24);
    }
  }
}

/** Multiplies the even bytes of a word by alpha / 255, and rounds. */
function scaled(bytes: number, alpha: number): number {
  const product = (Math.imul(bytes, alpha) + 0x00800080) | 0;
  return ((product + ((product >>> 8) & EVEN_BYTES)) >>> 8) & EVEN_BYTES;
}

/** An odd last row or column counts twice, so that an opaque edge stays opaque. */
function halve(
  words: Int32Array,
  from: number,
  width: number,
  height: number,
  to: number,
  isPremultiplied: boolean,
): void {
  for (let y = 0; y < height; y += 2) {
    const upper = from + y * width;
    const lower = y + 1 < height ? upper + width : upper;
    for (let x = 0; x < width; x += 2) {
      const next = x + 1 < width ? x + 1 : x;
      const a = words[upper + x];
      const b = words[upper + next];
      const c = words[lower + x];
      const d = words[lower + next];
      if ((a & b & c & d) >>> 24 === 255) {
        words[to++] = mean(a, b, c, d) | (mean(a >>> 8, b >>> 8, c >>> 8, d >>> 8) << 8);
      } else
        words[to++] = (a | b | c | d) >>> 24 === 0 ? 0 : weightedMean(a, b, c, d, isPremultiplied);
    }
  }
}

/** Of the even bytes of four words. */
function mean(a: number, b: number, c: number, d: number): number {
  const sum = (a & EVEN_BYTES) + (b & EVEN_BYTES) + (c & EVEN_BYTES) + (d & EVEN_BYTES);
  return ((sum + 0x00020002) >> 2) & EVEN_BYTES;
}

/** Of four texels, each colour by its alpha. */
function weightedMean(
  a: number,
  b: number,
  c: number,
  d: number,
  isPremultiplied: boolean,
): number {
  const alphas = (a >>> 24) + (b >>> 24) + (c >>> 24) + (d >>> 24);
  let word = ((alphas + 2) >> 2) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const upper = weighted(a, shift, isPremultiplied) + weighted(b, shift, isPremultiplied);
    const lower = weighted(c, shift, isPremultiplied) + weighted(d, shift, isPremultiplied);
    word |= ((upper + lower) / alphas + 0.5) << shift;
  }
  return word;
}

/** A channel's straight colour times its alpha, both as bytes. */
export function weighted(word: number, shift: number, isPremultiplied: boolean): number {
  return ((word >> shift) & 255) * (isPremultiplied ? 255 : word >>> 24);
}
