// Sheets as their tools really write them.
import { join } from 'node:path';
import { encodePng, loadScene } from 'dimetric/testing';
import { describe, expect, test } from 'vitest';
import { readAtlas } from '../../../src/formats/atlas/read.js';
import { image } from '../../reference/compare/scenes.js';
import { tempFolder } from '../../support/folders.js';

const square = (x, more = {}) => ({ frame: { x, y: 0, w: 16, h: 16 }, ...more });
const RED = encodePng(image(32, 16, () => [255, 0, 0, 255]));

/** Where an entity at the origin shows `name`. */
async function boundsOf(name, atlases, files) {
  const scene = { version: 1, atlases, entities: [{ position: [0, 0, 0], image: name }] };
  const folder = tempFolder({ 'scene.json': scene, ...files });
  return (await loadScene(join(folder, 'scene.json'))).bounds();
}
const ON_ITS_FEET = { x: -8, y: -16, width: 16, height: 16 };

test("Aseprite's inner padding is no part of the art", async () => {
  const inside = (v) => v >= 2 && v < 18;
  const a = {
    frame: { x: 0, y: 0, w: 20, h: 20 },
    spriteSourceSize: { x: 0, y: 0, w: 16, h: 16 },
    sourceSize: { w: 16, h: 16 },
  };
  const png = encodePng(image(20, 20, (x, y) => [9, 9, 9, inside(x) && inside(y) ? 255 : 0]));
  const files = { 's.json': { frames: { a } }, 's.png': png };
  expect(await boundsOf('a', ['s.json'], files)).toEqual(ON_ITS_FEET);
});

test.each(['C:/art/walk.png', 'C:\\art\\walk.png', '/Users/me/walk.png', 'art/walk.png'])(
  'an image named as %s is found beside its description',
  async (path) => {
    const atlas = { frames: { a: square(0) }, meta: { image: path } };
    const files = { 'art/s.json': atlas, 'art/walk.png': RED };
    expect(await boundsOf('a', ['art/s.json'], files)).toEqual(ON_ITS_FEET);
  },
);

describe('an XML sheet', () => {
  const xml = (inner) => `<TextureAtlas imagePath="sheet.png">${inner}</TextureAtlas>`;

  test('loads, also when its image was renamed with it', async () => {
    const sheet = xml('<SubTexture name="a.png" x="16" y="0" width="16" height="16"/>');
    for (const png of ['sheet.png', 'town.png']) {
      const files = { 'town.xml': sheet, [png]: RED };
      expect(await boundsOf('a.png', ['town.xml'], files)).toEqual(ON_ITS_FEET);
    }
  });

  test('gives trim, rotation and a pivot', async () => {
    const sheet = xml(`<SubTexture name="a" x="1" y="2" width="20" height="10" rotated="true"
      frameX="-3" frameY="-5" frameWidth="30" frameHeight="48" pivotX="10" pivotY="42"/>`);
    const { pages } = await readAtlas('s.xml', async () => Buffer.from(sheet));
    expect(pages[0].frames).toMatchObject([
      { x: 1, y: 2, width: 10, height: 20, rotated: true, trimX: 3, trimY: 5, anchor: [10, 42] },
    ]);
  });

  test.each([
    ['<plist/>', 's.xml: expected a <TextureAtlas>'],
    [xml('<SubTexture name="a" x="0" y="0" height="1"/>'), 's.xml: frame "a": width: expected'],
    [' \n', 's.xml: the file is empty'],
  ])('%j is refused', async (text, message) => {
    await expect(readAtlas('s.xml', async () => Buffer.from(text))).rejects.toThrow(message);
  });
});

test("a packer's default pivot is ignored, and an artist's counts", async () => {
  const sheet = (y) => {
    const frames = {
      a: square(0, { pivot: { x: 0.5, y } }),
      b: square(16, { pivot: { x: 0.5, y: 0.5 } }),
    };
    return { 's.json': { frames }, 's.png': RED };
  };
  expect(await boundsOf('a', ['s.json'], sheet(0.5))).toEqual(ON_ITS_FEET);
  expect(await boundsOf('a', ['s.json'], sheet(0.75))).toEqual({ ...ON_ITS_FEET, y: -12 });
});

