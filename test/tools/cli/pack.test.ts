import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodePng, pixelAt, readImage, render } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { image } from '../../reference/compare/scenes.js';
import { dimetric } from '../../support/cli.js';
import { tempFolder } from '../../support/folders.js';

const NAMES = ['a.png', 'b é.PNG', 'c.png', 'more/d.png', 'more/e.png', 'more/f.png'];

/** Sprite `i` has a clear border of `i + 1` around 30 + i by 40 pixels, some of them translucent. */
function sprite(i: number) {
  const [border, width] = [i + 1, 30 + i];
  return image(width + 2 * border, 40 + 2 * border, (x, y) => {
    const isInside = x >= border && x < border + width && y >= border && y < border + 40;
    return isInside ? [40 * i, 5 * x, 4 * y, x % 7 ? 255 : 128] : [0, 0, 0, 0];
  });
}

const artFolder = () =>
  tempFolder(Object.fromEntries(NAMES.map((name, i) => [`art/${name}`, encodePng(sprite(i))])));
const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

test('frames are trimmed, extruded and padded, in the format of TexturePacker', async () => {
  const cwd = artFolder();
  await dimetric(['pack', 'art', '-o', 'atlas.png', '--anchor', 'c.png=19,23'], { cwd });
  const { frames, meta } = readJson(cwd, 'atlas.json');
  expect([Object.keys(frames).sort(), meta.image]).toEqual([NAMES, 'atlas.png']);
  expect(frames['c.png']).toMatchObject({
    frame: { w: 32, h: 40 },
    trimmed: true,
    spriteSourceSize: { x: 3, y: 3, w: 32, h: 40 },
    sourceSize: { w: 38, h: 46 },
    anchor: { x: 0.5, y: 0.5 },
  });
  const page = await readImage(join(cwd, 'atlas.png'));
  const { x, y } = frames['c.png'].frame;
  const corner = [80, 15, 12, 255];
  expect([pixelAt(page, x, y), pixelAt(page, x - 1, y - 1)]).toEqual([corner, corner]);

  const rects = NAMES.map((name) => frames[name].frame);
  for (const [i, a] of rects.entries()) {
    for (const b of rects.slice(i + 1)) {
      const gaps = [a.x - b.x - b.w, b.x - a.x - a.w, a.y - b.y - b.h, b.y - a.y - a.h];
      expect(Math.max(...gaps)).toBeGreaterThanOrEqual(1 + 2 + 1);
    }
  }
});

test('the same images give the same bytes, in whatever order they are named', async () => {
  const cwd = artFolder();
  await dimetric(['pack', 'art', '-o', 'one/atlas.png'], { cwd });
  const reversed = NAMES.toReversed().map((name) => `art/${name}`);
  await dimetric(['pack', ...reversed, '-o', 'two/atlas.png'], { cwd });
  for (const file of ['atlas.png', 'atlas.json']) {
    expect(readFileSync(join(cwd, 'two', file))).toEqual(readFileSync(join(cwd, 'one', file)));
  }
});

test('a scene drawn from several pages equals the one drawn from loose images', async () => {
  const cwd = artFolder();
  await dimetric(['pack', 'art', '-o', 'out/atlas.png', '--max-size', '90'], { cwd });
  expect(readdirSync(join(cwd, 'out'))).toContain('atlas-1.png');
  const entities = (folder: string) =>
    NAMES.map((name, i) => ({ position: [i / 2, i % 2], image: folder + name, flipX: i > 3 }));
  const loose = await render({ version: 1, entities: entities(`${cwd}/art/`) });
  const atlases = [join(cwd, 'out/atlas.json')];
  await expect(await render({ version: 1, atlases, entities: entities('') })).toMatchPicture(loose);
});

test('an image that fits no page is named, and nothing is written', async () => {
  const cwd = artFolder();
  const args = ['pack', 'art/a.png', '-o', 'atlas.png', '--max-size', '32'];
  const { status, stderr } = await dimetric(args, { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining('a.png')]);
  expect(readdirSync(cwd)).toEqual(['art']);
});

