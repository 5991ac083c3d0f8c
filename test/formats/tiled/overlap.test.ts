import { readScene } from 'dimetric/core';
import { expect, test, vi } from 'vitest';
import { tmx } from './small-maps.js';

const tileset = (name: string): string =>
  `<tileset name="${name}" tilewidth="32" tileheight="16"><image source="${name}.png"/></tileset>`;
const objects = (...templates: string[]): string =>
  `<objectgroup name="things">${templates
    .map((template, i) => `<object id="${i + 1}" template="${template}" x="0" y="0"/>`)
    .join('')}</objectgroup>`;
const PLAIN = '<template><object width="8" height="8"/></template>';

/** Loads a map whose other files answer only when told to. One that `texts` lacks fails. */
function load(body: string, texts: Record<string, string>) {
  const asked: string[] = [];
  const held = new Map<string, () => void>();
  let isHolding = true;
  const fetchText = async (path: string): Promise<string> => {
    asked.push(path);
    if (isHolding) await new Promise<void>((answer) => held.set(path, answer));
    if (path in texts) return texts[path];
    throw new Error('is missing');
  };
  const scene = readScene('map.tmx', {
    read: async (path) => Buffer.from(path === 'map.tmx' ? tmx(body) : await fetchText(path)),
    readImage: async (path) => {
      await fetchText(path);
      return { width: 32, height: 16, data: new Uint8Array(4 * 32 * 16) };
    },
  });
  return {
    scene,
    asked,
    awaits: (...paths: string[]) =>
      vi.waitFor(() => expect([...held.keys()].toSorted()).toEqual(paths.toSorted()), 60_000),
    answer: (path: string) => {
      held.get(path)!();
      held.delete(path);
    },
    answerAll: () => {
      isHolding = false;
      for (const answer of held.values()) answer();
    },
  };
}

const settled = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

test('each file is asked for as soon as its name is known, and only once', async () => {
  const { scene, asked, awaits, answer, answerAll } = load(
    '<tileset firstgid="1" source="a.tsx"/><tileset firstgid="2" source="b.tsx"/>' +
      `<group>${objects('one.tx', 'sub/two.tx', 'one.tx')}</group>` +
      '<imagelayer><image source="sky.png"/></imagelayer>',
    {
      'a.tsx': tileset('a'),
      'b.tsx': tileset('b'),
      'sub/c.tsx': tileset('c'),
      'one.tx': PLAIN,
      'sub/two.tx': '<template><tileset firstgid="1" source="c.tsx"/><object gid="1"/></template>',
      ...Object.fromEntries(['a', 'b', 'sub/c', 'sky'].map((name) => [`${name}.png`, ''])),
    },
  );
  await awaits('a.tsx', 'b.tsx', 'one.tx', 'sub/two.tx', 'sky.png');
  answer('b.tsx');
  answer('sub/two.tx');
  await awaits('a.tsx', 'b.png', 'one.tx', 'sub/c.tsx', 'sky.png');
  answerAll();
  expect((await scene).notes).toEqual([]);
  expect(asked).toEqual([...new Set(asked)]);
});

test('the error is the first in the map, whichever file fails first', async () => {
  const { scene, awaits, answer } = load(objects('one.tx', 'two.tx'), {});
  await awaits('one.tx', 'two.tx');
  answer('two.tx');
  await settled();
  answer('one.tx');
  await expect(scene).rejects.toThrow('object 1: template: "one.tx": is missing');
});

test('16 files are read at once, and no more are begun after the map has failed', async () => {
  const names = Array.from({ length: 40 }, (_, i) => `${i}.tx`);
  const { scene, asked, awaits, answer, answerAll } = load(objects(...names), {});
  await awaits(...names.slice(0, 16));
  answer('0.tx');
  await expect(scene).rejects.toThrow('"0.tx"');
  const begun = asked.length;
  answerAll();
  await settled();
  expect(asked).toHaveLength(begun);
  expect(begun).toBeLessThan(names.length);
});
