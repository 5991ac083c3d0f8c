import { addLight, defineMaterial, IsoCamera, IsoWorld, Journal } from 'dimetric';
import { Scene, setLighting, type DrawMode, type Turn } from 'dimetric';
import { WebGLRenderer } from 'three';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { image } from '../reference/compare/scenes.js';
import { busyScene } from '../render/busy-scene.js';
import { countDifferent, loseAndRestoreContext, mountView } from '../support/canvas.js';
import { readCanvas, snapshot } from '../support/canvas.js';

const [WIDTH, HEIGHT] = [200, 140];
// For a longer hunt: VITE_ROUNDS=10 npx vitest run test/materials/live.browser.test.ts
const ROUNDS = Number(import.meta.env.VITE_ROUNDS ?? 1);
const still = { manual: true, clamp: false, pixelRatio: 1, zoom: 1, center: { x: 5, y: 5 } };
const renderer = new WebGLRenderer({ alpha: true });
renderer.setSize(WIDTH, HEIGHT);
afterAll(() => renderer.forceContextLoss());

defineMaterial('pulse', {
  color: 'return vec4(texel.rgb, texel.a * fract(0.3 * time + 0.1 * point.x + normal.y));',
});

const runs: [DrawMode, 'alone' | 'hosted' | 'lit' | 'antialiased', Turn][] = [
  ['zbuffer', 'alone', 0],
  ['zbuffer', 'hosted', 1],
  ['zbuffer', 'lit', 2],
  ['zbuffer', 'antialiased', 3],
  ['exact', 'alone', 1],
  ['tuple', 'alone', 3],
];
const cases = Array.from({ length: ROUNDS }, () => runs).flat();

test.each(cases.map(([mode, setting, turn], seed) => ({ mode, setting, turn, seed })))(
  'a live world equals a fresh one: $mode, $setting ($seed)',
  ({ mode, setting, turn, seed }) => {
    const { scene, random, change } = busyScene(700 + seed);
    const oneOf = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)];
    const material = () =>
      oneOf([
        null,
        { name: 'sway', amount: 0.5 },
        { name: 'ripple', amount: 0.1 },
        { name: 'dissolve', amount: random() },
        { name: 'pulse' },
      ]);
    const dress = [
      () => (oneOf(scene.entities).material = material()),
      () => (oneOf(scene.layers).material = oneOf([null, null, material()])),
      () => scene.tiles.set(1 + Math.floor(random() * scene.tiles.count), { material: material() }),
    ];
    for (let i = 0; i < 20; i++) dress[0]();
    scene.antialias = setting === 'antialiased';
    if (setting === 'lit') {
      setLighting(scene, { ambient: '#506080' });
      addLight(scene, { position: [5, 5, 1], radius: 3 });
    }
    const camera = new IsoCamera(scene.projection, { width: WIDTH, height: HEIGHT, turn });
    camera.centerOn([5, 5]);
    const draw = (world: IsoWorld) => {
      if (setting === 'hosted') renderer.render(world, camera);
      else world.renderAlone(renderer, camera);
      return readCanvas(renderer.domElement);
    };
    const worldOf = () => {
      const world = new IsoWorld(scene, { mode });
      onTestFinished(() => world.dispose());
      return world;
    };
    const live = worldOf();
    for (let step = 0; step < 8; step++) {
      const done = step % 2 ? change() : step % 4 ? 'nothing' : String(oneOf(dress)());
      draw(live);
      scene.time += 0.05;
      camera.setCenter(camera.center.x + oneOf([0, 0, 9, -9]), camera.center.y + oneOf([0, 5, -5]));
      expect(countDifferent(draw(live), draw(worldOf())), `${step}: ${done}`).toBe(0);
    }
  },
);

test.each(['entity', 'ground', 'actor', 'cover'] as const)(
  'art that is moved into view from outside it shows, and goes when it is removed: %s',
  (band) => {
    defineMaterial('far', { shift: 'return vec2(-60.0, 0.0);', reach: 1 });
    const scene = new Scene({ background: 'black' });
    scene.art.setImage(
      'block',
      image(64, 100, () => [255, 0, 0, 255]),
    );
    const view = mountView({ ...still, scene, center: { x: 0, y: 0 } }, 160, 120);
    const empty = snapshot(view);
    const material = { name: 'far' };
    const layer = scene.addTileLayer({ band: band === 'entity' ? 'ground' : band, material });
    view.render();
    // Its usual place begins 48 pixels past the view's right edge.
    if (band === 'entity') scene.add({ id: 'it', image: 'block', position: [3.5, -1.5], material });
    else layer.setTile(3, -2, 'block');
    expect(countDifferent(snapshot(view), empty)).toBe(12 * 100 - 12 * (band === 'entity' ? 8 : 0));
    if (band === 'entity') scene.remove('it');
    else layer.setTile(3, -2, null);
    expect(countDifferent(snapshot(view), empty)).toBe(0);
  },
);

function meadow() {
  const scene = new Scene();
  scene.art.setImage(
    'grass',
    image(64, 32, (x, y) => [4 * x, 8 * y, 0, 255]),
  );
  const layer = scene.addTileLayer();
  layer.fill({ minX: -10, minY: -10, maxX: 20, maxY: 20 }, 'grass');
  return { scene, layer, view: mountView({ ...still, scene }, 640, 400) };
}

test('as time passes, only the art that moves is painted again', () => {
  const { scene, layer, view } = meadow();
  const water = scene.tiles.add({ image: 'grass', material: { name: 'dissolve' } });
  layer.setTile(5, 5, water);
  view.render();
  expect(view.world.tilesVisited).toBeGreaterThan(250);
  view.step(1);
  expect(view.world.needsRender).toBe(false);

  scene.tiles.set(water, { material: { name: 'ripple' } });
  view.render();
  view.step(0.1);
  expect(view.world.needsRender).toBe(true);
  view.render();
  expect(view.world.tilesVisited).toBeLessThan(20);
  expect(view.world.needsRender).toBe(false);

  // It takes 12 steps a second, and the next is at 1.16.
  view.step(0.05);
  expect(view.world.needsRender).toBe(false);

  // Out of view, it keeps nothing awake.
  view.camera.centerOn([-8, 18]);
  view.render();
  expect(view.world.nextFrameTime).toBe(Infinity);
});

test('no shader has any of their code until a material is in view', () => {
  const sources = vi.spyOn(WebGL2RenderingContext.prototype, 'shaderSource');
  onTestFinished(() => sources.mockRestore());
  const hasAny = (word: string) => sources.mock.calls.some(([, code]) => code.includes(word));
  const { layer, view } = meadow();
  view.render();
  expect([hasAny('#define MATERIALS'), hasAny('shiftOfKind')]).toEqual([false, false]);
  layer.material = { name: 'sway' };
  view.render();
  expect([hasAny('#define MATERIALS'), hasAny('gust'), hasAny('swell')]).toEqual([
    true,
    true,
    false,
  ]);
});

test('undo and a lost context both give the picture back', async () => {
  const { scene, layer, view } = meadow();
  layer.material = { name: 'ripple' };
  const before = snapshot(view);
  const journal = new Journal(scene);
  layer.material = { name: 'dissolve' };
  expect(countDifferent(snapshot(view), before)).toBeGreaterThan(1000);
  journal.undo();
  expect(countDifferent(snapshot(view), before)).toBe(0);
  await loseAndRestoreContext(view);
  expect(countDifferent(snapshot(view), before)).toBe(0);
});
