import { crc32, deflateSync } from 'node:zlib';

export interface Header {
  width: number;
  height: number;
  depth: number;
  colorType: number;
  interlace?: number;
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

export function chunk(type: string, data: ArrayLike<number> = []): Buffer {
  const summed = Buffer.concat([Buffer.from(type), Uint8Array.from(data)]);
  return Buffer.concat([uint32(data.length), summed, uint32(crc32(summed))]);
}

/** `rows` are as they are stored: each starts with the number of its filter. */
export function pngFile(header: Header, rows: ArrayLike<number>, ...before: Buffer[]): Buffer {
  const { width, height, depth, colorType, interlace = 0 } = header;
  const deflated = deflateSync(Uint8Array.from(rows));
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', [...uint32(width), ...uint32(height), depth, colorType, 0, 0, interlace]),
    ...before,
    chunk('IDAT', deflated.subarray(0, 5)),
    chunk('IDAT', deflated.subarray(5)),
    chunk('IEND'),
  ]);
}
