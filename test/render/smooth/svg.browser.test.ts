import { DRAW_MODES, loadScene, renderReference, serializeScene } from 'dimetric';
import type { IsoView, IsoViewOptions } from 'dimetric';
import { expect, test } from 'vitest';
import { countDifferent, mountView, snapshot } from '../../support/canvas.js';
import { ICON, strayShare, worstError } from './measure.js';

const SIDE = 128;
const still = { manual: true, clamp: false, pixelRatio: 1, shared: true, center: { x: 0, y: 0 } };
const show = (options: IsoViewOptions) => mountView({ ...still, ...options }, SIDE, SIDE);
const dataUrl = (type: string, text: string) => `data:${type};base64,${btoa(text)}`;

function sceneOf(entity = {}, frame = {}, svg = ICON) {
  const json = {
    version: 1,
    background: '#fff',
    images: { file: { src: dataUrl('image/svg+xml', svg) } },
    frames: { icon: { image: 'file', rect: [0, 0, 24, 24], anchor: [12, 12], ...frame } },
    entities: [{ image: 'icon', ...entity }],
  };
  return loadScene(dataUrl('application/json', JSON.stringify(json)));
}

/** `fromMiddle` takes a screen point to the icon's units, measured from its middle. */
function straysOf(view: IsoView, fromMiddle = (x: number, y: number) => [x, y]): number {
  const picture = snapshot(view);
  const { x: left, y: top, width } = view.camera.getView();
  const pixel = width / picture.width;
  return strayShare(picture, (x, y) =>
    fromMiddle(left + x * pixel, top + y * pixel).map((one) => one + 12),
  );
}

test.each(DRAW_MODES)(
  'in %s it stays sharp through a zoom, as in a fresh view and the reference',
  async (mode) => {
    const scene = await sceneOf();
    const live = show({ scene, mode, maxZoom: 16 });
    for (const zoom of [1, 4, 2.3, 7.7, 0.5, 5]) {
      live.rig.zoomTo(zoom);
      expect(straysOf(live), `zoom ${zoom}`).toBe(0);
      expect(countDifferent(snapshot(live), snapshot(show({ scene, mode, zoom })))).toBe(0);
      const wanted = renderReference(scene, { view: live.camera.getView(), zoom });
      expect(worstError(snapshot(live), wanted.data)).toBeLessThanOrEqual(1);
    }
  },
);

test('it follows the pixel ratio, an entity’s scale and antialiasing', async () => {
  const scene = await sceneOf({ scale: 2 });
  for (const options of [{ pixelRatio: 3 }, { pixelRatio: 1.25, zoom: 2, antialias: true }]) {
    expect(straysOf(show({ scene, zoom: 1, ...options }), (x, y) => [x / 2, y / 2])).toBe(0);
  }
});

test('it is sharp in a rotated frame, in parts, and as a turned tile', async () => {
  const zoom = 5;
  const clockwise = await sceneOf({}, { rotated: true });
  expect(straysOf(show({ scene: clockwise, zoom }), (x, y) => [-y, x])).toBe(0);
  const against = await sceneOf({}, { rotated: 'counterclockwise' });
  expect(straysOf(show({ scene: against, zoom }), (x, y) => [y, -x])).toBe(0);

  const parts = [-0.1, 0.1].map((x) => ({ offset: [x, 0, 0], size: [0.2, 0.2, 1] }));
  expect(straysOf(show({ scene: await sceneOf({ parts }), zoom }))).toBe(0);

  const wide = ICON.replace(
    'width="24" height="24" viewBox="0 0 24 24"',
    'width="64" height="32" viewBox="-20 -4 64 32"',
  );
  const scene = await sceneOf({ visible: false }, { rect: [0, 0, 64, 32] }, wide);
  scene.addTileLayer().setTile(0, 0, 'icon');
  const view = show({ scene, zoom, turn: 2, center: { x: 0.5, y: 0.5 } });
  expect(straysOf(view, (x, y) => [-x, -(y + 16)])).toBe(0);
});

test('its size, its picks and its saved form do not change', async () => {
  const scene = await sceneOf();
  const facts = (view: IsoView) => {
    view.render();
    const hits = Array.from({ length: 96 }, (_, i) =>
      Boolean(view.pick(view.camera.screenToViewport([i / 4 - 11.9, 3.1]))),
    );
    return [scene.bounds(), hits, serializeScene(scene, { embedImages: true })];
  };
  const before = facts(show({ scene, zoom: 1 }));
  expect(before[1]).toContain(true);
  expect(facts(show({ scene, zoom: 5 }))).toEqual(before);
});

test('zooming in and out for long takes no more memory than doing it twice', async () => {
  const view = show({ scene: await sceneOf({ scale: 4 }) });
  const layersAfter = (rounds: number): number => {
    let most = 0;
    for (let i = 0; i < 4 * rounds; i++) {
      view.rig.zoomTo([8, 3, 7, 1][i % 4]);
      view.render();
      most = Math.max(most, view.world.drawer!.device.art.texture.image.depth);
    }
    return most;
  };
  const early = layersAfter(2);
  expect(layersAfter(6)).toBeLessThanOrEqual(early);
});
