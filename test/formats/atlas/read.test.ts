import { describe, expect, test } from 'vitest';
import { readAtlas } from '../../../src/formats/atlas/read.js';

function read(files, first = Object.keys(files)[0]) {
  return readAtlas(first, async (path) => {
    if (!(path in files)) throw new Error('no such file');
    const content = files[path];
    return Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
  });
}

const hero = {
  frame: { x: 2, y: 4, w: 10, h: 20 },
  rotated: true,
  trimmed: true,
  spriteSourceSize: { x: 3, y: 5, w: 10, h: 20 },
  sourceSize: { w: 30, h: 48 },
  pivot: { x: 0.333333, y: 0.875 },
};
const square = (x) => ({ frame: { x, y: 0, w: 8, h: 8 } });

describe('TexturePacker files', () => {
  test.each([
    ['hash', { 'hero.png': hero }],
    ['array', [{ filename: 'hero.png', ...hero }]],
  ])('the %s form gives trim, rotation and an anchor in pixels', async (_, frames) => {
    const atlas = await read({ 'art/a.json': { frames, meta: { image: 'a.png', scale: '2' } } });
    expect(atlas.pages).toEqual([
      {
        image: 'art/a.png',
        resolution: 2,
        frames: [
          {
            name: 'hero.png',
            x: 2,
            y: 4,
            width: 10,
            height: 20,
            rotated: true,
            trimX: 3,
            trimY: 5,
            sourceWidth: 30,
            sourceHeight: 48,
            anchor: [10, 42],
          },
        ],
      },
    ]);
  });

  test('`normal_map` names the normal map', async () => {
    const meta = { image: 'a.png', normal_map: 'a_n.png' };
    const { pages } = await read({ 'art/a.json': { frames: { hero }, meta } });
    expect(pages[0].normal).toBe('art/a_n.png');
  });

  test("Phaser's single file and PixiJS's linked files give the same pages", async () => {
    const phaser = await read({
      'a.json': {
        textures: [
          { image: 'a.png', frames: [{ filename: 'one', ...square(0) }] },
          { image: 'b.png', frames: [{ filename: 'two', ...square(8) }] },
        ],
      },
    });
    const meta = (image, other) => ({ image, related_multi_packs: [other] });
    const pixi = await read({
      'a.json': { frames: { one: square(0) }, meta: meta('a.png', 'b.json') },
      'b.json': { frames: { two: square(8) }, meta: meta('b.png', 'a.json') },
    });
    expect(pixi.pages.map(({ image, frames }) => [image, frames[0].name, frames[0].x])).toEqual([
      ['a.png', 'one', 0],
      ['b.png', 'two', 8],
    ]);
    expect(phaser).toEqual(pixi);
  });

  test('a list of frames is a looping animation at ten frames a second', async () => {
    const frames = { a: square(0), b: square(8) };
    const { animations } = await read({ 'a.json': { frames, animations: { walk: ['b', 'a'] } } });
    const steps = ['b', 'a'].map((frame) => ({ frame, duration: 0.1 }));
    expect(animations).toEqual([{ name: 'walk', loop: true, frames: steps }]);
  });

  test('a byte-order mark and backslashes change nothing', async () => {
    const json = JSON.stringify({ frames: { a: square(0) }, meta: { image: 'pages\\é #1.png' } });
    expect((await read({ 'a.json': `\uFEFF${json}` })).pages[0].image).toBe('pages/é #1.png');
  });

  test.each([
    ['{"frames": {', /^a\.json: not valid JSON/],
    ['{\n"frames": {},\n}', /not valid JSON.*line 3/],
    [{ layers: [] }, 'a.json: frames: not a TexturePacker or Aseprite atlas'],
    [
      { frames: { a: { frame: { x: 0, y: 0, w: 'wide', h: 1 } } } },
      'frame "a": frame: w: expected',
    ],
    [{ frames: { a: square(0) }, animations: { run: ['b'] } }, 'run: no frame is named "b"'],
    [{ frames: [0, 8].map((x) => ({ filename: 'a', ...square(x) })) }, 'two frames are named "a"'],
    [{ frames: {}, meta: { related_multi_packs: ['b.json'] } }, 'b.json: no such file'],
  ])('a broken file is refused by name: %j', async (content, message) => {
    await expect(read({ 'a.json': content })).rejects.toThrow(message);
  });
});

describe('Aseprite sheets', () => {
  const sheet = (meta) => ({
    's.json': {
      frames: Object.fromEntries(
        ['a', 'b', 'c', 'd'].map((name, i) => [name, { ...square(8 * i), duration: 50 * (i + 1) }]),
      ),
      meta: { image: 's.png', scale: '1', ...meta },
    },
  });

  test.each([
    [{ direction: 'forward' }, 'bcd', true],
    [{ direction: 'reverse' }, 'dcb', true],
    [{ direction: 'pingpong' }, 'bcdc', true],
    [{ direction: 'pingpong_reverse' }, 'dcbc', true],
    [{ direction: 'forward', repeat: '2' }, 'bcdbcd', false],
    [{ direction: 'pingpong', repeat: '3' }, 'bcdcbcd', false],
  ])('the tag %j plays %s', async (tag, order, loop) => {
    const { animations } = await read(
      sheet({ frameTags: [{ name: 'go', from: 1, to: 3, ...tag }] }),
    );
    const seconds = { b: 0.1, c: 0.15, d: 0.2 };
    const frames = order.split('').map((frame) => ({ frame, duration: seconds[frame] }));
    expect(animations).toEqual([{ name: 'go', frames, loop }]);
  });

  test("a slice's pivot is the anchor from its key onwards", async () => {
    const key = (frame, x) => ({ frame, bounds: { x, y: 2, w: 4, h: 4 }, pivot: { x: 2, y: 4 } });
    const { pages } = await read(
      sheet({ slices: [{ name: 'feet', keys: [key(1, 1), key(3, 2)] }] }),
    );
    expect(pages[0].frames.map(({ anchor }) => anchor)).toEqual([
      undefined,
      [3, 6],
      [3, 6],
      [4, 6],
    ]);
  });

  test('a tag past the last frame is refused', async () => {
    await expect(read(sheet({ frameTags: [{ name: 'go', from: 2, to: 4 }] }))).rejects.toThrow(
      's.json: meta: tag "go": to: expected 3 or less, got 4',
    );
  });
});
