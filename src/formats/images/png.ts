// fflate does the inflating. The rest is ours, because pngjs needs Node, and fast-png 8 misreads
// interlaced files of under 8 bits and inflates without a limit.
import { unzlibSync } from 'fflate';
import type { Pixels } from '../../scene/art/stamp.js';
import { InputError } from '../input-error.js';
import { upright } from './exif.js';
import { readChunks, type PngChunks } from './png-chunks.js';
import { rgbaOfRow } from './png-colors.js';
import { unfilter } from './png-filters.js';

/** A grid of the image's pixels that is stored as an image of its own. */
interface Pass {
  left: number;
  top: number;
  stepX: number;
  stepY: number;
  width: number;
  height: number;
  /** Without the byte before each row that names its filter. */
  rowBytes: number;
}

// Each is `left`, `top`, `stepX` and `stepY`.
const ONE_PASS = [[0, 0, 1, 1]];
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** Gives 8-bit RGBA with straight alpha, and applies no colour profile. */
export function decodePng(file: Uint8Array, maxPixels: number): Pixels {
  const png = readChunks(file, (width, height) => {
    if (width * height <= maxPixels) return;
    throw new InputError(`the image is ${width}×${height}; the limit is ${maxPixels} pixels`);
  });
  const { width, height } = png;
  const passes = passesOf(png);
  const size = passes.reduce((sum, pass) => sum + storedBytes(pass), 0);
  // With `out`, a file cannot take more memory than its header says.
  let stored = unzlibSync(png.deflated, { out: new Uint8Array(size) });
  if (stored.length < size) throw new Error('it has too few pixels');

  const data = new Uint8Array(4 * width * height);
  for (const pass of passes) {
    readPass(png, pass, stored, new Uint32Array(data.buffer));
    stored = stored.subarray(storedBytes(pass));
  }
  return upright({ width, height, data }, png.exif);
}

function passesOf(png: PngChunks): Pass[] {
  const passes = (png.isInterlaced ? ADAM7 : ONE_PASS).map(([left, top, stepX, stepY]) => {
    const width = Math.ceil((png.width - left) / stepX);
    const height = Math.ceil((png.height - top) / stepY);
    const rowBytes = Math.ceil((width * png.channels * png.depth) / 8);
    return { left, top, stepX, stepY, width, height, rowBytes };
  });
  return passes.filter(({ width, height }) => width > 0 && height > 0);
}

function storedBytes({ height, rowBytes }: Pass): number {
  return height * (1 + rowBytes);
}

function readPass(png: PngChunks, pass: Pass, stored: Uint8Array, image: Uint32Array): void {
  const { left, top, stepX, stepY, width, height, rowBytes } = pass;
  const pixelBytes = Math.ceil((png.channels * png.depth) / 8);
  const pixels = new Uint32Array(width);
  const rgba = new Uint8Array(pixels.buffer);
  let above: Uint8Array = new Uint8Array(rowBytes);
  for (let y = 0; y < height; y++) {
    const start = y * (1 + rowBytes);
    const row = stored.subarray(start + 1, start + 1 + rowBytes);
    unfilter(stored[start], row, above, pixelBytes);
    rgbaOfRow(png, row, width, rgba);
    const first = (top + y * stepY) * png.width + left;
    for (let x = 0; x < width; x++) image[first + x * stepX] = pixels[x];
    above = row;
  }
}
