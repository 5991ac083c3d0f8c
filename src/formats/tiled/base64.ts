/** A layer's gids in Base64, plain or compressed. */
import { InputError } from '../input-error.js';
import type { TiledChunk } from './document.js';

/** Browsers inflate all of a slice before any of it can be counted, so slices stay small. */
const SLICE_BYTES = 4096;

export async function unpackBase64(
  text: string,
  chunk: TiledChunk,
): Promise<Uint8Array<ArrayBuffer>> {
  const { compression, width, height } = chunk;
  const bytes = decodeBase64(text);
  return compression === 'none' ? bytes : decompress(bytes, compression, 4 * width * height);
}

function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  let binary: string;
  try {
    binary = atob(text);
  } catch {
    throw new InputError('not valid Base64');
  }
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

async function decompress(
  packed: Uint8Array<ArrayBuffer>,
  format: 'zlib' | 'gzip' | 'zstd',
  size: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(size);
  let length = 0;
  const append = (part: Uint8Array): void => {
    if (length + part.length > size) {
      throw new InputError(`the ${format} data holds more than the layer's ${size / 4} tiles`);
    }
    bytes.set(part, length);
    length += part.length;
  };
  const unpack = format === 'zstd' ? (await import('./zstd.js')).unzstd : undefined;
  try {
    if (unpack) unpack(packed, size, append);
    else await inflate(packed, format === 'zlib' ? 'deflate' : 'gzip', append);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(`the ${format} data is damaged or cut off`, {}, { cause });
  }
  return bytes.subarray(0, length);
}

function inflate(
  packed: Uint8Array<ArrayBuffer>,
  format: CompressionFormat,
  append: (part: Uint8Array) => void,
): Promise<void> {
  let at = 0;
  return new ReadableStream<BufferSource>({
    pull(controller) {
      if (at >= packed.length) controller.close();
      else controller.enqueue(packed.subarray(at, (at += SLICE_BYTES)));
    },
  })
    .pipeThrough(new DecompressionStream(format))
    .pipeTo(new WritableStream({ write: append }));
}