test('both pages of a multipack may be listed', async () => {
  const page = (name, other) => ({
    frames: { [name]: square(0) },
    animations: { [`${name}s`]: ['a', 'b'] },
    meta: { image: `${name}.png`, related_multi_packs: [`${other}.json`] },
  });
  const files = { 'a.json': page('a', 'b'), 'b.json': page('b', 'a'), 'a.png': RED, 'b.png': RED };
  expect(await boundsOf('bs', ['a.json', 'b.json'], files)).toEqual(ON_ITS_FEET);
});

describe("an Aseprite tag's frames", () => {
  const run = (stem, count) => Array.from({ length: count }, (_, i) => `${stem} ${i}.aseprite`);

  /** Each clip, as the places of its frames in the sheet. */
  async function clips(names, tags, file = 's.json') {
    const frameTags = tags.map(([name, from, to]) => ({ name, from, to, direction: 'forward' }));
    const frames = names.map((filename, i) => ({ filename, ...square(16 * i) }));
    const json = Buffer.from(JSON.stringify({ frames, meta: { frameTags } }));
    const { animations } = await readAtlas(file, async () => json);
    const places = (steps) => steps.map(({ frame }) => names.indexOf(frame)).join('');
    return Object.fromEntries(animations.map(({ name, frames: steps }) => [name, places(steps)]));
  }
  const HERO = [
    ['idle', 0, 1],
    ['walk', 2, 4],
  ];

  test('count within its own sprite', async () => {
    const names = [...run('hero', 5), 'rock.aseprite', ...run('bat', 3)];
    expect(await clips(names, [...HERO, ['idle', 0, 2]])).toEqual({
      idle: '01',
      walk: '234',
      'idle 2': '678',
      'hero/idle': '01',
      'hero/walk': '234',
      'bat/idle': '678',
    });
  });

  test('are found by its title where two sprites fit, or else not guessed', async () => {
    const names = [...run('cat', 2), ...run('dog', 2)];
    expect(await clips(names, [['dog/sit', 0, 1]])).toEqual({ 'dog/sit': '23' });
    await expect(clips(names, [['sit', 0, 1]])).rejects.toThrow('--tagname-format');
  });

  test('are those named after it, in an export by tag', async () => {
    expect(await clips(run('hero #walk', 3), HERO)).toEqual({ walk: '012' });
    const split = [...run('hero #idle', 2), ...run('hero #walk', 2)];
    expect(
      await clips(split, [
        ['idle', 1, 2],
        ['walk', 5, 6],
      ]),
    ).toEqual({ idle: '01', walk: '23' });
  });

  test('are all there are, in an export of one tag that the names do not show', async () => {
    expect(await clips(run('hero', 3), HERO)).toEqual({ walk: '012' });
    const alike = [
      ['idle', 0, 1],
      ['walk', 2, 3],
    ];
    expect(await clips(run('hero', 2), alike, 'hero-walk.json')).toEqual({ walk: '01' });
    await expect(clips(run('hero', 2), alike)).rejects.toThrow('may be "idle" or "walk"');
  });

  test('are its own where two tags have one name', async () => {
    const tags = [
      ['Tag', 0, 0],
      ['Tag', 1, 2],
    ];
    expect(await clips(run('hero', 3), tags)).toEqual({ Tag: '0', 'Tag 2': '12' });
  });
});

test('an accent is the same in a name, whether it is one character or two', async () => {
  const [one, two] = ['\u00e9', 'e\u0301'];
  const files = {
    's.json': { frames: { [two]: square(0) }, animations: { go: [one] } },
    's.png': RED,
  };
  for (const name of [one, two, 'go'])
    expect(await boundsOf(name, ['s.json'], files)).toEqual(ON_ITS_FEET);
});
