import {
  addLight,
  DRAW_MODES,
  Overlays,
  renderReference,
  Scene,
  setFog,
  setLighting,
} from 'dimetric';
import type { IsoView, IsoViewOptions } from 'dimetric';
import { Mesh, MeshBasicMaterial, SphereGeometry } from 'three';
import { expect, test } from 'vitest';
import { image } from '../../reference/compare/scenes.js';
import { countColor, countDifferent, mountView, snapshot } from '../../support/canvas.js';
import { loseAndRestoreContext } from '../../support/canvas.js';
import { busyScene } from '../busy-scene.js';
import { forest } from '../forest.js';
import { meanError, shrunk, worstError } from './measure.js';

const [WIDTH, HEIGHT] = [96, 64];
const center = { x: 4, y: 4, z: 1 };
const still = { manual: true, clamp: false, pixelRatio: 1, shared: true, zoom: 1, center };

function show(options: IsoViewOptions): IsoView {
  return mountView({ ...still, ...options }, WIDTH, HEIGHT);
}

function cliffs(): Scene {
  const scene = new Scene({ background: '#203040' });
  for (let i = 0; i < 64; i++) {
    const color = ['#6a4', '#cb8', '#48c'][i % 3];
    scene.terrain.set(i & 7, i >> 3, { height: (i * i) % 5 === 1 ? 1.3 : 0, color });
  }
  scene.add({ position: [4.1, 4.37, 0], size: [0.7, 0.43, 2.2], color: 'tomato', outline: '#fff' });
  return scene;
}

function shadows(): Scene {
  const scene = new Scene({ background: '#203040' });
  for (let i = 0; i < 64; i++) scene.terrain.set(i & 7, i >> 3, { height: 0, color: '#fff' });
  scene.add({ position: [5.5, 3.5, 0], size: [0.2, 0.3, 4], color: '#fff' });
  setLighting(scene, { ambient: '#202020', sun: { toward: [1, -0.13, 0.5], shadows: true } });
  return scene;
}

/** Art that lies between pixels. */
function walkers(): Scene {
  const { scene, random } = forest(3, 0);
  for (let i = 0; i < 40; i++) {
    scene.add({ image: 'unit', position: [2 + 3 * random(), 2 + 3 * random(), 0] });
  }
  return scene;
}

const SCENES = { cliffs, shadows, walkers, art: () => forest(1, 0).scene, lines: shadows };

test.each(Object.keys(SCENES) as (keyof typeof SCENES)[])(
  'on %s, its error against a picture eight times as large is at most half of one sample’s',
  (name) => {
    for (const zoom of [0.3, 0.77, 1, 1.3, 2]) {
      const scene = SCENES[name]();
      const large = show({ scene, zoom, pixelRatio: 8, snap: false, detail: 'full' });
      if (name === 'lines') new Overlays(large).grid({ color: '#f00' });
      const truth = shrunk(snapshot(large), 8);
      const errorOf = (options: IsoViewOptions): number =>
        meanError(snapshot(show({ scene, zoom, snap: false, ...options })), truth);
      const smooth = errorOf({ antialias: true });
      expect(smooth, `zoom ${zoom}`).toBeLessThanOrEqual(errorOf({ detail: 'full' }) / 2);
      // By default dense art is averaged, which is more than one sample.
      expect(smooth, `zoom ${zoom}`).toBeLessThanOrEqual(errorOf({}));
    }
  },
);

test.each([0.3, 0.77, 1, 2.1])('no seam opens between tiles at zoom %s', (zoom) => {
  const scene = new Scene({ background: '#ff0000', antialias: true });
  const inDiamond = (x: number, y: number) => Math.abs(x - 31.5) + 2 * Math.abs(y - 15.5) <= 32;
  scene.art.setImage(
    'grass',
    image(64, 32, (x, y) => [0, 200, 0, inDiamond(x, y) ? 255 : 0]),
  );
  scene.addTileLayer().fill({ minX: -12, minY: -12, maxX: 20, maxY: 20 }, 'grass');
  for (const options of [{}, { filter: 'linear' }, { antialias: false }] as const) {
    const picture = snapshot(show({ ...options, scene, zoom }));
    expect(countColor(picture, [0, 200, 0])).toBe(WIDTH * HEIGHT);
  }
});

