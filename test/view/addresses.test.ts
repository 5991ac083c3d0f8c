import type { IsoView } from 'dimetric';
import { encodePng } from 'dimetric/testing';
import sirv from 'sirv';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/folders.js';
import { openPage, serve } from '../support/pages.js';

declare const view: IsoView;
declare const start: () => void;

const png = encodePng({ width: 4, height: 2, data: new Uint8Array(32).fill(255) });
const sceneWith = (image: string, more = {}) =>
  JSON.stringify({ version: 1, entities: [{ position: [0, 0, 0], image }], ...more });
const NAMES = ['hero@2x.png', 'a&b+c,d=e.png', 'my hero.png', 'é 100%.png', 'a%20b.png'];
const FROM_BUNDLERS = ['/v2/my%20hero.png', 'my%20hero.png?t=1&x=a%2Fb', './hero@2x.png?v=2'];

test('files load by any name and from any address, without what Safari 16.4 lacks', async () => {
  const images = [...NAMES, ...FROM_BUNDLERS];
  const frames = { hero: { frame: { x: 0, y: 0, w: 4, h: 2 } } };
  // Vite serves files with sirv.
  const files = sirv(
    tempFolder({
      ...Object.fromEntries(NAMES.map((name) => [`v2/${name}`, png])),
      ...Object.fromEntries(images.map((name, i) => [`v2/${i}.json`, sceneWith(name)])),
      'v2/atlas.json': JSON.stringify({ frames, meta: { image: NAMES[0] } }),
      'with-atlas.json': sceneWith('hero', { atlases: ['latest/atlas.json'] }),
      'v2/the map.json': sceneWith(NAMES[0]),
    }),
  );
  const address = await serve((request, response) => {
    response.setHeader('Access-Control-Allow-Origin', '*');
    const moved = /^\/latest(\/.*\.json)$/.exec(request.url!);
    if (moved) response.writeHead(302, { Location: `/v2${moved[1]}` }).end();
    else files(request, response);
  });
  const paths = [...images.map((_, i) => `v2/${i}.json`), 'latest/the map.json', 'with-atlas.json'];
  const urls = paths.map((path) => `${address}/${path}`);
  const inPage = sceneWith('../formats/../tools/testing/images/two.gif?t=1');

  const page = await openPage('/test/view/page.html');
  const widths = await page.evaluate(
    async ([given, text]) => {
      for (const name of ['canParse', 'parse']) Reflect.deleteProperty(URL, name);
      Reflect.deleteProperty(AbortSignal, 'any');
      Reflect.deleteProperty(Promise, 'withResolvers');
      start();
      const found = [];
      const blob = URL.createObjectURL(new Blob([text]));
      for (const url of [...given, blob, `data:application/json,${encodeURIComponent(text)}`]) {
        const { signal } = new AbortController();
        found.push((await view.load(url, { signal })).bounds()?.width);
      }
      return found;
    },
    [urls, inPage] as const,
  );
  expect(widths.slice(0, -2)).toEqual(urls.map(() => 4));
  expect(widths.slice(-2)).toEqual([8, 8]);
});
