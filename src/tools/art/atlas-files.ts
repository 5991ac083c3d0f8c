import { zlibSync } from 'fflate';
import type { Atlas } from '../../formats/atlas/atlas.js';
import { packSprites, type Sprite } from '../../formats/atlas/pack.js';
import { atlasJson, mapFile } from '../../formats/atlas/write.js';
import { crc32 } from '../../formats/images/png-chunks.js';
import type { Pixels } from '../../scene/art/stamp.js';

/** Art that has yet to be packed. */
export interface AtlasSource extends Omit<Atlas, 'pages'> {
  sprites: Sprite[];
  /** Image pixels to one art pixel. */
  resolution: number;
  warnings: string[];
}

const PAGE_SIDE = 4096;
const SIGNATURE = [137, 80, 78, 71, 13, 10, 26, 10];
const RGBA_8_BITS = [8, 6, 0, 0, 0];

/** Packs art, and gives the atlas's files by name. A scene names `<stem>.json`. */
export function atlasFiles(stem: string, source: AtlasSource): Map<string, Uint8Array> {
  const sides = source.sprites.map(({ pixels }) => Math.max(pixels.width, pixels.height) + 2);
  const maxSize = sides.reduce((a, b) => Math.max(a, b), PAGE_SIDE);
  const packed = packSprites(source.sprites, { maxSize, padding: 2, extrude: 1, trim: true });
  const pages = packed.map((page, index) => {
    const name = index === 0 ? stem : `${stem}-${index}`;
    return { ...page, imageFile: `${name}.png`, jsonFile: `${name}.json` };
  });
  const descriptions = atlasJson(pages, source, source.resolution);
  const files = new Map<string, Uint8Array>();
  for (const [index, { imageFile, jsonFile, pixels, depth, normal }] of pages.entries()) {
    files.set(imageFile, encodePng(pixels));
    if (depth) files.set(mapFile(imageFile, 'depth'), encodePng(depth.pixels));
    if (normal) files.set(mapFile(imageFile, 'normal'), encodePng(normal));
    const text = `${JSON.stringify(descriptions[index], null, 2)}\n`;
    files.set(jsonFile, new TextEncoder().encode(text));
  }
  return files;
}

/** A canvas would multiply colours by their alpha, and some browsers add noise. */
function encodePng({ width, height, data }: Pixels): Uint8Array {
  const stride = 4 * width;
  // Each row starts with its filter, which is none.
  const rows = new Uint8Array((stride + 1) * height);
  for (let y = 0; y < height; y++) {
    rows.set(data.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);
  }
  return joined(
    SIGNATURE,
    chunk('IHDR', joined(bigEndian(width), bigEndian(height), RGBA_8_BITS)),
    chunk('IDAT', zlibSync(rows, { level: 4 })),
    chunk('IEND', []),
  );
}

function chunk(type: string, content: ArrayLike<number>): Uint8Array {
  const summed = joined(new TextEncoder().encode(type), content);
  return joined(bigEndian(content.length), summed, bigEndian(crc32(summed)));
}

function bigEndian(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
}

function joined(...parts: ArrayLike<number>[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}
