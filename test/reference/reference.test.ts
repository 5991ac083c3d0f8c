import { renderReference, Scene } from 'dimetric/core';
import { expect, test } from 'vitest';
import { colorAt, pixelAt } from '../../src/tools/testing/picture.js';
import { boxEntity, image, longWall, ranges, sceneOf, threeBoxCycle } from './compare/scenes.js';
import { box, castRay, seededRandom } from '../geometry/order/ray-test.js';

test('gives each end of a long wall, and each corner of a cycle, to the nearer box', () => {
  const wall = renderReference(sceneOf(longWall));
  expect([colorAt(wall, -63.5, 16.5), colorAt(wall, 80.5, 41.5)]).toEqual(['#00ff00', '#ff0000']);
  const cycle = renderReference(sceneOf(threeBoxCycle));
  const corners = [
    colorAt(cycle, 39.5, 27.5),
    colorAt(cycle, -47.5, 4.5),
    colorAt(cycle, 16.5, -24.5),
  ];
  expect(corners).toEqual(['#00ff00', '#0000ff', '#ff0000']);
});

test.each([
  { tileWidth: 64, tileHeight: 32, unitZ: 16, zoom: 1 },
  { tileWidth: 32, tileHeight: 32, unitZ: 8, zoom: 2 },
])('blends random intersecting boxes as a ray test does at %o', ({ zoom, ...projection }) => {
  const random = seededRandom(projection.tileWidth);
  const eighths = (limit: number) => Math.floor(random() * limit * 8) / 8;
  const things = Array.from({ length: 40 }, (_, i) => {
    const [x, y, z] = [eighths(4), eighths(4), eighths(4)];
    return {
      box: box(x, x + 0.25 + eighths(2), y, y + 0.25 + eighths(2), z, z + 0.25 + eighths(3)),
      rgb: [0, 1, 2].map(() => 16 + Math.floor(random() * 240)),
      opacity: i % 2 ? 1 : 0.5,
    };
  });
  const entities = things.map((thing, i) => {
    const color = `#${thing.rgb.map((byte) => byte.toString(16)).join('')}`;
    return boxEntity(`${i}`, ranges(thing.box), color, { opacity: thing.opacity });
  });
  // An eighth of a pixel off the grid, so that no ray grazes an edge.
  const view = { x: -120.125, y: -60.03125, width: 240 / zoom + 40, height: 200 / zoom + 40 };
  const picture = renderReference(sceneOf(entities, { projection, background: '#000000' }), {
    view,
    zoom,
  });

  let wrong = 0;
  let blended = 0;
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) {
      const [sx, sy] = [view.x + (x + 0.5) / zoom, view.y + (y + 0.5) / zoom];
      const depth = (thing) => castRay(thing.box, sx, sy, projection);
      const hits = things
        .filter((thing) => depth(thing) !== null)
        .sort((a, b) => depth(a)! - depth(b)!);
      const over = (under: number[], { rgb, opacity }) =>
        under.map((c, i) => c + (rgb[i] - c) * opacity);
      if (
        pixelAt(picture, x, y).join() !==
        [...hits.reduce(over, [0, 0, 0]).map(Math.round), 255].join()
      )
        wrong++;
      if (hits.at(-2)?.opacity === 0.5 && hits.at(-1)!.opacity === 0.5) blended++;
    }
  }
  expect(wrong).toBe(0);
  expect(blended).toBeGreaterThan(500);
});

test('blends glass by depth, whichever was added first, and keeps straight alpha', () => {
  const red = boxEntity('red', [0, 1, 1, 2, 0, 4], '#ff0000', { opacity: 0.5 });
  const blue = boxEntity('blue', [0, 1, 0, 1, 0, 4], '#0000ff', { opacity: 0.5 });
  for (const scene of [sceneOf([red, blue]), sceneOf([blue, red])]) {
    expect(colorAt(renderReference(scene, { background: 'black' }), -8, 0)).toBe('#800040');
    expect(colorAt(renderReference(scene), -8, 0)).toBe('#aa0055bf');
  }
});

test('the ground hides what is under it, and cover and things on top hide the actors', () => {
  const scene = sceneOf([
    boxEntity('sunk', [0, 1, 0, 1, -1, -0.5], '#ff0000'),
    boxEntity('tower', [4, 5, 0, 1, 0, 4], '#0000ff'),
    boxEntity('flag', [3, 3.25, -1, -0.75, 0, 1], '#ffff00', { onTop: true }),
  ]);
  scene.terrain.set(0, 0, { height: 0, color: '#00ff00' });
  scene.art.setImage(
    'fog',
    image(200, 30, () => [255, 255, 255, 255]),
  );
  scene.addImageLayer({ image: 'fog', band: 'cover', offset: [100, 10] });
  const picture = renderReference(scene);
  const points = [
    [0, 24],
    [0, 40],
    [140, 60],
    [140, 30],
    [128, 30],
  ];
  expect(points.map(([x, y]) => colorAt(picture, x, y))).toEqual([
    '#00ff00',
    '#ff0000',
    '#0000ff',
    '#ffffff',
    '#ffff00',
  ]);
});

test('a silhouette shows only where its entity is hidden', () => {
  const [wall, , hidden] = longWall;
  const picture = renderReference(sceneOf([wall, { ...hidden, silhouette: '#ffffff' }]));
  expect([colorAt(picture, 80.5, 41.5), colorAt(picture, 105, 40), colorAt(picture, 0, 0)]).toEqual(
    ['#ffffff', '#0000ff', '#ff0000'],
  );
});

test('a picture wider than one block has no seam', () => {
  const scene = new Scene();
  const stripes = image(2500, 2, (x, y) => [x & 255, x >> 8, y, 255]);
  scene.art.setImage('stripes', stripes);
  scene.add({ image: 'stripes' });
  const progress: number[] = [];
  expect(
    renderReference(scene, { onProgress: (done, total) => progress.push(done / total) }).data,
  ).toEqual(stripes.data);
  expect(progress).toEqual([0.5, 1]);
});

test('refuses art that is not loaded, and a view that is empty or too large', () => {
  expect(() => renderReference(sceneOf([{ image: 'hero.png' }]))).toThrow(
    '"hero.png" is not loaded',
  );
  const view = (width: number) => ({ view: { x: 0, y: 0, width, height: width } });
  expect(() => renderReference(new Scene(), view(0))).toThrow('view.width');
  expect(() => renderReference(new Scene(), view(1e5))).toThrow('100000×100000');
});
