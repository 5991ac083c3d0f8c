import { describe } from '../fields.js';
import { InputError, locate } from '../input-error.js';
import type { TiledChunk } from './document.js';

/** A chunk's gids, row by row. Throws unless there is exactly one for each cell. */
export async function decodeGids(chunk: TiledChunk): Promise<Uint32Array> {
  const { data, encoding, width, height } = chunk;
  try {
    if (Array.isArray(data)) return fromArray(data, width * height);
    return encoding === 'csv' ? fromCsv(data, width * height) : await fromBase64(data, chunk);
  } catch (error) {
    throw locate(error, chunk.at);
  }
}

function wrongCount(expected: number, actual: number): InputError {
  return new InputError(`expected ${expected} tiles, got ${actual}`);
}

function notAGid(index: number, value: unknown): InputError {
  return new InputError(`entry ${index + 1} is not a gid: ${describe(value)}`);
}

function fromArray(values: unknown[], count: number): Uint32Array {
  if (values.length !== count) throw wrongCount(count, values.length);
  const gids = new Uint32Array(count);
  for (let index = 0; index < count; index++) {
    const value = values[index];
    // Some exporters write a flipped gid as a negative 32-bit number.
    const fits = typeof value === 'number' && (value >>> 0 === value || (value | 0) === value);
    if (!fits) throw notAGid(index, value);
    gids[index] = value;
  }
  return gids;
}

/** Scans the text in place: splitting a large layer into strings would take gigabytes. */
function fromCsv(text: string, count: number): Uint32Array {
  const gids = new Uint32Array(Math.min(count, text.length));
  let index = 0;
  let value = 0;
  let state: 'before' | 'digits' | 'after' = 'before';
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 0x30 && code <= 0x39 && state !== 'after' && value <= 0xffffffff) {
      value = value * 10 + code - 0x30;
      state = 'digits';
    } else if (code === 0x2c && state !== 'before' && value <= 0xffffffff) {
      gids[index++] = value;
      value = 0;
      state = 'before';
    } else if (code > 0x20) {
      throw notAGid(index, entryAround(text, at));
    } else if (state === 'digits') {
      state = 'after';
    }
  }
  if (value > 0xffffffff) throw notAGid(index, value);
  if (state !== 'before') gids[index++] = value;
  if (index !== count) throw wrongCount(count, index);
  return gids;
}

function entryAround(text: string, at: number): string {
  const start = text.lastIndexOf(',', at - 1) + 1;
  return text
    .slice(start, at + 20)
    .split(',')[0]
    .trim();
}

async function fromBase64(text: string, chunk: TiledChunk): Promise<Uint32Array> {
  const count = chunk.width * chunk.height;
  const bytes = await (await import('./base64.js')).unpackBase64(text, chunk);
  if (bytes.length !== 4 * count) throw wrongCount(count, bytes.length / 4);
  // Gids are little-endian, as is every platform that runs WebGL.
  return new Uint32Array(bytes.buffer);
}
