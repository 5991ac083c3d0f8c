import { compareModes } from 'dimetric/core';
import { colorAt, compare, pixelAt, render } from 'dimetric/testing';
import { describe, expect, test } from 'vitest';
import { castRay, tangle } from '../../geometry/order/ray-test.js';
import { distinctColor, randomScene } from './random-scenes.js';
import { boxEntity, longWall, ranges, sceneOf, spriteBeforeWall, threeBoxCycle } from './scenes.js';

const classic = { tileWidth: 64, tileHeight: 32, unitZ: 16 };
const settings = [
  { seed: 1, tiles: classic, origin: 0, zoom: 1 },
  { seed: 2, tiles: classic, origin: 4000, zoom: 1 },
  { seed: 3, tiles: { tileWidth: 32, tileHeight: 24, unitZ: 9 }, origin: -7, zoom: 2 },
  {
    seed: 4,
    tiles: { tileWidth: 56, tileHeight: 56 * Math.tan(Math.PI / 6), unitZ: 32 },
    origin: 0,
    zoom: 1,
  },
];
const faults = ({ pairs }) => pairs.map(({ front, back, cause }) => [front, back, cause]);

describe.each(settings)('random scene $seed', ({ seed, tiles, origin, zoom }) => {
  test('zbuffer, topological and reference agree on every pixel of solid things', async () => {
    const scene = randomScene(seed, tiles, { origin });
    const reference = await render(scene, { mode: 'reference', zoom });
    for (const mode of ['zbuffer', 'topological'] as const) {
      await expect(await render(scene, { mode, zoom })).toMatchPicture(reference);
    }
  });

  test('with translucency topological stays exact, and zbuffer errs only in translucent order', async () => {
    const scene = randomScene(seed, tiles, { origin, translucent: true });
    expect(
      faults(await compare(scene, { mode: 'topological', against: 'reference', zoom })),
    ).toEqual([]);
    const { pairs } = await compare(scene, { mode: 'zbuffer', against: 'reference', zoom });
    expect(pairs.filter(({ cause }) => cause !== 'translucent order')).toEqual([]);
  });

  test('each mode draws the order that the comparison explains it by', async () => {
    const scene = randomScene(seed, tiles, { origin, translucent: true });
    for (const mode of ['zbuffer', 'tuple', 'frontmost'] as const) {
      const pictures = { mode: await render(scene, { mode, zoom }) };
      expect(faults(compareModes(scene, { mode, against: mode, zoom, pictures })), mode).toEqual(
        [],
      );
    }
  });
});

test.each([
  { mode: 'tuple', key: (b) => (b.x0 + b.x1 + b.y0 + b.y1) / 2 },
  { mode: 'frontmost', key: (b) => Math.ceil(b.x1) + Math.ceil(b.y1) },
] as const)('$mode matches an independent painter', async ({ mode, key }) => {
  for (const seed of [5, 6]) {
    const boxes = tangle(seed, 60, 5).map((b, i) => ({
      ...b,
      layer: i % 2,
      zBias: -(i % 3),
      color: distinctColor(i),
    }));
    // Twins, so that every member of the tuple has to decide somewhere.
    boxes.push(
      ...boxes
        .slice(0, 18)
        .map((b, i) => ({ ...b, layer: i % 3, zBias: -(i % 2), color: distinctColor(60 + i) })),
    );
    const scene = sceneOf(
      boxes.map((b, i) =>
        boxEntity(`${i}`, ranges(b), b.color, { layer: b.layer, zBias: b.zBias }),
      ),
    );
    const picture = await render(scene, { mode });
    const painted = boxes.toSorted(
      (a, b) => key(a) - key(b) || a.z0 - b.z0 || a.layer - b.layer || a.zBias - b.zBias,
    );
    let wrong = 0;
    for (let sx = picture.view.x + 0.5; sx < picture.view.x + picture.width; sx++) {
      const inColumn = painted.filter(
        (b) => sx > 32 * (b.x0 - b.y1) - 1 && sx < 32 * (b.x1 - b.y0) + 1,
      );
      for (let sy = picture.view.y + 0.5; sy < picture.view.y + picture.height; sy++) {
        const last = inColumn.findLast((b) => castRay(b, sx, sy, classic) !== null);
        if (colorAt(picture, sx, sy) !== (last?.color ?? '#00000000')) wrong++;
      }
    }
    expect(wrong, `seed ${seed}`).toBe(0);
  }
});

describe('the classic failures', () => {
  test('no single key puts a long wall right at both ends', async () => {
    const scene = sceneOf(longWall);
    const tuple = await compare(scene);
    expect(faults(tuple).sort()).toEqual([
      ['A', 'wall', 'multi-tile footprint'],
      ['wall', 'B', 'multi-tile footprint'],
    ]);
    const at = (picture, sx, sy) => pixelAt(picture, sx - tuple.view.x, sy - tuple.view.y);
    expect(at(tuple.pictures.mode, -63.5, 16.5)).toEqual([0, 255, 0, 255]);
    expect(at(tuple.pictures.against, -63.5, 16.5)).toEqual([255, 0, 0, 255]);
    expect(at(tuple.pictures.mode, 80.5, 41.5)).toEqual([255, 0, 0, 255]);
    expect(at(tuple.pictures.against, 80.5, 41.5)).toEqual([0, 0, 255, 255]);
    expect(faults(await compare(scene, { against: 'frontmost' }))).toEqual([
      ['A', 'wall', 'multi-tile footprint'],
    ]);
    expect(faults(await compare(scene, { against: 'topological' }))).toEqual([]);
  });

  test('three boxes in a cycle defeat the key sorts, and not topological', async () => {
    const scene = sceneOf(threeBoxCycle);
    // The tuple draws R, B, G, but B lies on G and behind R.
    expect(faults(await compare(scene)).sort()).toEqual([
      ['B', 'G', 'cycle'],
      ['R', 'B', 'cycle'],
    ]);
    const picture = await render(scene, { mode: 'topological' });
    const corners = [
      colorAt(picture, 39.5, 27.5),
      colorAt(picture, -47.5, 4.5),
      colorAt(picture, 16.5, -24.5),
    ];
    expect(corners).toEqual(['#00ff00', '#0000ff', '#ff0000']);
  });

  test('a sprite before a wall shows whole, and when too wide for its box only in topological', async () => {
    const greenPixels = ({ data }) => data.filter((byte, i) => i % 4 === 1 && byte === 255).length;
    const narrow = await compare(spriteBeforeWall(32), { against: 'topological' });
    expect([narrow.differentPixels, greenPixels(narrow.pictures.mode)]).toEqual([0, 32 * 64]);
    const card = await compare(spriteBeforeWall(96), { against: 'topological' });
    expect([card.differentPixels, greenPixels(card.pictures.mode)]).toEqual([0, 96 * 64]);
    const wide = await compare(spriteBeforeWall(96, [0.5, 0.5]), { against: 'topological' });
    expect(greenPixels(wide.pictures.against)).toBe(96 * 64);
    expect(faults(wide)).toEqual([['wall', 'sprite', 'art overhangs its box']]);
    expect(wide.differentPixels).toBe(96 * 64 - greenPixels(wide.pictures.mode));
  });
});
