import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { decodePng } from '../../../src/formats/images/png.js';
import { chunk, pngFile, type Header } from './png-files.js';

const decode = (file: Uint8Array) => [...decodePng(file, 10_000).data];

const KINDS = [
  { colorType: 0, channels: 1, depths: [1, 2, 4, 8, 16] },
  { colorType: 2, channels: 3, depths: [8, 16] },
  { colorType: 3, channels: 1, depths: [1, 2, 4, 8] },
  { colorType: 4, channels: 2, depths: [8, 16] },
  { colorType: 6, channels: 4, depths: [8, 16] },
].flatMap(({ depths, ...kind }) => depths.map((depth) => ({ ...kind, depth })));

/** The pass of each pixel in a block of 8×8, as the standard draws it. */
const ADAM7 = '16462646 77777777 56565656 77777777 36463646 77777777 56565656 77777777'.split(' ');

let seed = 1;
const randomByte = () => (seed = (seed * 48271) % 2147483647) % 256;
const randomBytes = (length: number) => Array.from({ length }, randomByte);

/** Any bytes are a valid row, under any filter. */
function randomRows({ width, height, depth, interlace }: Header, channels: number): number[] {
  const rows: number[] = [];
  for (const pass of interlace ? '1234567' : '1') {
    for (let y = 0; y < height; y++) {
      let count = 0;
      for (let x = 0; x < width; x++) if (!interlace || ADAM7[y % 8][x % 8] === pass) count++;
      if (count === 0) continue;
      rows.push(randomByte() % 5, ...randomBytes(Math.ceil((count * channels * depth) / 8)));
    }
  }
  return rows;
}

test.each(KINDS)('colour type $colorType in $depth bits is read as pngjs reads it', (kind) => {
  const colors = 2 ** kind.depth;
  for (const interlace of [0, 1]) {
    for (const [width, height] of [
      [1, 1],
      [3, 2],
      [2, 9],
      [19, 21],
    ]) {
      const header = { ...kind, width, height, interlace };
      const palette =
        kind.colorType === 3
          ? [chunk('PLTE', randomBytes(3 * colors)), chunk('tRNS', randomBytes(colors / 2))]
          : [];
      const file = pngFile(header, randomRows(header, kind.channels), ...palette);
      expect(decode(file)).toEqual([...PNG.sync.read(file).data]);
    }
  }
});

const TWO = { width: 2, height: 1, depth: 8 };

test('a colour that is named transparent is matched in all its bits', () => {
  const grey = pngFile(
    { ...TWO, colorType: 0, depth: 2 },
    [0, 0b01_10_0000],
    chunk('tRNS', [0, 2]),
  );
  expect(decode(grey)).toEqual([85, 85, 85, 255, 0, 0, 0, 0]);
  const key = [1, 1, 2, 2, 3, 3];
  const rows = [0, ...key, 1, 1, 2, 2, 3, 4];
  const rgb = pngFile({ ...TWO, colorType: 2, depth: 16 }, rows, chunk('tRNS', key));
  expect(decode(rgb)).toEqual([0, 0, 0, 0, 1, 2, 3, 255]);
});

test('gamma, a damaged profile and rows to spare change nothing', () => {
  const rows = [0, 10, 20, ...new Uint8Array(100_000)];
  const extras = [chunk('gAMA', [0, 1, 0, 0]), chunk('iCCP', [1, 2, 3])];
  const file = pngFile({ ...TWO, colorType: 0 }, rows, ...extras);
  expect(decode(file)).toEqual([10, 10, 10, 255, 20, 20, 20, 255]);
});

const GREY = { ...TWO, colorType: 0 };
const INDEXED = { ...TWO, colorType: 3 };
const flipped = pngFile(GREY, [0, 1, 2]);
flipped[44] ^= 1;

test.each([
  ['its IDAT chunk is damaged', flipped],
  ['it has too few pixels', pngFile(GREY, [0, 1])],
  ['it has no pixels', pngFile({ ...GREY, width: 0 }, [0])],
  ['its header is not valid', pngFile({ ...GREY, depth: 3 }, [0, 1])],
  ['a row has the unknown filter 5', pngFile(GREY, [5, 1, 2])],
  ['it has no palette', pngFile(INDEXED, [0, 0, 0])],
  ['its palette has no colour 1', pngFile(INDEXED, [0, 0, 1], chunk('PLTE', [1, 2, 3]))],
  ['the image is 10001×1; the limit is 10000', pngFile({ ...GREY, width: 10_001 }, [0])],
])('a bad file is refused: %s', (reason, file) => {
  expect(() => decode(file)).toThrow(reason);
});
