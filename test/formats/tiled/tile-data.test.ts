import { deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { flipsOf, GID_MASK } from '../../../src/formats/tiled/gids.js';
import { decodeGids } from '../../../src/formats/tiled/tile-data.js';

const GIDS = [1, 2, 0, 2147483649, 2, 1];
const RAW = Buffer.from(Uint32Array.from(GIDS).buffer);
// The same bytes through the zstd command, with and without the content size in the header.
const ZSTD_SIZED = Buffer.from('KLUv/SQYwQAAAQAAAAIAAAAAAAAAAQAAgAIAAAABAAAAYTrxQw==', 'base64');
const ZSTD_STREAMED = Buffer.from('KLUv/QRYwQAAAQAAAAIAAAAAAAAAAQAAgAIAAAABAAAAYTrxQw==', 'base64');

function decode(data, compression = 'none') {
  const isBinary = Buffer.isBuffer(data);
  return decodeGids({
    x: 0,
    y: 0,
    width: 3,
    height: 2,
    at: { file: 'a.tmx', place: 'layer "L": data' },
    data: isBinary ? `\r\n  ${data.toString('base64')}\r\n ` : data,
    encoding: isBinary ? 'base64' : 'csv',
    compression,
  });
}

/** A zstd frame with a window of 2 ** (10 + exponent) bytes, and blocks that each repeat a zero. */
function zstdRuns(exponent, runs) {
  const blocks = runs.flatMap((length, index) => {
    const header = (length << 3) | 2 | Number(index === runs.length - 1);
    return [header & 255, (header >> 8) & 255, header >> 16, 0];
  });
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, exponent << 3, ...blocks]);
}

test.each([
  ['an array', GIDS],
  ['an array of signed numbers', GIDS.map((gid) => gid | 0)],
  ['CSV', '\r\n1,2,0,\r\n2147483649, 2,1\r\n'],
  ['CSV with a last comma', '1,2,0,2147483649,2,1,\n'],
  ['Base64', RAW],
  ['zlib', deflateSync(RAW), 'zlib'],
  ['gzip', gzipSync(RAW), 'gzip'],
  ['zstd', ZSTD_SIZED, 'zstd'],
  ['streamed zstd', ZSTD_STREAMED, 'zstd'],
])('%s decodes to the gids', async (_, data, compression) => {
  expect([...(await decode(data, compression))]).toEqual(GIDS);
});

test.each([
  ['expected 6 tiles, got 5', GIDS.slice(1)],
  ['entry 2 is not a gid: 1.5', [1, 1.5, 1, 1, 1, 1]],
  ['expected 6 tiles, got 7', '1,2,3,4,5,6,7'],
  ['expected 6 tiles, got 0', ''],
  ['entry 3 is not a gid: "x3"', '1,2,x3,4,5,6'],
  ['entry 3 is not a gid: ""', '1,2,,4,5,6'],
  ['entry 3 is not a gid: "3 4"', '1,2,3 4,5,6,7'],
  ['entry 1 is not a gid: "4294967296"', '4294967296,2,3,4,5,6'],
  ['expected 6 tiles, got 5', RAW.subarray(4)],
  ['expected 6 tiles, got 5', deflateSync(RAW.subarray(4)), 'zlib'],
  ['the zlib data is damaged or cut off', deflateSync(RAW).subarray(0, 12), 'zlib'],
  ['the gzip data is damaged or cut off', deflateSync(RAW), 'gzip'],
  ['the zstd data is damaged or cut off', ZSTD_SIZED.subarray(0, 20), 'zstd'],
  ["the zlib data holds more than the layer's 6 tiles", deflateSync(Buffer.alloc(2 ** 24)), 'zlib'],
  [
    "the zstd data holds more than the layer's 6 tiles",
    zstdRuns(7, Array(9000).fill(2 ** 17)),
    'zstd',
  ],
  ['the zstd data asks for 1073741824 bytes of memory to hold 24', zstdRuns(20, [24]), 'zstd'],
])('bad data is refused: %s', async (reason, data, compression) => {
  await expect(decode(data, compression)).rejects.toThrow(`a.tmx: layer "L": data: ${reason}`);
});

test('the top bits of a gid are flips, and the hexagonal turn is ignored', () => {
  const none = { flipX: false, flipY: false, flipDiagonal: false };
  const gids = [2147483653, 536870917, 268435461];
  expect(gids.map((gid) => gid & GID_MASK)).toEqual([5, 5, 5]);
  expect(gids.map(flipsOf)).toEqual([
    { ...none, flipX: true },
    { ...none, flipDiagonal: true },
    none,
  ]);
});
