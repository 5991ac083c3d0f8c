import { PNG } from 'pngjs';
import { InputError } from '../../formats/input-error.js';
import type { Pixels } from '../../scene/art/stamp.js';
import { upright } from './exif.js';
import { writeFilesAtomically } from './files.js';

/** The most pixels in a picture that is read or rendered: 1 GiB of RGBA, or 16,384 a side. */
export const MAX_PIXELS: number = 2 ** 28;

const SIGNATURE_BYTES = 8;
const CHUNK_FRAME_BYTES = 12;
const UP_FILTER = 2;

function checkImageSize(width: number, height: number): void {
  if (width * height > MAX_PIXELS) {
    throw new InputError(`the image is ${width}×${height}; the limit is ${MAX_PIXELS} pixels`);
  }
}

/** Some editors append their own data after the last chunk, which pngjs would refuse. */
function scanChunks(file: Buffer): { png: Buffer; exif: Buffer | undefined } {
  let exif: Buffer | undefined;
  let hasPixels = false;
  for (let end = SIGNATURE_BYTES; end + CHUNK_FRAME_BYTES <= file.length;) {
    const start = end + 8;
    const type = file.toString('latin1', end + 4, start);
    end += CHUNK_FRAME_BYTES + file.readUInt32BE(end);
    hasPixels ||= type === 'IDAT';
    if (type === 'eXIf' && !hasPixels) exif = file.subarray(start, end - 4);
    if (type === 'IEND') return { png: file.subarray(0, end), exif };
  }
  throw new Error('the file is cut short');
}

export function decodePng(bytes: Buffer): Pixels {
  const { png, exif } = scanChunks(bytes);
  checkImageSize(png.readUInt32BE(16), png.readUInt32BE(20));
  const { width, height, data } = PNG.sync.read(png);
  return upright({ width, height, data }, exif);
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
