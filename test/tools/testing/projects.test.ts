import { join } from 'node:path';
import { encodePng, loadScene, pixelAt, readImage } from 'dimetric/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { dimetric } from '../../support/cli.js';
import { tempFolder } from '../../support/folders.js';

const png = encodePng({ width: 2, height: 2, data: new Uint8Array(16).fill(255) });

test('art that a page finds in public/ is found', async () => {
  const entities = ['/art/a.png', 'b.png'].map((image) => ({ position: [0, 0, 0], image }));
  const cwd = tempFolder({
    'map.json': { version: 1, entities },
    'public/art/a.png': png,
    'public/b.png': png,
  });
  const { stderr } = await dimetric('render map.json -o out.png --mode reference'.split(' '), {
    cwd,
  });
  expect(stderr).toBe('');
  expect(pixelAt(await readImage(join(cwd, 'out.png')), 0, 0)).toEqual([255, 255, 255, 255]);
});

test('the addresses that Vite gives a test under jsdom lead to its files', async () => {
  const origin = 'http://localhost:3000';
  vi.stubGlobal('location', { origin });
  onTestFinished(() => void vi.unstubAllGlobals());
  const folder = tempFolder({ 'my map.json': { version: 1, data: 'outside' } });
  expect((await loadScene(new URL(`/@fs${folder}/my map.json`, origin))).data).toBe('outside');
  expect((await loadScene(new URL('/assets/gallery/cycle.json', origin))).entities).toHaveLength(3);
});
