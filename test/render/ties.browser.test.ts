import { renderReference, Scene } from 'dimetric';
import { expect, test } from 'vitest';
import { countDifferent, mountView, snapshot } from '../support/canvas.js';

test('a long chain of ties is settled without drawing again what lies apart from it', () => {
  const scene = new Scene({ shade: false, background: '#000000' });
  const addSlab = (x, y, color) => scene.add({ position: [x, y, 0], size: [0.5, 0.5, 1], color });
  addSlab(0, 0, '#ff0000');
  addSlab(0, 0.25, '#00ff0080');
  // Each lies on the one before, and further left on the screen.
  for (let i = 2; i < 22; i++) addSlab(0, i / 4, (i * 0x0b0517) & 0xffffff);
  for (let i = 0; i < 10; i++) addSlab(2, i / 2, '#0000ff');
  const still = { manual: true, clamp: false, pixelRatio: 1, shared: true } as const;
  const view = mountView({ ...still, scene, zoom: 1, center: { x: 1, y: 3 } }, 320, 200);
  const picture = snapshot(view);
  const wanted = renderReference(scene, { view: view.camera.getView() });
  expect(countDifferent(picture, wanted)).toBe(0);
  expect(view.world.drawer!.actors.lists.tied.length).toBe(21);
});
