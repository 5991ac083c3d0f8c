import { PNG } from 'pngjs';
import { decodePng as decode } from '../../formats/images/png.js';
import type { Pixels } from '../../scene/art/stamp.js';
import { writeFilesAtomically } from './files.js';

/** The most pixels in a picture that is read or rendered: 1 GiB of RGBA, or 16,384 a side. */
export const MAX_PIXELS: number = 2 ** 28;

const UP_FILTER = 2;

export function decodePng(bytes: Uint8Array): Pixels {
  return decode(bytes, MAX_PIXELS);
}

/** The bytes of an 8-bit RGBA PNG file. */
export function encodePng({ width, height, data }: Pixels): Uint8Array {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  // One fixed filter: trying all five on every row is several times slower, for little gain.
  const settings = { filterType: UP_FILTER, deflateLevel: 4, deflateStrategy: 0 };
  return PNG.sync.write({ width, height, data: bytes } as PNG, settings);
}

/** Writes a PNG file whole or not at all, and makes its folder if need be. */
export function writePng(file: string, pixels: Pixels): Promise<void> {
  return writeFilesAtomically({ [file]: encodePng(pixels) });
}