test('a quoted pattern is expanded', async () => {
  const cwd = artFolder();
  await dimetric(['pack', 'art/*.png', '-o', 'atlas.png'], { cwd });
  expect(Object.keys(readJson(cwd, 'atlas.json').frames)).toEqual(NAMES.slice(0, 3));
  const { stderr } = await dimetric(['pack', 'art/*.jpg', '-o', 'atlas.png'], { cwd });
  expect(stderr).toBe('dimetric: art/*.jpg: no file matches this pattern\n');
});

test('maps are trimmed and packed along, in one range, and survive a second packing', async () => {
  const grey = (i) => encodePng(image(32 + 3 * i, 42 + 2 * i, (x) => [5 * x, 5 * x, 5 * x, 255]));
  const cwd = tempFolder({
    ...Object.fromEntries(
      ['a', 'b', 'c'].map((name, i) => [`art/${name}.png`, encodePng(sprite(i))]),
    ),
    'art/a.depth.png': grey(0),
    'art/a.normal.png': grey(0),
    'art/b.normal.png': grey(1),
    'maps/b.png': grey(1),
  });
  const flags = ['--depth', 'b.png=maps/b.png', '--depth-range=-2,4', '--depth-range', 'b.png=6,1'];
  await dimetric(['pack', 'art', '-o', 'one/atlas.png', ...flags], { cwd });
  await dimetric(['pack', 'one/*.json', '-o', 'two/atlas.png'], { cwd });
  for (const folder of ['one', 'two']) {
    expect(Object.keys(readJson(cwd, folder, 'atlas.json').frames)).toEqual(['c.png']);
    const { frames, meta } = readJson(cwd, folder, 'atlas-1.json');
    expect(meta.depth).toEqual({ src: 'atlas-1.depth.png', range: [-2, 6] });
    const depth = await readImage(join(cwd, folder, meta.depth.src));
    const normal = await readImage(join(cwd, folder, meta.normal));
    // Column 10 of each source has the grey 50.
    for (const [name, trim, nearness] of [
      ['a.png', 1, -2 + (6 * 50) / 255],
      ['b.png', 2, 6 - (5 * 50) / 255],
    ] as const) {
      const [x, y] = [frames[name].frame.x + 10 - trim, frames[name].frame.y];
      const [high, low] = pixelAt(depth, x, y);
      expect(-2 + (8 * (256 * high + low)) / 65535).toBeCloseTo(nearness, 3);
      expect(pixelAt(normal, x, y)).toEqual([50, 50, 50, 255]);
    }
  }
});

test('a map of the wrong size names both files, and one without a range says so', async () => {
  const cwd = tempFolder({ 'a.png': encodePng(sprite(0)), 'a.depth.png': encodePng(sprite(1)) });
  const pack = async (...flags) =>
    (await dimetric(['pack', 'a.png', '-o', 'x.png', ...flags], { cwd })).stderr;
  expect(await pack()).toMatch(/a.depth.png: .* --depth-range/);
  expect(await pack('--depth-range=0,1')).toContain(
    'a.depth.png: is 35×44, but its image "a.png" is 32×42',
  );
});

test("an Aseprite sheet's inner padding is left behind, and an atlas's views are kept", async () => {
  const padded = (x) => ({
    frame: { x, y: 0, w: 20, h: 20 },
    spriteSourceSize: { x: 0, y: 0, w: 16, h: 16 },
    sourceSize: { w: 16, h: 16 },
  });
  const views = { house: ['b', 'a'] };
  const cwd = tempFolder({
    's.json': { frames: { a: padded(0), b: padded(20) }, meta: { views } },
    's.png': encodePng(image(40, 20, () => [9, 9, 9, 255])),
  });
  await dimetric(['pack', 's.json', '-o', 'atlas.png'], { cwd });
  const { frames, meta } = readJson(cwd, 'atlas.json');
  expect([frames.b.frame, meta.views]).toMatchObject([{ w: 16, h: 16 }, views]);
});
