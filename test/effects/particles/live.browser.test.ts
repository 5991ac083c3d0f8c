// The GPU flies particles, and the reference draws them as pieces. They must agree.
import { addEmitter, addLight, renderReference, Scene, setFog, setLighting } from 'dimetric';
import type { EmitterOptions, IsoView, Turn } from 'dimetric';
import { expect, test } from 'vitest';
import { seededRandom } from '../../geometry/order/ray-test.js';
import { image } from '../../reference/compare/scenes.js';
import { countColor, countDifferent, mountView, snapshot } from '../../support/canvas.js';

const still = { manual: true, clamp: false, pixelRatio: 1, shared: true } as const;
const OPAQUE = ['#ff0000', '#00ff00', '#ffff00'];
const FADING = ['#ffffff', '#ff8000', '#0040ff00'];

/** A wall, a glass, and figures on the rows that particles stand in, whose art lies on the floor too. */
function yard({ rim = 0, far = 0, projection = {} } = {}) {
  const scene = new Scene({ background: '#203040', projection });
  const at = (x, y, z = 0) => [far + x, y - far, z] as const;
  for (const [i, name] of ['puff', 'spark'].entries()) {
    const pixels = image(18, 18, (x, y) => {
      const away = Math.hypot(x - 8.5, y - 8.5);
      return [255 - 150 * i, 14 * x, 14 * y, away < 5 + i ? 255 : away < 9 ? rim : 0];
    });
    scene.art.setImage(`${name}.png`, pixels);
    scene.art.setFrame(name, { image: `${name}.png`, anchor: [9, 11] });
  }
  scene.art.setAnimation('flicker', { frames: ['puff', 'spark'], duration: 0.07 });
  scene.add({ position: at(3, 2.5), size: [3, 0.25, 2], color: '#c0a040' });
  for (let i = 0; i < 12; i++)
    scene.add({ image: 'puff', position: at(2 + i / 4, 3 + (i % 3) / 4) });
  const [x, y] = at(3, 3);
  const view = mountView({ ...still, scene, zoom: 1, center: { x, y } }, 200, 140);
  const emit = (options: EmitterOptions) =>
    addEmitter(scene, { position: at(3, 3), life: [0.2, 0.6], max: 5000, ...options });
  return { scene, view, at, emit };
}

function countWrong(view: IsoView, tolerance: number): number {
  const { scene, camera } = view;
  const { data } = snapshot(view);
  const options = { view: camera.getView(), zoom: camera.zoom, turn: camera.turn };
  const wanted = renderReference(scene, options);
  return data.filter((value, i) => Math.abs(value - wanted.data[i]) > tolerance).length;
}

function inFreshView({ scene, camera, mode }: IsoView) {
  const fresh = mountView(
    { ...still, scene, mode, zoom: camera.zoom, turn: camera.turn },
    200,
    140,
  );
  fresh.camera.setCenter(camera.center.x, camera.center.y);
  const picture = snapshot(fresh);
  fresh.dispose();
  return picture;
}

test.each([
  { rate: 60, zoom: 1 },
  { rate: 4000, zoom: 1 },
  { rate: 60, zoom: 1, far: 200_000 },
  { rate: 4000, zoom: 1.37, projection: { tileWidth: 50, tileHeight: 29, unitZ: 11.3 } },
])('opaque particles are those of the reference, whatever changes: %o', (given) => {
  const { scene, view, at, emit } = yard(given);
  const random = seededRandom(given.rate);
  const oneOf = <T>(...items: T[]) => items[Math.floor(random() * items.length)];
  const sparks = emit({ rate: given.rate, colors: OPAQUE, velocity: [0, 0, 5], gravity: 20 });
  // These keep to the floor, where they tie with one another and with the figures.
  const dust = emit({ rate: 30, images: ['puff', 'flicker'], spread: [3, 3, 0] });
  const passing = [emit({})];
  const changes = [
    () => sparks.burst(oneOf(5, 1500), at(2, 4, 1)),
    () => sparks.set({ size: oneOf(1, 2.7, 6), gravity: oneOf(-9, 0, 30) }),
    () => dust.set({ position: at(oneOf(2, 3.5), oneOf(2.25, 2.7)), spread: [1, oneOf(0, 1), 0] }),
    () => passing.push(emit({ images: ['spark'] }).burst(9)),
    () => passing.shift()?.remove(),
    () => (scene.time -= 0.1),
    () => (scene.cutaway = oneOf(null, { z: 0.5 })),
    () =>
      scene.art.setImage(
        'spark.png',
        image(18, 18, (x) => [0, 255 * random(), x, 255]),
      ),
    () => view.camera.setCenter(view.camera.center.x + oneOf(-23, 31), view.camera.center.y + 2),
    () => view.camera.turnTo(oneOf<Turn>(0, 1, 2, 3)),
  ];
  view.camera.setZoom(given.zoom);
  for (let frame = 0; frame < 40; frame++) {
    const change = changes[frame % changes.length];
    if (frame % 7 > 0) scene.time += 1 / 30;
    change();
    expect(countWrong(view, 0), `frame ${frame}: ${String(change)}`).toBe(0);
  }
  expect(sparks.count).toBeGreaterThan(given.rate / 8);
});

