import type { PngChunks } from './png-chunks.js';

type Samples = Uint8Array | Uint16Array;

/** An unfiltered row of `count` pixels, as 8-bit RGBA. `target` has room for them. */
export function rgbaOfRow(
  png: PngChunks,
  row: Uint8Array,
  count: number,
  target: Uint8Array,
): void {
  const samples = samplesOf(row, png.depth, count * png.channels);
  if (png.palette) lookUp(samples, png.palette, png.transparency, target);
  else if (png.channels === 4 && png.depth === 8) target.set(samples);
  else scale(samples, png, target);
}

function samplesOf(bytes: Uint8Array, depth: number, count: number): Samples {
  if (depth === 8) return bytes;
  const samples = new Uint16Array(count);
  if (depth === 16) {
    for (let i = 0; i < count; i++) samples[i] = (bytes[2 * i] << 8) | bytes[2 * i + 1];
    return samples;
  }
  // Several share a byte, the first in its highest bits.
  const mask = (1 << depth) - 1;
  for (let i = 0; i < count; i++) {
    const bit = i * depth;
    samples[i] = (bytes[bit >> 3] >> (8 - depth - (bit & 7))) & mask;
  }
  return samples;
}

function lookUp(
  indices: Samples,
  palette: Uint8Array,
  alphas: Uint8Array | undefined,
  target: Uint8Array,
): void {
  for (let i = 0; i < indices.length; i++) {
    const index = indices[i];
    if (3 * index + 3 > palette.length) throw new Error(`its palette has no colour ${index}`);
    target[4 * i] = palette[3 * index];
    target[4 * i + 1] = palette[3 * index + 1];
    target[4 * i + 2] = palette[3 * index + 2];
    target[4 * i + 3] = alphas && index < alphas.length ? alphas[index] : 255;
  }
}

function scale(samples: Samples, png: PngChunks, target: Uint8Array): void {
  const { channels, depth, transparency } = png;
  const hasAlpha = channels === 2 || channels === 4;
  // A grey pixel's one sample is its red, its green and its blue.
  const [green, blue] = channels >= 3 ? [1, 2] : [0, 0];
  const key = transparency && !hasAlpha ? samplesOf(transparency, 16, channels) : null;
  const factor = 255 / (2 ** depth - 1);
  for (let from = 0, to = 0; from < samples.length; from += channels, to += 4) {
    const r = samples[from];
    const g = samples[from + green];
    const b = samples[from + blue];
    if (key && r === key[0] && g === key[green] && b === key[blue]) {
      target.fill(0, to, to + 4);
      continue;
    }
    // Storing drops the fraction, so adding a half rounds.
    target[to] = r * factor + 0.5;
    target[to + 1] = g * factor + 0.5;
    target[to + 2] = b * factor + 0.5;
    target[to + 3] = hasAlpha ? samples[from + channels - 1] * factor + 0.5 : 255;
  }
}
