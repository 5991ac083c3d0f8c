import jpeg from 'jpeg-js';
import { InputError, locate } from '../../formats/input-error.js';
import { upright } from './exif.js';
import { readInputFile } from './files.js';
import { BrowserError } from './find-browser.js';
import { readDeflated, withCalls } from './headless.js';
import type { Pixels } from './picture.js';
import { decodePng, MAX_PIXELS } from './png.js';

interface ImageFormat {
  name: string;
  /** Matches the start of the file, read as Latin-1. Extensions lie too often to go by. */
  signature: RegExp;
  decode: (bytes: Buffer) => Pixels | Promise<Pixels>;
}

function decodeJpeg(bytes: Buffer): Pixels {
  const limits = { maxResolutionInMP: MAX_PIXELS / 1e6, maxMemoryUsageInMB: 4096 };
  const decoded = jpeg.decode(bytes, { useTArray: true, ...limits });
  const { width, height, data, exifBuffer } = decoded as Pixels & { exifBuffer?: Uint8Array };
  // The decoder leaves one byte of the block's label on it.
  return upright({ width, height, data }, exifBuffer?.subarray(1));
}

async function decodeInBrowser(bytes: Buffer): Promise<Pixels> {
  const result = await withCalls((call) => call('decodeImage', bytes.toString('base64')));
  if (typeof result === 'string') throw new Error(result);
  const { width, height, deflated } = result;
  return { width, height, data: readDeflated(deflated) };
}

const FORMATS: ImageFormat[] = [
  { name: 'PNG', signature: /^\x89PNG/, decode: decodePng },
  { name: 'JPEG', signature: /^\xff\xd8\xff/, decode: decodeJpeg },
  { name: 'GIF', signature: /^GIF8/, decode: decodeInBrowser },
  { name: 'BMP', signature: /^BM/, decode: decodeInBrowser },
  { name: 'WebP', signature: /^RIFF.{4}WEBP/s, decode: decodeInBrowser },
  { name: 'AVIF', signature: /^.{4}ftypavi[fs]/s, decode: decodeInBrowser },
  {
    name: 'SVG',
    signature: /^(\xef\xbb\xbf)?\s*<(\?xml|svg|!--|!DOCTYPE svg)/,
    decode: decodeInBrowser,
  },
];

/** Decodes PNG and JPEG in Node, and the other formats in the headless browser. */
export async function decodeImage(bytes: Uint8Array): Promise<Pixels> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (buffer.length === 0) throw new InputError('the file is empty');
  const start = buffer.toString('latin1', 0, 32);
  const format = FORMATS.find(({ signature }) => signature.test(start));
  if (!format) {
    throw new InputError(
      start.startsWith('version https://git-lfs')
        ? 'is a Git LFS pointer, not an image; run `git lfs pull`'
        : `is not an image in a known format (${FORMATS.map(({ name }) => name).join(', ')})`,
    );
  }
  try {
    return await format.decode(buffer);
  } catch (cause) {
    if (cause instanceof InputError || cause instanceof BrowserError) throw cause;
    const reason = `cannot be decoded as ${format.name}: ${(cause as Error).message}`;
    throw new InputError(reason, {}, { cause });
  }
}

/** Reads an image file to RGBA. */
export async function readImage(file: string): Promise<Pixels> {
  try {
    return await decodeImage(await readInputFile(file));
  } catch (error) {
    throw locate(error, { file });
  }
}