test.each([
  ['zbuffer', 80],
  ['zbuffer', 4000],
  ['exact', 300],
] as const)('in %s, %d a second blend in order among soft figures', (mode, rate) => {
  const { scene, view, at, emit } = yard({ rim: 120 });
  view.mode = mode;
  const options = { position: at(3, 3, 0.5), spread: [3, 3, 0] } as const;
  emit({ ...options, rate, colors: FADING, size: 3 });
  emit({ ...options, rate: 20, images: ['spark'], seed: 2 });
  // What lies on the floor below the feet is blended by the tuple, and not by its depth.
  for (const figure of scene.entities.slice(1)) figure.set({ anchor: [9, 18] }).z = 0.5;
  for (let frame = 0; frame < 10; frame++) {
    scene.time += 0.07;
    // Each blend rounds, and what lies under it is then thinned.
    expect(countWrong(view, 2), `frame ${frame}`).toBe(0);
  }
});

test.each(['zbuffer', 'tuple', 'frontmost', 'topological', 'exact'] as const)(
  'in %s, with light and fog, a live view equals a fresh one',
  (mode) => {
    const { scene, view, at, emit } = yard({ rim: 120 });
    scene.terrain.fill({ minX: 0, minY: 0, maxX: 5, maxY: 5 }, { height: 0, color: 'white' });
    setLighting(scene, { ambient: '#404040', sun: { toward: [1, 0.3, 1], shadows: true } });
    addLight(scene, { position: [3, 3, 1], radius: 3 });
    setFog(scene, {}).set(3, 3, '#ff000060');
    view.mode = mode;
    const before = snapshot(view);
    const emitters = [
      emit({ rate: 50, colors: FADING, size: 5, lit: true }),
      emit({ rate: 20, images: ['puff'], blend: 'add', position: at(4, 3, 1) }),
    ];
    for (let frame = 0; frame < 4; frame++) {
      for (let step = 0; step < 3; step++) {
        scene.time += 0.04;
        view.render();
      }
      expect(countDifferent(snapshot(view), inFreshView(view)), `frame ${frame}`).toBe(0);
    }
    expect(countDifferent(snapshot(view), before)).toBeGreaterThan(300);
    for (const emitter of emitters) emitter.remove();
    expect(countDifferent(snapshot(view), before)).toBe(0);
  },
);

test('lit particles take the light and the shadows of the reference', () => {
  const { scene, view, emit } = yard();
  setLighting(scene, { ambient: '#404040', sun: { toward: [0.2, -1, 0.6], shadows: true } });
  addLight(scene, { position: [3, 4, 1], radius: 3, color: '#ff8040' });
  emit({ size: 4, lit: true, spread: [4, 4, 4] }).burst(200);
  scene.time += 0.15;
  expect(countWrong(view, 2)).toBe(0);
});

test('a painter draws each at the place of its nearness', () => {
  const { scene, view, at, emit } = yard();
  scene.remove(scene.entities[0]);
  for (const figure of scene.entities) figure.anchor = [9, 18];
  emit({ colors: OPAQUE, size: 5, position: at(3, 3.25), spread: [3, 3, 0] }).burst(1500);
  scene.time += 0.15;
  view.mode = 'tuple';
  expect(countWrong(view, 0)).toBe(0);
});

test('an image beside a wall is whole', () => {
  const { scene, view, at, emit } = yard();
  scene.art.setImage(
    'flame',
    image(24, 10, () => [255, 0, 255, 255]),
  );
  emit({ images: ['flame'], position: at(2, 2.7, 1), spread: [0, 0, 0] }).burst(1);
  expect(countColor(snapshot(view), [255, 0, 255])).toBe(240);
});

test('one that falls for an hour never wraps round into view', () => {
  const { scene, view, emit } = yard();
  const before = snapshot(view);
  emit({ life: 3600, gravity: 1000, size: 4000, spread: [0, 0, 0] }).burst(1);
  for (let frame = 0; frame < 200; frame++) {
    scene.time += 17;
    expect(countDifferent(snapshot(view), before), `frame ${frame}`).toBe(0);
  }
});

test('only those that are born are sent', () => {
  const { scene, view, emit } = yard();
  emit({ rate: 4000, life: 1, colors: FADING });
  const play = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      scene.time += 1 / 50;
      view.render();
    }
  };
  play(60);
  const { table } = view.world.drawer!.actors.records.particles!;
  const before = table.words.slice();
  play(1);
  const changed = new Set(
    [...before.keys()].filter((i) => before[i] !== table.words[i]).map((i) => i >> 4),
  );
  expect(changed.size).toBe(80);
});
