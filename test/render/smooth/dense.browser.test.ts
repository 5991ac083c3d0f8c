import { DRAW_MODES, renderReference, Scene, type IsoViewOptions } from 'dimetric';
import { expect, test } from 'vitest';
import { image } from '../../reference/compare/scenes.js';
import { countDifferent, mountView, snapshot } from '../../support/canvas.js';
import { forest } from '../forest.js';
import { reds, worstError } from './measure.js';

const still = { manual: true, clamp: false, pixelRatio: 1, shared: true, center: { x: 0, y: 0 } };
const show = (options: IsoViewOptions, side = 16) =>
  mountView({ ...still, ...options }, side, side);

function sceneOf(colorAt: (x: number, y: number) => number[], imageScale = 1, settings = {}) {
  const scene = new Scene({ background: '#fff' });
  scene.art.setImage('sheet', image(256, 256, colorAt), { scale: imageScale });
  scene.art.setFrame('art', { image: 'sheet', anchor: [128, 128] });
  scene.add({ image: 'art', ...settings });
  return scene;
}

const stripes = (x: number) => [x % 4 === 0 ? 40 : 240, 0, 0, 255];

test.each([
  { zoom: 0.125, imageScale: 1, scale: 1 },
  { zoom: 0.5, imageScale: 4, scale: 1 },
  { zoom: 1, imageScale: 4, scale: 1 },
  { zoom: 1, imageScale: 1, scale: 0.2 },
])(
  'stripes are averaged at zoom $zoom, with an image’s scale of $imageScale and an entity’s of $scale',
  ({ zoom, imageScale, scale }) => {
    const picture = snapshot(show({ scene: sceneOf(stripes, imageScale, { scale }), zoom }));
    expect(new Set(reds(picture))).toEqual(new Set([(40 + 3 * 240) / 4]));
  },
);

test('art that a pixel ratio gives a pixel for each texel is left as it is', () => {
  const picture = snapshot(show({ scene: sceneOf(stripes, 2), zoom: 1, pixelRatio: 2 }));
  expect(new Set(reds(picture))).toEqual(new Set([40, 240]));
});

test.each(DRAW_MODES)(
  'in %s, the bars of a dense fence with soft edges do not come and go',
  (mode) => {
    const scene = sceneOf((x) => [0, 0, 0, [255, 51, 0, 0][x % 4]]);
    const view = show({ scene, mode, zoom: 1 });
    expect(new Set(reds(snapshot(view)))).toEqual(new Set([0, 204, 255]));
    view.rig.zoomTo(0.25);
    expect(new Set(reds(snapshot(view)))).toEqual(new Set([255 - 77]));
  },
);

test('hard art keeps its outline, unless smoothness is asked for', () => {
  const scene = sceneOf((x) => [0, 0, 0, x % 4 === 0 ? 255 : 0]);
  const shades = (options: IsoViewOptions) =>
    new Set(reds(snapshot(show({ ...options, scene, zoom: 0.25 }))));
  expect(shades({})).toEqual(new Set([255]));
  expect(shades({ filter: 'linear' })).toEqual(new Set([255 - 64]));
  expect(shades({ antialias: true })).toEqual(new Set([255 - 64]));
});

test('the linear filter smooths the alpha of a line', () => {
  const scene = sceneOf((x) => [0, 0, 0, x === 0 || x === 128 || x === 255 ? 255 : 0]);
  const row = reds(snapshot(show({ scene, zoom: 4, filter: 'linear' }))).slice(5, 15);
  const tent = [0, 1, 3, 5, 7, 7, 5, 3, 1, 0].map((eighths) => 255 * (1 - eighths / 8));
  expect(worstError({ width: 10, height: 1, data: Uint8Array.from(row) }, tent)).toBeLessThan(1);
});

test.each([{}, { filter: 'linear' }, { antialias: true }] as const)(
  'with %o, a zooming view equals a fresh one and the reference',
  (options) => {
    const { scene } = forest(2, 100);
    scene.add({ image: 'tree', position: [7, 7, 0], scale: [0.4, 0.7], rotation: 0.5 });
    scene.add({ image: 'unit', position: [6, 7, 0], scale: 1.7 });
    const shown = { ...options, scene, mode: 'exact', center: { x: 6, y: 6 } } as const;
    const live = show(shown, 96);
    for (const zoom of [1, 0.9, 0.5, 0.13, 0.77, 2.3]) {
      live.rig.zoomTo(zoom);
      const picture = snapshot(live);
      expect(countDifferent(picture, snapshot(show({ ...shown, zoom }, 96)))).toBe(0);
      const wanted = renderReference(scene, { ...options, view: live.camera.getView(), zoom });
      // Each blend is rounded to 8 bits.
      expect(worstError(picture, wanted.data), `zoom ${zoom}`).toBeLessThanOrEqual(2);
    }
  },
);
