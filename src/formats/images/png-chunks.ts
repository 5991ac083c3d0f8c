/** What a PNG file says about its pixels. Colour profiles, gamma and text are left out. */
export interface PngChunks {
  width: number;
  height: number;
  /** Bits in a sample. */
  depth: number;
  /** Samples in a pixel: grey or an index, grey and alpha, RGB, or RGBA. */
  channels: number;
  isInterlaced: boolean;
  /** Three bytes for each colour, if the samples are indices. */
  palette?: Uint8Array;
  /** An alpha for each colour of the palette, or else the samples of the one transparent colour. */
  transparency?: Uint8Array;
  exif?: Uint8Array;
  /** The rows, filtered and deflated. */
  deflated: Uint8Array;
}

const SIGNATURE_BYTES = 8;
const HEADER_BYTES = 13;
/** A length and a type before the data, and a checksum after. */
const FRAME_BYTES = 12;
const USED_CHUNKS = new Set(['IHDR', 'PLTE', 'tRNS', 'eXIf', 'IDAT']);

const INDEXED = 3;
const COLOR_TYPES: Record<number, { channels: number; depths: number[] } | undefined> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  [INDEXED]: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

interface Chunk {
  type: string;
  data: Uint8Array;
  /** The type and the data, which `checksum` covers. */
  summed: Uint8Array;
  checksum: number;
}

/** `checkSize` comes before the checksums, and throws to refuse an image. */
export function readChunks(
  file: Uint8Array,
  checkSize: (width: number, height: number) => void,
): PngChunks {
  const chunks = splitChunks(file);
  const header = chunks[0];
  if (header?.type !== 'IHDR' || header.data.length !== HEADER_BYTES) {
    throw new Error('it has no header');
  }
  const width = viewOf(header.data).getUint32(0);
  const height = viewOf(header.data).getUint32(4);
  checkSize(width, height);
  for (const { type, summed, checksum } of chunks) {
    if (crc32(summed) !== checksum) throw new Error(`its ${type} chunk is damaged`);
  }

  const [depth, colorType, compression, filter, interlace] = header.data.subarray(8);
  const kind = COLOR_TYPES[colorType];
  if (!kind?.depths.includes(depth) || compression !== 0 || filter !== 0 || interlace > 1) {
    throw new Error('its header is not valid');
  }
  const firstRows = chunks.findIndex(({ type }) => type === 'IDAT');
  if (firstRows < 0 || width === 0 || height === 0) throw new Error('it has no pixels');
  // As in browsers, these count only before the pixels.
  const find = (wanted: string): Uint8Array | undefined =>
    chunks.slice(0, firstRows).find(({ type }) => type === wanted)?.data;
  const palette = colorType === INDEXED ? find('PLTE') : undefined;
  if (colorType === INDEXED && !palette) throw new Error('it has no palette');

  return {
    width,
    height,
    depth,
    channels: kind.channels,
    isInterlaced: interlace === 1,
    palette,
    transparency: find('tRNS'),
    exif: find('eXIf'),
    deflated: joinData(chunks.filter(({ type }) => type === 'IDAT')),
  };
}

/** Stops at the last chunk, since some editors append their own data. */
function splitChunks(file: Uint8Array): Chunk[] {
  const view = viewOf(file);
  const chunks: Chunk[] = [];
  let start = SIGNATURE_BYTES;
  while (start + FRAME_BYTES <= file.length) {
    const end = start + FRAME_BYTES + view.getUint32(start);
    const type = String.fromCharCode(...file.subarray(start + 4, start + 8));
    if (type === 'IEND') return chunks;
    if (end > file.length) break;
    if (USED_CHUNKS.has(type)) {
      const summed = file.subarray(start + 4, end - 4);
      chunks.push({ type, data: summed.subarray(4), summed, checksum: view.getInt32(end - 4) });
    }
    start = end;
  }
  throw new Error('the file is cut short');
}

function joinData(chunks: Chunk[]): Uint8Array {
  const joined = new Uint8Array(chunks.reduce((sum, { data }) => sum + data.length, 0));
  let at = 0;
  for (const { data } of chunks) {
    joined.set(data, at);
    at += data.length;
  }
  return joined;
}

export function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc;
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
