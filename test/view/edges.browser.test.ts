import { Labels, Overlays, pickBy, playOnce, SceneEvents, syncEntities } from 'dimetric';
import { expect, test } from 'vitest';
import { image } from '../reference/compare/scenes.js';
import { countColor, mountView, snapshot } from '../support/canvas.js';
import { BLUE, yard } from './yard.js';

const open = () => mountView({ scene: yard(), manual: true, zoom: 1, center: [3, 3] });

test('the view and its parts take a point as an object or as a list', () => {
  const view = open();
  const { camera, rig, scene } = view;
  const crate = scene.get('crate')!;
  const { x, y } = camera.gridToViewport(crate.position);
  expect(camera.viewportToGrid([x, y])).toEqual({ x: 2.5, y: 2.5, z: 0 });
  expect([view.pick([x, y])?.entity, pickBy('id', view, [x, y])?.entity]).toEqual([crate, crate]);

  const target: [number, number] = [5, 1];
  rig.follow(target);
  target[1] = 2;
  view.step(0);
  expect(camera.center).toEqual({ x: 96, y: 112 });
  rig.centerOn([4, 4, 1]);
  expect(camera.center).toEqual({ x: 0, y: 112 });

  new Overlays(view).cells([[5, 2]], { color: 0x0000ff });
  expect(countColor(snapshot(view), BLUE)).toBe((64 * 32) / 2);
  const [a, b] = [crate.position, { x: 2.5, y: 2.5 }].map((at) => new Labels(view).add('x', at));
  expect(a.element.style.transform).toBe(b.element.style.transform);
  syncEntities(view, [{ id: 'crate', position: { x: 1, y: 2 } }]);
  expect(crate.position).toEqual([1, 2, 0]);
});

test.each<[string, (view: any) => unknown]>([
  ['target: expected a point', (view) => view.rig.follow('crate')],
  ['anchor: expected a point', (view) => new Labels(view).add('x', undefined as never)],
  ['clamp.x: ', (view) => (view.rig.clamp = { minX: 0 })],
  ['did you mean duration?', (view) => view.rig.centerOn([1, 1], { duraton: 1 })],
  ['did you mean color?', (view) => new Overlays(view).grid({ colour: 'red' } as never)],
  ['did you mean maxZoom?', () => mountView({ maxzoom: 2 } as never)],
])('a slip is refused at the call, and later frames are drawn: %s', (message, call) => {
  const view = open();
  expect(() => call(view)).toThrow(message);
  view.step(1 / 60);
  view.render();
});

test('the grid is as it was after an entity has been far below', () => {
  const view = open();
  const crate = view.scene.get('crate')!;
  crate.z = -1024;
  crate.z = 0;
  new Overlays(view).grid({ color: '#0000ff' });
  expect(countColor(snapshot(view), BLUE)).toBeGreaterThan(1000);
});

test('a view that is left to itself ends a clip out of sight, and tells of changes while paused', async () => {
  const view = mountView({ scene: yard() });
  const { scene } = view;
  scene.art.setImage(
    'dot',
    image(1, 1, () => [0, 0, 0, 255]),
  );
  scene.art.setAnimation('blink', { frames: ['dot', 'dot'], duration: 0.05 });
  const far = scene.add({ position: [900, 900] });
  expect(await playOnce(far, 'blink')).toBe(true);
  view.paused = true;
  const entered = new Promise((resolve) =>
    new SceneEvents(scene).watch([1, 1], { enter: resolve }),
  );
  far.moveTo(1.5, 1.5);
  expect(await entered).toBe(far);
});
