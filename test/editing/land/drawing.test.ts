import { compareModes, pick, renderReference, Scene, shapeTerrain } from 'dimetric/core';
import { expect, test } from 'vitest';
import { image } from '../../reference/compare/scenes.js';

const LAND = { minX: 0, minY: 0, maxX: 5, maxY: 5 };

const diamond = (rgb: number[]) =>
  image(64, 32, (x, y) => [
    ...rgb,
    Math.abs(x - 31.5) / 32 + Math.abs(y - 15.5) / 16 <= 1 ? 255 : 0,
  ]);

function colorAt(scene: Scene, point: [number, number, number]): number[] {
  const view = { ...scene.projection.toScreen(point), width: 1, height: 1 };
  return [...renderReference(scene, { view }).data.subarray(0, 3)];
}

test('a slope is shaded by its normal, and a plain ramp as ever', () => {
  const scene = new Scene();
  // One level in a cell is 0.408 in true space, so the normal leans by 0.378.
  const shades = [
    [[1, 0, 0, 1], 1 - (0.378 * 3) / 8],
    [[1, 1, 0, 0], 1 - (0.378 * 3) / 16],
    [[0, 1, 1, 0], 1 + (0.378 * 3) / 8],
  ] as const;
  for (const [slope, shade] of shades) {
    scene.terrain.set(0, 0, { height: 0, slope, color: '#808080' });
    expect(colorAt(scene, [0.5, 0.5, 0.5])[0]).toBe(Math.round(128 * shade));
  }
  scene.terrain.set(0, 0, { ramp: '+x' });
  expect(colorAt(scene, [0.5, 0.5, 0.5])[0]).toBe((128 * 29) / 32);
});

test.each([0, 1, 2, 3] as const)('a layer covers rolling land with no seam, at turn %i', (turn) => {
  const scene = new Scene({ shade: false, background: '#000000' });
  scene.art.setImage('grass', diamond([0, 255, 0]));
  scene.art.setImage('road', diamond([255, 0, 0]));
  shapeTerrain(scene, LAND, (x, y) => Math.round(1 + 0.7 * Math.sin(x) + 0.7 * Math.cos(y)));
  scene.terrain.fill(LAND, { tile: 'grass' });
  scene.addTileLayer().fill(LAND, 'road');
  const middle = scene.projection.toScreen([3, 3, 1], undefined, turn);
  const view = { x: middle.x - 60, y: middle.y - 30, width: 120, height: 60 };
  const { data } = renderReference(scene, { view, turn, zoom: 2.7 });
  expect(new Set(new Uint32Array(data.buffer)).size).toBe(1);
  expect([...data.subarray(0, 3)]).toEqual([255, 0, 0]);
});

test('a ground layer lies on raised terrain if any of that slopes, or if it asks to', () => {
  const scene = new Scene();
  scene.art.setImage('road', diamond([255, 0, 0]));
  scene.terrain.fill(LAND, { height: 2 });
  const layer = scene.addTileLayer();
  layer.setTile(1, 1, 'road');
  const kind = () => pick(scene, scene.projection.toScreen([1.5, 1.5, 2]))?.kind;
  expect(kind()).toBe('terrain');
  layer.drape = true;
  expect(kind()).toBe('tile');
  layer.drape = null;
  scene.terrain.set(5, 0, { ramp: '+x' });
  expect(kind()).toBe('tile');
  layer.drape = false;
  expect(kind()).toBe('terrain');
});

test.each(['tuple', 'frontmost', 'topological'] as const)(
  '%s paints draped land rightly',
  (mode) => {
    const scene = new Scene();
    scene.art.setImage('grass', diamond([0, 200, 0]));
    scene.art.setImage('road', diamond([200, 0, 0]));
    shapeTerrain(scene, LAND, (x, y) => (x * x + 2 * y * y + x * y) % 3);
    scene.terrain.fill(LAND, { tile: 'grass' });
    scene.addTileLayer().fill({ ...LAND, maxY: 2 }, 'road');
    scene.add({ position: [3, 3, 0], size: [2.5, 1.5, 0], color: '#0000ff80' });
    for (const turn of [0, 1] as const) {
      expect(compareModes(scene, { mode, against: 'reference', turn }).differentPixels).toBe(0);
    }
  },
);
