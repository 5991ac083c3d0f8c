import { pickBy, compareModes, DRAW_MODES, Scene } from 'dimetric';
import { expect, test } from 'vitest';
import { image } from '../reference/compare/scenes.js';
import { countColor, mountView, snapshot } from '../support/canvas.js';
import { busyScene } from './busy-scene.js';

const still = { manual: true, clamp: false, pixelRatio: 1, zoom: 1 } as const;
const GREEN = [0, 255, 0];

test.each(DRAW_MODES.map((mode, seed) => ({ mode, seed })))(
  'through edits, pans and zooms, $mode draws what the CPU works out afresh ($seed)',
  async ({ mode, seed }) => {
    const { scene, random, change } = busyScene(seed);
    const view = mountView({ ...still, scene, mode, center: { x: 5, y: 5 } }, 300, 200);
    const { camera } = view;
    await view.world.ready();
    for (let step = 0; step < 35; step++) {
      for (let i = 0; i < 3; i++) change();
      if (step % 3 === 0) camera.setCenter(random() * 300 - 150, 60 + random() * 200);
      if (step % 10 === 9) camera.setZoom([2, 0.5, 1][Math.floor(step / 10)]);
      const pictures = { mode: snapshot(view) };
      const framing = { view: camera.getView(), zoom: camera.zoom, parallax: true };
      // The camera's centre drives parallax, so it is put where the snapped view has it.
      camera.setCenter(
        framing.view.x + framing.view.width / 2,
        framing.view.y + framing.view.height / 2,
      );
      pictures.mode = snapshot(view);
      const { pairs } = compareModes(scene, { mode, against: mode, ...framing, pictures });
      expect(pairs, `step ${step}`).toEqual([]);
    }
  },
);

test('an entity that has moved far is drawn and picked where the camera follows it', () => {
  const scene = new Scene();
  scene.art.setImage(
    'unit',
    image(32, 48, () => [...GREEN, 255]),
  );
  const unit = scene.add({ image: 'unit' });
  const view = mountView({ ...still, scene });
  view.rig.follow(unit);
  for (const [x, y, z] of [
    [0, 0, 0],
    [3000, -500, 0],
    [-90_000, 200_000, 900],
    [1, 1, -900],
  ]) {
    unit.moveTo(x, y, z);
    view.step(0);
    expect(countColor(snapshot(view), GREEN)).toBe(32 * 48);
    for (const method of ['analytic', 'raycast', 'id'] as const) {
      expect(pickBy(method, view, { x: 160, y: 100 })?.entity?.id, method).toBe(unit.id);
    }
  }
});

test('the same view visits the same tiles on any size of map, and an edit only those near it', () => {
  const visits = [64, 2048].map((side) => {
    const scene = new Scene();
    scene.art.setImage(
      'grass',
      image(64, 32, () => [...GREEN, 255]),
    );
    const ground = scene.addTileLayer();
    ground.fill(
      { minX: 0, minY: 0, maxX: side - 1, maxY: side - 1 },
      scene.tiles.add({ image: 'grass' }),
    );
    const view = mountView({ ...still, scene, center: { x: 32, y: 32 } }, 640, 480);
    const visit = () => (view.render(), view.world.tilesVisited);
    const counts = [visit(), visit()];
    ground.setTile(32, 32, null);
    return [...counts, visit()];
  });
  const [first, unchanged, edited] = visits[0];
  expect(visits[1]).toEqual(visits[0]);
  expect(first).toBeGreaterThanOrEqual((640 * 480) / 1024);
  expect(unchanged).toBe(0);
  expect(edited).toBeLessThan(first / 5);
});

test('a canvas that is drawn on while running is shown again', () => {
  const paint = new OffscreenCanvas(20, 10).getContext('2d')!;
  const scene = new Scene();
  scene.art.setImage('sign', paint.canvas);
  scene.add({ image: 'sign' });
  const view = mountView({ ...still, scene, center: { x: 0, y: 0 } });
  for (const width of [5, 12]) {
    paint.fillStyle = '#00ff00';
    paint.fillRect(0, 0, width, 10);
    scene.art.setImage('sign', paint.canvas);
    expect(countColor(snapshot(view), GREEN)).toBe(width * 10);
  }
});

test('far out, a fine pattern is averaged and does not shimmer, unless full detail is asked for', () => {
  const greys = (['auto', 'full'] as const).map((detail) => {
    const scene = new Scene();
    scene.art.setImage(
      'chequer',
      image(512, 512, (x, y) => [0, (x + y) % 2 ? 200 : 0, 0, 255]),
    );
    scene.addImageLayer({ image: 'chequer' });
    return countColor(
      snapshot(mountView({ ...still, scene, detail, zoom: 0.21 }, 64, 64)),
      [0, 100, 0],
    );
  });
  expect(greys).toEqual([64 * 64, 0]);
});

test('the linear filter blends neighbouring texels', () => {
  const scene = new Scene();
  scene.art.setImage(
    'ramp',
    image(2, 1, (x) => [0, 160 * x, 0, 255]),
  );
  scene.add({ image: 'ramp' });
  const { data } = snapshot(mountView({ ...still, scene, filter: 'linear', zoom: 4 }, 8, 4));
  expect(Array.from(data.subarray(0, 32)).filter((_, i) => i % 4 === 1)).toEqual([
    0, 0, 20, 60, 100, 140, 160, 160,
  ]);
});
