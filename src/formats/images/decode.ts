import type { Pixels } from '../../scene/art/stamp.js';
import { InputError } from '../input-error.js';

export type ImageFormat = 'PNG' | 'JPEG' | 'GIF' | 'BMP' | 'WebP' | 'AVIF' | 'SVG';

/** Each matches the start of a file, read as Latin-1. Extensions lie too often to go by. */
const SIGNATURES: [ImageFormat, RegExp][] = [
  ['PNG', /^\x89PNG/],
  ['JPEG', /^\xff\xd8\xff/],
  ['GIF', /^GIF8/],
  ['BMP', /^BM/],
  ['WebP', /^RIFF.{4}WEBP/s],
  ['AVIF', /^.{4}ftypavi[fs]/s],
  ['SVG', /^(\xef\xbb\xbf)?\s*<(\?xml|svg|!--|!DOCTYPE svg)/],
];

export function formatOf(file: Uint8Array): ImageFormat | undefined {
  const start = startOf(file);
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}

/** Says what a file is, when `formatOf` does not know it. */
export function notAnImage(file: Uint8Array): InputError {
  if (file.length === 0) return new InputError('the file is empty');
  if (startOf(file).startsWith('version https://git-lfs')) {
    return new InputError('is a Git LFS pointer, not an image; run `git lfs pull`');
  }
  const known = SIGNATURES.map(([name]) => name).join(', ');
  return new InputError(`is not an image in a known format (${known})`);
}

/** Decodes without a browser, so the bytes are the same everywhere. The decoder is loaded on demand. */
export async function decodeInScript(
  file: Uint8Array,
  format: 'PNG' | 'JPEG',
  maxPixels: number,
): Promise<Pixels> {
  const decode =
    format === 'PNG'
      ? (await import('./png.js')).decodePng
      : (await import('./jpeg.js')).decodeJpeg;
  try {
    return decode(file, maxPixels);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const reason = `cannot be decoded as ${format}: ${(cause as Error).message}`;
    throw new InputError(reason, {}, { cause });
  }
}

function startOf(file: Uint8Array): string {
  return String.fromCharCode(...file.subarray(0, 32));
}
