import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { crc32 } from 'node:zlib';
import jpeg from 'jpeg-js';
import { expect, test } from 'vitest';
import { readDeflated, withCalls } from '../../../src/tools/testing/headless.js';
import { decodeImage, readImage } from '../../../src/tools/testing/images.js';
import { encodePng } from '../../../src/tools/testing/png.js';
import { tempFolder } from '../../support/folders.js';
import { serveFolders } from '../../support/pages.js';
import { image } from '../../reference/compare/scenes.js';
import { plain } from './samples.js';

// Each file is 8×4, red on the left and blue on the right, as saved by ImageMagick.
const sample = (name: string) => join(import.meta.dirname, 'images', name);
const data = Buffer.from(('ff0000ff'.repeat(4) + '0000ffff'.repeat(4)).repeat(4), 'hex');
const redAndBlue = { width: 8, height: 4, data };
const png = readFileSync(sample('palette.png'));

test.each(['palette.png', '16-bit.png', 'interlaced.png', 'two.gif', 'two.bmp', 'two.webp'])(
  '%s is read exactly',
  async (name) => expect(await readImage(sample(name))).toMatchPicture(redAndBlue),
);

test('a JPEG is read, whatever its name says', async () => {
  const folder = tempFolder({ 'photo é.PNG': readFileSync(sample('two.jpg')) });
  const photo = await readImage(join(folder, 'photo é.PNG'));
  await expect(photo).toMatchPicture(redAndBlue, { tolerance: 3 });
});

test('a PNG may be a data URL, or have data after its end', async () => {
  const url = `data:image/png;base64,${png.toString('base64')}`;
  await expect(await readImage(url)).toMatchPicture(redAndBlue);
  await expect(await decodeImage(Buffer.concat([png, Buffer.from('notes')]))).toMatchPicture(
    redAndBlue,
  );
});

test('a file may be named by its URL', async () => {
  const file = join(tempFolder({ 'é #1.png': png }), 'é #1.png');
  await expect(await readImage(pathToFileURL(file).href)).toMatchPicture(redAndBlue);
});

test('an SVG is drawn at its own size', async () => {
  const svg = `<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" width="8" height="4">
    <rect width="4" height="4" fill="red"/><rect x="4" width="4" height="4" fill="blue"/></svg>`;
  await expect(await decodeImage(Buffer.from(svg))).toMatchPicture(redAndBlue);
});

test('an SVG that has only a viewBox fills its picture', async () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">
    <rect width="2" height="2" fill="red" opacity="0.2"/></svg>`;
  await expect(await decodeImage(Buffer.from(svg))).toMatchPicture(
    plain(150, 150, [255, 0, 0, 51]),
  );
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])('EXIF orientation %i turns as in a browser', async (turn) => {
  const greys = image(16, 8, (x, y) => [...Array(3).fill(10 * x + 12 * y), 255]);
  const tiff = `4d4d002a00000008 0001 0112 0003 00000001 000${turn}0000 00000000`;
  const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
  const insert = (file, at, ...parts) =>
    Buffer.concat([file.subarray(0, at), ...parts, file.subarray(at)]);
  const chunk = hex(`65584966 ${tiff}`);
  const checksum = hex(crc32(chunk).toString(16).padStart(8, '0'));
  for (const file of [
    insert(jpeg.encode(greys, 100).data, 2, hex(`ffe1 0022 457869660000 ${tiff}`)),
    insert(encodePng(greys), 33, hex('0000001a'), chunk, checksum),
  ]) {
    const shown = await withCalls((call) => call('decodeImage', file.toString('base64')));
    const browsers = { ...shown, data: readDeflated(shown.deflated) };
    expect(browsers.width).toBe(turn > 4 ? 8 : 16);
    await expect(await decodeImage(file)).toMatchPicture(browsers, { tolerance: 2 });
  }
});

test('faint texels keep their colour through a PNG', async () => {
  const faint = plain(3, 2, [200, 100, 50, 1]);
  expect([...(await decodeImage(encodePng(faint))).data]).toEqual([...faint.data]);
});

const huge = Buffer.from(png);
huge.writeUInt32BE(100_000, 16);
huge.writeUInt32BE(100_000, 20);

test.each([
  ['cut short', png.subarray(0, 60), 'cannot be decoded as PNG: the file is cut short'],
  ['far too large', huge, 'the image is 100000×100000; the limit is'],
  ['empty', '', 'the file is empty'],
  ['text', 'hello', 'is not an image in a known format'],
  ['a damaged GIF', 'GIF89a', 'cannot be decoded as GIF'],
  ['an LFS pointer', 'version https://git-lfs.github.com/spec/v1', 'is a Git LFS pointer'],
])('a file that is %s is refused by name', async (_, content, reason) => {
  const file = join(tempFolder({ 'a.png': content }), 'a.png');
  await expect(readImage(file)).rejects.toThrow(`${file}: ${reason}`);
});

test('folders, missing files and URLs are refused', async () => {
  const folder = tempFolder();
  await expect(readImage(folder)).rejects.toThrow('is a folder');
  await expect(readImage(join(folder, 'a.png'))).rejects.toThrow('no such file');
  await expect(readImage(`${await serveFolders(sample('.'))}/palette.png`)).rejects.toThrow(
    'only local files',
  );
});
