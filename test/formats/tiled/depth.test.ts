// What gives Tiled's tiles and objects their depth: their order, a stated shape, or a map.
import { pick, renderReference } from 'dimetric/core';
import { encodePng } from 'dimetric/testing';
import { describe, expect, test } from 'vitest';
import { plain } from '../../tools/testing/samples.js';
import { layer, open, pixel, properties, TILESETS, tmx } from './small-maps.js';

const RED = [220, 60, 50, 255];
const objects = (list, header = '') =>
  `<objectgroup name="Objects" ${header}>${list
    .map(([gid, x, y], at) => `<object id="${at + 1}" gid="${gid}" x="${x}" y="${y}"/>`)
    .join('')}</objectgroup>`;
const bands = (scene) => scene.layers.map(({ band }) => band);
const floor = layer('Floor', Array(8).fill(Array(8).fill(1)));
const LARGE = { width: 8, height: 8 };

describe('top-down objects', () => {
  test("are in the editor's order, and figures walk among them", async () => {
    // On the screen their feet are at (6, 67) and (0, 64).
    const scene = await open(
      tmx(
        TILESETS +
          floor +
          objects([
            [5, 70, 64],
            [6, 64, 64],
            [7, 80, 62],
          ]),
        LARGE,
      ),
    );
    expect(scene.entities.map(({ id }) => id)).toEqual(['object-2', 'object-1', 'object-3']);
    expect([bands(scene), pixel(scene, 0, 40)]).toEqual([['ground', 'actor'], RED]);
    const figure = scene.add({ position: [4.1, 4.1, 0], image: 'posts/3' });
    expect(pick(scene, { x: 0, y: 50 }).entity.id).toBe('object-1');
    expect(pick(scene, { x: -6, y: 50 }).entity).toBe(figure);
  });

  test.each([
    ['in front of', 72, 'actor'],
    ['behind', 52, 'cover'],
  ])(
    'that stand %s a wall which they are painted over keep the picture',
    async (_side, y, band) => {
      const walls = layer(
        'Walls',
        Array.from({ length: 8 }, (_, row) =>
          Array.from({ length: 8 }, (__, x) => (row === 3 && x === 3 ? 6 : 0)),
        ),
      );
      const map = tmx(TILESETS + floor + walls + objects([[5, y - 8, y]]), LARGE);
      const scene = await open(map);
      expect(bands(scene)).toEqual(['ground', 'actor', band]);
      await expect(renderReference(scene)).toMatchPicture(
        renderReference(await open(map, { actorLayers: [] })),
      );
    },
  );
});

test.each([
  [{}, {}, true],
  [{ solid: true, cost: 2 }, {}, true],
  [{}, { solid: true }, true],
  [{}, { collision: true }, true],
  [{ boxWidth: 1 }, {}, false],
  [{ walkable: true }, {}, false],
  [{}, { boxHeight: 2 }, false],
  [{}, { elevation: 0 }, false],
  [{}, { blocks: true }, false],
])('a tile with %j on a layer with %j is a card: %s', async (own, ofLayer, isCard) => {
  const options = { tiles: { 5: own }, layers: { Posts: { band: 'actor', ...ofLayer } } };
  const scene = await open(tmx(TILESETS + layer('Posts', [[5]])), options);
  // A card stands on the middle of its cell, and a box has its faces further forward.
  const { x, y } = pick(scene, { x: -4, y: 2 }).point;
  expect(Math.abs(x + y - 1) < 0.01).toBe(isCard);
});

describe('depth and normal maps', () => {
  const others = {
    'sets/light.png': encodePng(plain(64, 32, [255, 255, 255, 255])),
    'sets/small.png': encodePng(plain(2, 2, [0, 0, 0, 255])),
  };
  const mapWith = (ofSet, ofTile, body = layer('Posts', [[1, 2]])) =>
    open(
      tmx(`<tileset firstgid="1" source="sets/s.tsx"/>${body}`),
      { actorLayers: [body.match(/name="(\w+)"/)[1]] },
      {
        ...others,
        'sets/s.tsx': `<tileset name="S" tilewidth="16" tileheight="32">${properties(ofSet)}
        <image source="../art/posts.png"/><tile id="1">${properties(ofTile)}</tile></tileset>`,
      },
    );
  const MAPS = { depthMap: 'light.png', depthRange: '-1, 3', normalMap: 'light.png' };
  const nearness = (scene, x, y) => {
    const { point } = pick(scene, { x, y });
    return point.x + point.y;
  };

  test("of a tileset count from each tile's cell, and a tile may have its own range", async () => {
    const scene = await mapWith(MAPS, { depthRange: '0,0.5' });
    expect(nearness(scene, -10, -8)).toBeCloseTo(1 + 3, 2);
    expect(nearness(scene, 6, 0)).toBeCloseTo(2 + 0.5, 2);
    expect(scene.art.frames.get('S/0').stamp.normal).toBeTruthy();
  });

  test('give a tile object the depth that the tile has in the same place', async () => {
    const scene = await mapWith(MAPS, {}, objects([[1, 12, 20]]));
    expect(scene.bounds()).toEqual({ x: -16, y: -16, width: 16, height: 32 });
    expect(nearness(scene, -10, -8)).toBeCloseTo(1 + 3, 2);
  });

  test.each([
    [{ ...MAPS, depthMap: 'small.png' }, /(?=.*posts.png)(?=.*small.png)/],
    [{ depthMap: 'light.png' }, /s.tsx: tileset "S": depthRange: expected/],
    [{ normalMap: 'gone.png' }, /"sets\/gone.png": cannot be read/],
  ])('%j is refused', (given, message) => expect(mapWith(given, {})).rejects.toThrow(message));
});

test('each tile of a set of views starts with its own', async () => {
  const tileset = `<tileset firstgid="1" name="S" tilewidth="16" tileheight="32"><image source="art/posts.png"/>
    <tile id="0">${properties({ views: '0, 1, 2, 3' })}</tile></tileset>`;
  const scene = await open(tmx(tileset + layer('L', [[3]])));
  expect(scene.art.views.get(scene.tiles.get(3).image)).toEqual(['S/2', 'S/3', 'S/0', 'S/1']);
});
