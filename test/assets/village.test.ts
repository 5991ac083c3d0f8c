import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Output } from '../../assets/source/sheet.js';
import { makeVillage } from '../../assets/source/village.js';
import { ROOT } from '../support/project.js';

const committed = (name: string) => readFile(join(ROOT, 'assets', name));

describe('the committed assets are what `npm run art` makes', () => {
  let made: Output;
  beforeAll(() => {
    made = makeVillage();
  });

  const PICTURES = ['ground', 'props', 'figures', 'fighters', 'glows', 'reliefs', 'dungeon-art'];
  const MAPS = ['reliefs.depth', 'reliefs.normal', 'dungeon-art.normal'];
  const SCENES = ['village', 'village-night', 'dungeon'];

  // Pixels are compared, not bytes, since zlib's output differs between Node versions.
  test.each([...PICTURES, ...MAPS].map((name) => `${name}.png`))('%s', async (name) => {
    const { width, height, data } = PNG.sync.read(await committed(name));
    expect([width, height]).toEqual([made.images[name].width, made.images[name].height]);
    expect(data.equals(Buffer.from(made.images[name].data))).toBe(true);
  });

  test.each([...PICTURES, ...SCENES].map((name) => `${name}.json`))('%s', async (name) => {
    expect(JSON.parse(String(await committed(name)))).toEqual(made.documents[name]);
  });
});
