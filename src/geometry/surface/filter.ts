// The twin of shaders/sampling.vert.glsl, and of `filtered` in shaders/art.glsl: change them together.
import { LEVELS, offsetOf, sideAt, weighted, writeMipmap } from '../../scene/art/mipmap.js';
import type { Stamp } from '../../scene/art/stamp.js';
import { FEATHERED, STRETCHED, SUBPIXELS } from './piece.js';
import type { Piece } from './piece.js';
import type { Ray } from './ray.js';
import { DENSE, densityOf } from './sampling.js';
import type { Sampling } from './sampling.js';

/** Weights are whole numbers of these parts, so that their sums are exact in 32 bits. */
const PARTS = 64;
/** And premultiplied bytes of these. */
const BYTE_PARTS = 16;
/** Quotients often land exactly between two steps, where every driver must round alike. */
const ROUNDING = 0.5137;

const mipmaps = new WeakMap<Stamp, Int32Array>();
const sums = new Float64Array(4);

/**
 * Replaces `texel`, the premultiplied bytes that a ray meets on a piece, with what its pixel
 * covers. Unless the piece is feathered its alpha is kept, so no seam opens.
 */
export function filterTexel(piece: Piece, ray: Ray, sampling: Sampling, texel: Uint8Array): void {
  const area = densityOf(piece) * sampling.pixelArea;
  const isFeathered = (piece.flags & FEATHERED) !== 0;
  if (area <= (piece.flags & STRETCHED ? sampling.stretchedFrom : sampling.filteredFrom)) return;
  const halvings = Math.min(Math.max(Math.floor(Math.log2(area * DENSE) / 2), 0), LEVELS);
  const sharpness = Math.floor(16 / Math.sqrt(area) + ROUNDING) / 16;
  const level = sampling.hasLevels ? halvings : 0;
  // Without the ray's nudge, which would let a texel leak into the next.
  const dx = ray.screenX - piece.originX - 0.5 / SUBPIXELS;
  const dy = ray.screenY - piece.originY - 0.5 / SUBPIXELS;
  const x = Math.fround(Math.fround(piece.texelXX * dx) + Math.fround(piece.texelXY * dy));
  const y = Math.fround(Math.fround(piece.texelYX * dx) + Math.fround(piece.texelYY * dy));
  gather(piece.stamp as Stamp, level, sampling.isLinear ? 1 : Math.max(sharpness, 1), x, y);
  if (sums[3] === 0 && !isFeathered) return;
  const share = isFeathered ? 1 / (BYTE_PARTS * PARTS ** 2) : Math.fround(texel[3] / sums[3]);
  for (let i = 0; i < 4; i++) texel[i] = Math.fround(Math.fround(sums[i] * share) + ROUNDING);
}

/** Adds up the four texels of a level that lie around a point, by their weights. */
function gather(stamp: Stamp, level: number, sharpness: number, x: number, y: number): void {
  const words = mipmapOf(stamp);
  const address = words.length - stamp.width * stamp.height - offsetOf(stamp, level);
  const width = sideAt(stamp.width, level);
  const height = sideAt(stamp.height, level);
  const across = x / (1 << level) - 0.5;
  const down = y / (1 << level) - 0.5;
  const right = weightOfNext(across, sharpness);
  const lower = weightOfNext(down, sharpness);
  sums.fill(0);
  for (let corner = 0; corner < 4; corner++) {
    const column = Math.min(Math.max(Math.floor(across) + (corner & 1), 0), width - 1);
    const row = Math.min(Math.max(Math.floor(down) + (corner >> 1), 0), height - 1);
    const weight = (corner & 1 ? right : PARTS - right) * (corner >> 1 ? lower : PARTS - lower);
    const word = words[address + row * width + column];
    for (let i = 0; i < 3; i++) {
      sums[i] += weight * Math.round((weighted(word, 8 * i, level === 0) * BYTE_PARTS) / 255);
    }
    sums[3] += weight * (word >>> 24) * BYTE_PARTS;
  }
}

function weightOfNext(place: number, sharpness: number): number {
  const share = (place - Math.floor(place) - 0.5) * sharpness + 0.5;
  return Math.floor(Math.min(Math.max(share, 0), 1) * PARTS + ROUNDING);
}

function mipmapOf(stamp: Stamp): Int32Array {
  let words = mipmaps.get(stamp);
  if (words === undefined) {
    const address = offsetOf(stamp);
    mipmaps.set(stamp, (words = new Int32Array(address + stamp.width * stamp.height)));
    writeMipmap(stamp, words, address);
  }
  return words;
}
