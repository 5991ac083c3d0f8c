import { join } from 'node:path';
import { colorAt, encodePng, loadScene, render } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { readAtlas } from '../../../src/formats/atlas/read.js';
import { image } from '../../reference/compare/scenes.js';
import { tempFolder } from '../../support/folders.js';

const read = (text: string) => readAtlas('a.atlas', async () => Buffer.from(text));

// Upright it is 4×2, with red at its top right. A quarter turn counterclockwise takes that to the top left.
const page = image(8, 8, (x, y) => (x === 3 && y === 1 ? [255, 0, 0, 255] : [0, 0, 255, 255]));
const REGIONS = {
  older: 'rotate: true\n  xy: 3, 1\n  size: 4, 2\n  orig: 8, 8\n  offset: 1, 2\n  index: -1',
  newer: 'bounds:3,1,4,2\noffsets:1,2,8,8\nrotate:90',
};

test.each(Object.entries(REGIONS))('the %s form: a trimmed, rotated region', async (_, region) => {
  const text = `\ufeff\npäge 1.png\nsize: 8,8\nfilter: Nearest,Nearest\nold barrel\n  ${region}\n`;
  const folder = tempFolder({
    'päge 1.png': encodePng(page),
    'a.ATLAS': text.replaceAll('\n', '\r\n'),
    'scene.json': {
      version: 1,
      background: '#000000',
      atlases: ['a.ATLAS'],
      entities: [{ image: 'old barrel' }],
    },
  });
  const view = { x: -8, y: -8, width: 16, height: 8 };
  const picture = await render(await loadScene(join(folder, 'scene.json')), {
    mode: 'reference',
    view,
  });
  const letters = { '#000000': '.', '#ff0000': 'r', '#0000ff': 'b' };
  const row = (y: number) =>
    [-4, -3, -2, -1, 0, 1].map((x) => letters[colorAt(picture, x, y)]).join('');
  expect([-5, -4, -3, -2].map(row)).toEqual(['......', '.bbbr.', '.bbbb.', '......']);
});

test('indexed regions of several pages are an animation, in the order of their indices', async () => {
  const walk = (index: number) => `walk\nindex:${index}\nbounds:0,0,1,1\n`;
  const { pages, animations } = await read(`a.png\n${walk(10)}\nb.png\n${walk(2)}`);
  expect(pages.map((each) => each.image)).toEqual(['a.png', 'b.png']);
  expect(animations).toMatchObject([
    { name: 'walk', frames: [{ frame: 'walk_2' }, { frame: 'walk_10' }] },
  ]);
});

test.each([
  ['a.png\nhero\nbounds:1,2,x,4', 'line 2: "hero": bounds: expected 4 whole numbers'],
  ['a.png\nhero\nbounds:1,2,3,4\nrotate:45', 'line 2: "hero": rotate: expected one of'],
  ['a.png\npma:true\nhero\nbounds:1,2,3,4', 'line 1: "a.png": pma: premultiplied alpha'],
  ['a.png\nsize:8,8', 'expected a page with regions'],
])('%j is refused', async (text, message) => {
  await expect(read(text)).rejects.toThrow(`a.atlas: ${message}`);
});