test('with light and fog it is the reference’s picture', () => {
  const scene = cliffs();
  scene.antialias = true;
  setLighting(scene, { ambient: '#405060', sun: { toward: [1, 0.3, 1], shadows: true } });
  addLight(scene, { position: [5, 5, 1], radius: 2 });
  setFog(scene).fill({ minX: 0, minY: 0, maxX: 3, maxY: 7 }, '#00000080');
  const view = show({ scene, zoom: 0.77 });
  const wanted = renderReference(scene, { view: view.camera.getView(), zoom: 0.77 });
  expect(worstError(snapshot(view), wanted.data)).toBeLessThanOrEqual(1);
});

test.each(DRAW_MODES)(
  'edited and zoomed, a live view in %s equals a fresh one, and picks as a plain one',
  (mode) => {
    const { scene, random, change } = busyScene(7);
    const live = show({ scene, mode, antialias: true });
    for (const zoom of [1, 1, 0.77, 0.77, 0.3, 0.5, 2]) {
      live.render();
      change();
      live.rig.zoomTo(zoom);
      const fresh = show({ scene, mode, zoom, antialias: true });
      expect(countDifferent(snapshot(live), snapshot(fresh))).toBe(0);
      fresh.antialias = false;
      expect(countDifferent(snapshot(live), snapshot(fresh))).toBeGreaterThan(0);
      const point = [random() * WIDTH, random() * HEIGHT] as const;
      expect(live.pick(point)).toEqual(fresh.pick(point));
    }
  },
);

test.each([false, true])(
  'panned from a cached picture, with something on top: %s, it equals a fresh view',
  (onTop) => {
    const { scene } = forest(1, 100);
    scene.add({ image: 'unit', position: [4, 4, 0], onTop });
    const live = show({ scene, antialias: true });
    for (let i = 0; i < 12; i++) {
      live.rig.panBy(-7, 5);
      live.render();
    }
    const fresh = show({ scene, antialias: true });
    fresh.camera.setCenter(live.camera.center.x, live.camera.center.y);
    expect([live.world.drawer!.isCached, countDifferent(snapshot(live), snapshot(fresh))]).toEqual([
      true,
      0,
    ]);
  },
);

test('a view follows its scene unless it is told, and recovers from a lost context', async () => {
  const scene = walkers();
  scene.add({ position: [4, 4, 0], color: 'tomato' });
  const view = show({ scene, shared: false });
  const plain = snapshot(view);
  scene.antialias = true;
  expect([view.antialias, view.world.needsRender]).toEqual([true, true]);
  await view.world.ready();
  const smooth = snapshot(view);
  expect([smooth.width, countDifferent(smooth, plain) > 0]).toEqual([WIDTH, true]);
  expect(countDifferent(smooth, snapshot(show({ scene })))).toBe(0);
  await loseAndRestoreContext(view);
  expect(countDifferent(snapshot(view), smooth)).toBe(0);
  view.antialias = false;
  expect(countDifferent(snapshot(view), plain)).toBe(0);
  expect(() => (view.antialias = 'yes' as never)).toThrow(/antialias/);
});

test('a mesh in a view keeps its colour, and is smoothed too', () => {
  const counts = [false, true].map((antialias) => {
    const view = show({ scene: new Scene({ background: '#203040' }), antialias });
    const ball = new Mesh(new SphereGeometry(0.5), new MeshBasicMaterial({ color: '#c08040' }));
    view.camera.gridToWorld(center, ball.position);
    view.world.add(ball);
    const picture = snapshot(view);
    const [inside, outside] = [
      countColor(picture, [192, 128, 64]),
      countColor(picture, [32, 48, 64]),
    ];
    return [inside > 1000, outside > 1000, WIDTH * HEIGHT - inside - outside > 40];
  });
  expect(counts).toEqual([
    [true, true, false],
    [true, true, true],
  ]);
});

test('a canvas that is too wide to double is drawn with one sample', () => {
  const scene = cliffs();
  const [plain, smooth] = [false, true].map((antialias) => {
    const view = mountView({ ...still, scene, antialias, shared: false }, 500, 8);
    view.output!.renderer!.capabilities.maxTextureSize = 1024;
    return snapshot(view);
  });
  expect(countDifferent(plain, smooth)).toBe(0);
});
