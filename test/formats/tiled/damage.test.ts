import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { InputError, renderReference, serializeScene } from 'dimetric/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { layer, MAPS, open, pixel, TILESETS, tmx } from './small-maps.js';

const read = (name: string) => readFileSync(join(MAPS, name));
const sheet = (source: string) =>
  `<tileset firstgid="1" name="S" tilewidth="1" tileheight="1"><image source="${source}"/></tileset>` +
  layer('L', [[1]]);
const packed = (bytes, side) =>
  `<layer name="L" width="${side}" height="${side}"><data encoding="base64" compression="zlib">` +
  `${deflateSync(bytes, { level: 1 }).toString('base64')}</data></layer>`;
const chunked = (chunks: string[], name = 'L') =>
  `<layer name="${name}"><data encoding="csv">${chunks.join('')}</data></layer>`;
const oneTileAt = (x, y) => `<chunk x="${x}" y="${y}" width="1" height="1">1</chunk>`;

function pngOfSize(width, height) {
  const png = read('art/floor.png');
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  return png;
}

describe('an error names the file, the place and the cause', () => {
  const others = {
    'text.png': 'not a picture',
    'cut.png': read('art/floor.png').subarray(0, 100),
    'huge.png': pngOfSize(60_000, 60_000),
    'cut.tsx': '<tileset name="S">\n<image',
    'loop.tx': '<template><tileset firstgid="1" source="loop.tx"/><object/></template>',
  };
  const nested = (tag: string, end: string, depth: number) => tag.repeat(depth) + end.repeat(depth);
  test.each([
    [
      'map.tmx: orientation: this map is orthogonal; only isometric and staggered',
      tmx('', { orientation: 'orthogonal' }),
    ],
    ['map.tmx: orientation: this map is hexagonal; only', tmx('', { orientation: 'hexagonal' })],
    ['map.tmx: expected a Tiled map, got "tileset"', read('sets/floor.tsx')],
    ['map.tmx: expected a Tiled map, got "tileset"', read('sets/posts.tsj')],
    [/^map.tmx: line \d+, column \d+: not valid XML/, read('xml-tiles.tmx').subarray(0, 400)],
    ['map.tmx: not valid JSON', read('old-json.tmj').subarray(0, 400)],
    ['map.tmx: tilewidth: expected 1 or more, got "0"', tmx('', { tilewidth: 0 })],
    [
      'map.tmx: layer "L": opacity: expected a number, got "half"',
      tmx(layer('L', [[0]], { opacity: 'half' })),
    ],
    ['map.tmx: layer "L": data: expected 4 tiles, got 2', tmx(layer('L', [[0, 0]], { height: 2 }))],
    ['map.tmx: layer "L": data: cell (1, 0): no tileset has gid 9', tmx(layer('L', [[0, 9]]))],
    ['map.tmx: the file is empty', ''],
    [
      `map.tmx: layer "L": data: the zlib data holds more than the layer's 4 tiles`,
      tmx(packed(Buffer.alloc(2 ** 24), 2)),
    ],
    [
      'map.tmx: tileset "S": image: "gone.png": cannot be read: no such file',
      tmx(sheet('gone.png')),
    ],
    ['map.tmx: tileset "S": image: "text.png": is not an image', tmx(sheet('text.png'))],
    ['map.tmx: tileset "S": image: "cut.png": cannot be decoded as PNG', tmx(sheet('cut.png'))],
    [
      'map.tmx: tilesets[0]: source: "gone.tsx": cannot be read',
      tmx(`<tileset firstgid="1" source="gone.tsx"/>${layer('L', [[1]])}`),
    ],
    [
      /^cut.tsx: line 2, column \d+: not valid XML/,
      tmx('<tileset firstgid="1" source="cut.tsx"/>'),
    ],
    [
      'loop.tx: expected a Tiled tileset, got "template"',
      tmx('<objectgroup><object template="loop.tx"/></objectgroup>'),
    ],
    [/^map.tmx: line 1.*entity/i, `<!DOCTYPE map [<!ENTITY a "aaaa">]>${tmx('&a;')}`],
    // Limits.
    [
      'the layers together take room for more than 268435456 cells',
      tmx('<layer width="1" height="200000"><data encoding="csv"/></layer>'.repeat(42)),
    ],
    [
      'map.tmx: layer "L": 100000 × 100000 cells is over the limit of 67108864',
      tmx(packed(Buffer.alloc(4), 100_000)),
    ],
    [
      'map.tmx: layer "L": the layers together take room for more than 268435456 cells',
      tmx(packed(Buffer.alloc(4), 4096).repeat(17)),
    ],
    [
      'map.tmx: layer "L": chunks[0]: x: expected 250000 or less',
      tmx(chunked([oneTileAt(1e9, 0)])),
    ],
    ['"huge.png": the image is 60000×60000; the limit is', tmx(sheet('huge.png'))],
    ['groups nest more than 100 deep', tmx(nested('<group>', '</group>', 102))],
    ['map.tmx: elements nest more than 100 deep', tmx(nested('<group>', '</group>', 100_000))],
    [
      'properties nest more than 100 deep',
      tmx(nested('<properties><property name="a" type="class">', '</property></properties>', 103)),
    ],
    ['map.tmx: more than 2097152 XML elements', tmx('<a/>'.repeat(2 ** 21))],
  ])('%s', async (message, map) => {
    const error = await open(map, {}, others).catch((caught) => caught);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});

describe('a map with something missing opens as in Tiled, with a warning', () => {
  const collection = `<tileset firstgid="9" name="C"><tile id="0"><image source="gone.png"/></tile>
    <tile id="2"><image source="art/posts.png"/></tile></tileset>`;
  const animated = `<tileset firstgid="9" name="A"><tile id="0"><image source="art/posts.png"/>
    <animation><frame tileid="7" duration="9"/></animation></tile></tileset>`;
  test.each([
    ['layer "L": data: cell (0, 0): no tileset has gid 9; its', layer('L', [[9, 9]])],
    ['object 2: no tileset has gid 9; the', '<objectgroup><object id="2" gid="9"/></objectgroup>'],
    ['tileset "C": tile 0: image: "gone.png": cannot be read', collection],
    ['source: "gone.tsx": cannot be read', '<tileset firstgid="9" source="gone.tsx"/>'],
    ['tile 0: its animation shows tile 7, which does not exist', animated],
  ])('%s', async (warning, body) => {
    const scene = await open(tmx(TILESETS + layer('Floor', [[1]]) + body));
    expect(scene.warnings).toEqual([expect.stringContaining(warning)]);
    expect(pixel(scene, -2, 6)).toEqual([220, 60, 50, 255]);
    expect(JSON.stringify(serializeScene(scene))).not.toContain('gone');
  });

  test('unless a tile that is used lacks its image', async () => {
    await expect(open(tmx(collection + layer('L', [[9]])))).rejects.toThrow('"gone.png"');
  });
});

describe('large maps', () => {
  test('a map of 4096 × 4096 loads', async () => {
    const gids = new Uint32Array(4096 ** 2).fill(1).fill(3, -1);
    const scene = await open(tmx(TILESETS + packed(gids, 4096), { width: 4096, height: 4096 }));
    expect(scene.layers[0].getTile(4094, 4095).id).toBe(1);
    expect(pixel(scene, -2, 4095 * 16 + 6)).toEqual([60, 100, 220, 255]);
  });

  test('far-apart chunks cost only what they hold', async () => {
    const corners = [oneTileAt(-240_000, -240_000), oneTileAt(240_000, 240_000)];
    const scene = await open(tmx(TILESETS + chunked(corners), { infinite: 1 }));
    expect(scene.layers[0].cells.chunks.size).toBe(2);
    expect(pixel(scene, -2, 240_000 * 16 + 6)).toEqual([220, 60, 50, 255]);
  });
});

describe('a damaged file either loads and draws, or fails with our own error', () => {
  const maps = readdirSync(MAPS).filter((name) => /\.tm[xj]$/.test(name));
  const parts = [
    'sets/floor.tsx',
    'sets/posts.tsj',
    'sets/post.tx',
    'sets/fallen.tj',
    'art/floor.png',
  ];
  const targets = fc.oneof(
    fc.constantFrom(...maps).map((map) => ({ map, file: map })),
    fc.record({
      map: fc.constantFrom('templates.tmx', 'current-json.tmj'),
      file: fc.constantFrom(...parts),
    }),
  );
  const place = fc.noBias(fc.nat(9999)).map((n) => n / 10_000);

  /** Errors of other kinds are wrapped on their way out, and must not be among the causes. */
  function expectOwnError(error) {
    expect(error).toBeInstanceOf(InputError);
    expect(error.file).toBeTruthy();
    let last = error;
    while (last.cause instanceof InputError) last = last.cause;
    const isWrapped = last.cause instanceof Error && last.reason === last.cause.message;
    if (isWrapped) expect(last.cause.constructor.name, error.message).toBe('FieldError');
  }

  function check(damage, seed) {
    return fc.assert(
      fc.asyncProperty(targets, damage, async ({ map, file }, spoil) => {
        const spoiled = spoil(read(file));
        const loading = file === map ? open(spoiled) : open(read(map), {}, { [file]: spoiled });
        const scene = await loading.catch(expectOwnError);
        if (scene) renderReference(scene, { view: { x: -20, y: 0, width: 40, height: 30 } });
      }),
      { seed, numRuns: 500 },
    );
  }

  const replaceOne = (pattern, at, replacement) => (bytes) => {
    const text = bytes.toString('latin1');
    const matches = [...text.matchAll(pattern)];
    const match = matches[Math.floor(at * matches.length)];
    if (!match) return bytes;
    const end = match.index + match[0].length;
    return Buffer.from(text.slice(0, match.index) + replacement + text.slice(end), 'latin1');
  };

  test('cut off', () =>
    check(
      place.map((at) => (bytes) => bytes.subarray(0, at * bytes.length)),
      1,
    ));

  test('with a byte changed', () =>
    check(
      fc
        .tuple(place, fc.nat(255))
        .map(([at, byte]) => replaceOne(/[^]/g, at, String.fromCharCode(byte))),
      2,
    ));

  test('with an odd number', () => {
    const numbers = fc.constantFrom(
      '0',
      '-1',
      '0.5',
      '1e9',
      '1e308',
      '4294967295',
      '70000',
      '1e-300',
    );
    return check(
      fc.tuple(place, numbers).map(([at, value]) => replaceOne(/\d+/g, at, value)),
      3,
    );
  });

  test('with a value of another type', () => {
    const values = fc.constantFrom(
      '""',
      '"__proto__"',
      '"NaN"',
      'null',
      '[]',
      '{}',
      '[null]',
      'true',
    );
    return check(
      fc
        .tuple(place, values)
        .map(([at, value]) => replaceOne(/(?<==|": )("[^"]*"|[\w.]+)/g, at, value)),
      4,
    );
  });

  test('with an attribute or an element left out', () =>
    check(
      place.map((at) => replaceOne(/\w+="[^"]*"|<\w[^<]*\/>|"\w+": [^,[{]+,/g, at, '')),
      5,
    ));
});
