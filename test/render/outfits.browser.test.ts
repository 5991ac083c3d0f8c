// A dressed figure must be drawn as one whose art was painted so, whatever else is going on.
import { addLight, removeUnusedImages, Scene, setLighting, type Entity } from 'dimetric';
import { expect, onTestFinished, test, vi } from 'vitest';
import { image } from '../reference/compare/scenes.js';
import { countColor, countDifferent, frames, mountView, snapshot } from '../support/canvas.js';

const still = { manual: true, clamp: false, pixelRatio: 1, zoom: 1 } as const;
const CLEAR = [0, 0, 0, 0];
const body = (coat: number[], step: number) => (x: number, y: number) =>
  x < 10 + step || x > 20 || y < 6 ? CLEAR : y < 14 ? [240, 200, 170, 255] : [...coat, 255];
const pike = (step: number) => (x: number, y: number) =>
  y > 16 + step && y < 21 + step && x > 14 ? [255, 255, 0, 255] : CLEAR;

function stage(mode) {
  const scene = new Scene({ background: '#203040' });
  const { art } = scene;
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 3, maxY: 3 }, { height: 0, color: '#80a080' });
  for (const step of [0, 3]) {
    const whole = (x: number, y: number) =>
      (pike(step)(x, y)[3] ? pike(step) : body([0, 0, 255], step))(x, y);
    // The pike reaches out of his frame.
    art.setImage(
      `hero${step}`,
      image(12, 32, (x, y) => body([255, 0, 0], step)(x + 10, y)),
    );
    art.setImage(`pike${step}`, image(32, 32, pike(step)));
    art.setImage(`painted${step}`, image(32, 32, whole));
  }
  for (const name of ['hero', 'pike', 'painted']) {
    art.setAnimation(`${name}/walk`, { frames: [`${name}0`, `${name}3`] });
  }
  scene.add({ position: [2.4, 2.2], size: [0.5, 0.5, 1], color: '#806040' });
  const figures = [
    [1, 1],
    [2, 1.9],
    [1, 2.5],
  ].map(([x, y]) => scene.add({ position: [x, y] }));
  figures[1].set({ silhouette: '#ff00ff', outline: '#ffffff' });
  const view = mountView({ ...still, scene, mode, shared: true, center: [1.5, 1.5] }, 160, 120);
  return { scene, figures, view };
}

test.each(['zbuffer', 'exact', 'tuple', 'frontmost', 'topological'])('in %s', (mode) => {
  const [dressed, painted] = [stage(mode), stage(mode)];
  for (const one of painted.figures) one.image = 'painted/walk';
  for (const one of dressed.figures) one.image = 'hero/walk';
  const difference = () => countDifferent(snapshot(dressed.view), snapshot(painted.view));
  expect(difference()).toBeGreaterThan(300);
  for (const one of dressed.figures) one.set({ wear: { arm: 'pike' }, recolor: { red: 'blue' } });
  const changes: ((scene: Scene, figures: Entity[]) => unknown)[] = [
    () => {},
    (scene) => (scene.time = 0.1),
    (_, [first]) => first.set({ position: [1.2, 0.7], opacity: 0.5, flipX: true }),
    (scene) =>
      setLighting(scene, { ambient: '#606060', sun: { toward: [1, -1, 2], shadows: true } }),
    (scene) => addLight(scene, { position: [3, 1, 2], radius: 5, shadows: true }),
    (scene) => (scene.time = 0.2),
  ];
  for (const change of changes) {
    for (const { scene, figures } of [dressed, painted]) change(scene, figures);
    expect(difference(), String(change)).toBe(0);
  }
});

test('a live view follows a layer that is painted again', () => {
  const { scene, figures, view } = stage('zbuffer');
  figures[0].set({ image: 'hero/walk', wear: { arm: 'pike' } });
  expect(countColor(snapshot(view), [255, 255, 0])).toBe(4 * 17);
  scene.art.setImage(
    'pike0',
    image(2, 40, () => [255, 255, 0, 255]),
  );
  expect(countColor(snapshot(view), [255, 255, 0])).toBe(2 * 40);
});

test('the GPU holds no more as colours come and go', () => {
  const storage = vi.spyOn(WebGL2RenderingContext.prototype, 'texStorage3D');
  onTestFinished(() => storage.mockRestore());
  const scene = new Scene();
  const view = mountView({ ...still, scene, center: [0, 0] }, 16, 16);
  scene.art.setImage(
    'flag',
    image(512, 512, () => [255, 0, 0, 255]),
  );
  const flag = scene.add({ image: 'flag', anchor: [256, 256] });
  for (let i = 0; i < 80; i++) {
    flag.recolor = { red: i };
    expect(countColor(snapshot(view), [0, 0, i])).toBe(16 * 16);
  }
  const texels = storage.mock.calls.map(([, , , width, height, depth]) => width * height * depth);
  // Eight are spare. The texture may be half garbage, has mipmaps, and grows by half.
  expect(Math.max(0, ...texels) / 512 ** 2).toSatisfy((n: number) => n > 0 && n <= 40);
});

test('a view loads a file when it is put on, and again after it was freed', async () => {
  const { scene, figures, view } = stage('zbuffer');
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><path d="M0 0h4v4H0z" fill="#0ff"/></svg>';
  figures[0].set({ image: 'hero/walk', onTop: true });
  removeUnusedImages(scene);
  const own = scene.art.images.size;
  for (let round = 0; round < 2; round++) {
    figures[0].wear = { feet: `data:image/svg+xml,${encodeURIComponent(svg)}` };
    view.render();
    while (scene.art.images.size === own) await frames(1);
    expect(countColor(snapshot(view), [0, 255, 255])).toBe(16);
    figures[0].wear = null;
    expect(removeUnusedImages(scene)).toContainEqual(expect.stringMatching(/^data:/));
    expect(countColor(snapshot(view), [0, 255, 255])).toBe(0);
  }
});
