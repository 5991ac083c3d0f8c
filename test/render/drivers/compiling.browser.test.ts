// A frame shows each change at once, and waits for as few shaders as it can.
import { addLight, IsoCamera, IsoWorld, Scene, setLighting } from 'dimetric';
import { WebGLRenderer } from 'three';
import { expect, onTestFinished, test, vi } from 'vitest';
import { countDifferent, mountView, readCanvas, rgbAt, snapshot } from '../../support/canvas.js';
import { busyScene } from '../busy-scene.js';

const still = { manual: true, clamp: false, pixelRatio: 1, zoom: 1, center: { x: 5, y: 5 } };

/** Counts the real calls, and leaves them as they are. */
function countLinks() {
  const spy = vi.spyOn(WebGL2RenderingContext.prototype, 'linkProgram');
  onTestFinished(() => spy.mockRestore());
  return (job: () => unknown) => {
    spy.mockClear();
    job();
    return spy.mock.calls.length;
  };
}

function light(scene) {
  setLighting(scene, { ambient: '#303040', sun: { toward: [1, 0.3, 1], shadows: true } });
  addLight(scene, { position: [5, 5, 2], radius: 3, shadows: true });
}

test('after `ready`, a frame compiles nothing and is the same', async () => {
  const linksIn = countLinks();
  const { scene } = busyScene(2);
  light(scene);
  const [view, judge] = [0, 1].map(() => mountView({ ...still, scene }, 160, 120));
  await view.world.ready();
  // Only the stub that holds its place in three's order is left.
  expect(linksIn(() => view.render())).toBe(1);
  expect(linksIn(() => judge.render())).toBeGreaterThan(3);
  expect(countDifferent(snapshot(view), snapshot(judge))).toBe(0);

  const [renderer, world] = [new WebGLRenderer(), new IsoWorld(scene)];
  onTestFinished(() => renderer.forceContextLoss());
  const camera = new IsoCamera(scene.projection);
  camera.setSize(300, 150);
  await world.ready(renderer, camera);
  expect(linksIn(() => renderer.render(world, camera))).toBeLessThanOrEqual(2);
});

test('a first flash shows in the next frame, and needs no shader', () => {
  const linksIn = countLinks();
  const scene = new Scene();
  const crate = scene.add({ position: [5, 5, 0], color: 'red' });
  const view = mountView({ ...still, scene }, 160, 120);
  for (let i = 0; i < 3; i++) view.render();
  crate.flash = 'white';
  expect(linksIn(() => view.render())).toBe(0);
  expect(rgbAt(readCanvas(view.canvas), 80, 50)).toEqual([255, 255, 255]);
});

test.each([2, 5])(
  'stand-ins draw a first light at once, and as its own shaders do (%d)',
  async (seed) => {
    const linksIn = countLinks();
    const { scene } = busyScene(seed);
    // The first scene has ramps, and so normals.
    if (seed === 5) for (const entity of scene.entities) entity.ramp = null;
    if (seed === 5) scene.terrain.fill({ minX: 0, minY: 0, maxX: 6, maxY: 6 }, { ramp: null });
    const view = mountView({ ...still, scene }, 160, 120);
    view.render();
    await view.world.drawer!.prepareForLight();

    light(scene);
    expect(linksIn(() => view.render())).toBe(0);
    const first = readCanvas(view.canvas);
    const judge = snapshot(mountView({ ...still, scene }, 160, 120));
    expect(countDifferent(first, judge)).toBe(0);
    await view.world.ready();
    expect(linksIn(() => view.render())).toBe(0);
    expect(countDifferent(readCanvas(view.canvas), judge)).toBe(0);
  },
);
