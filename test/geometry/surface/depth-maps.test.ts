import { loadArt, parseScene, pick, readScene, Scene, serializeScene } from 'dimetric/core';
import { pixelAt, render } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { image } from '../../reference/compare/scenes.js';

const [RED, BLUE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];
const plain = (width: number, rgba: number[]) => image(width, 32, () => rgba);
/** From 1 behind the feet at the left to 1 before them at the right, in 16 bits. */
const ramp = image(32, 32, (x) => {
  const value = Math.round((65535 * (x + 0.5)) / 32);
  return [value >> 8, value & 255, 0, 255];
});
const depth = { src: 'screen.depth', range: [-1, 1] } as const;

/** A slanting screen, whose middle passes through a card. */
function crossing(options = {}) {
  const scene = new Scene();
  scene.art.setImage('screen.depth', ramp);
  scene.art.setImage('screen', plain(32, RED), { depth });
  scene.art.setImage('card', plain(64, BLUE));
  scene.add({ position: [1, 1, 0], image: 'screen', ...options });
  scene.add({ position: [1, 1, 0], image: 'card' });
  return scene;
}

test.each([
  { options: {}, left: BLUE, right: RED },
  { options: { flipX: true }, left: RED, right: BLUE },
  { options: { parts: [{ offset: [0, 0, 0], size: [1, 1, 1] }] }, left: BLUE, right: RED },
])('each texel has its own depth, with $options', async ({ options, left, right }) => {
  const view = { x: -16, y: 4, width: 32, height: 1 };
  for (const mode of ['zbuffer', 'reference'] as const) {
    const picture = await render(crossing(options), { view, mode });
    const row = Array.from({ length: 32 }, (_, x) => pixelAt(picture, x, 0));
    expect(row).toEqual([...Array(16).fill(left), ...Array(16).fill(right)]);
  }
});

test("a pick's point lies on the mapped surface, which grows with the art", () => {
  const nearness = (scene: Scene, x: number) => {
    const { point } = pick(scene, { x, y: 4 });
    return point.x + point.y;
  };
  expect(nearness(crossing(), 8.5)).toBeCloseTo(2 + 8.5 / 16, 3);
  expect(nearness(crossing({ scale: 2 }), 17)).toBeCloseTo(2 + 17 / 16, 3);
});

test('maps are saved, and a new map shows', () => {
  const scene = parseScene(JSON.parse(JSON.stringify(serializeScene(crossing()))));
  const imageAt = (x: number) => pick(scene, { x, y: 4 }).entity.image;
  expect([imageAt(-8), imageAt(8)]).toEqual(['card', 'screen']);
  scene.art.setImage('screen.depth', plain(32, [255, 255, 0, 255]));
  expect([imageAt(-8), imageAt(8)]).toEqual(['screen', 'screen']);
});

test('a map of the wrong size names both files, and nothing is loaded', async () => {
  const json = {
    version: 1,
    images: { arch: { src: 'arch.png', depth: { src: 'arch.depth.png', range: [-2, 4] } } },
    entities: [{ image: 'arch' }],
  };
  const files = {
    read: async () => new TextEncoder().encode(JSON.stringify(json)),
    readImage: async (path: string) => plain(path === 'arch.png' ? 32 : 30, RED),
  };
  const message = 'map "arch.depth.png": is 30×32, but its image "arch.png" is 32×32';
  await expect(readScene('town.json', files)).rejects.toThrow(message);
  const scene = parseScene(json);
  await expect(loadArt(scene, files)).rejects.toThrow(message);
  expect(JSON.stringify(serializeScene(scene, { embedImages: true }))).not.toContain('pixels');
  expect(() => crossing().art.setImage('screen.depth', plain(8, RED))).toThrow('is 8×32');
});

test.each(['reference', 'zbuffer', 'exact'] as const)(
  '%s: of two maps a tenth of a texel apart, the nearer shows at any zoom',
  async (mode) => {
    const scene = new Scene();
    scene.art.setImage('screen.depth', ramp);
    scene.art.setImage('far', plain(32, BLUE), { depth });
    // Half a texel to the right, where the slope of 1/16 a texel has the other 1/32 nearer.
    const range = [-1, 1].map((end) => end + 1 / 32 + 1 / 160) as [number, number];
    scene.art.setImage('near', plain(32, RED), { depth: { ...depth, range } });
    scene.add({ position: [0, 0, 0], image: 'near', anchor: [15.5, 32] });
    scene.add({ position: [0, 0, 0], image: 'far' });
    const view = { x: -10, y: -30, width: 20, height: 10 };
    const picture = await render(scene, { mode, view, zoom: 1.7 });
    const row = Array.from({ length: picture.width }, (_, x) => pixelAt(picture, x, 5));
    expect(row).toEqual(Array(34).fill(RED));
  },
);
