import { Minimap, renderReference, Scene, setFog, setLighting, streamChunks } from 'dimetric';
import type { Chunk, Turn } from 'dimetric';
import { expect, test, vi } from 'vitest';
import {
  countColor,
  countDifferent,
  mountView,
  readCanvas,
  snapshot,
} from '../../support/canvas.js';

const cells = <T>(make: (i: number) => T): T[] => Array.from({ length: 64 }, (_, i) => make(i));

const load = ({ x, minX, minY }: Chunk) => ({
  terrain: {
    height: cells((i) => (i % 11 === 0 ? 2 : 0)),
    color: cells(() => (x > 500 ? '#0000ff' : '#80c080')),
  },
  entities: [{ position: [minX + 2.5, minY + 5.5, 0] as const, color: 'orange' }],
  lights: [{ position: [minX + 4.5, minY + 3.5, 3] as const, shadows: true }],
});

const open = (scene: Scene, options = {}) =>
  mountView({ scene, manual: true, zoom: 0.5, center: [0, 0], shared: true, ...options }, 160, 100);

test('a view that keeps its caches shows lit and fogged chunks as a new one does, near and far', async () => {
  const scene = new Scene();
  setLighting(scene, { ambient: '#606060', sun: { toward: [1, 0.3, 1], shadows: true } });
  const fog = setFog(scene, { outside: '#00000080' });
  const view = open(scene);
  const stream = streamChunks(scene, { size: 8, radius: 0, budget: 0.2, around: [view], load });
  for (const [step, x] of [0, 9, 30, 9000, 0].entries()) {
    view.turn = (step % 4) as Turn;
    view.rig.centerOn([x, 0]);
    for (let frame = 0; frame < 3; frame++) {
      view.step(0);
      view.render();
    }
    await stream.ready();
    fog.set(x + step, 1, '#ff0000');
    // Fog that is left far behind, and is no chunk's.
    fog.set(-9000, step, 'white');
    const picture = snapshot(view);
    const fresh = open(scene, { turn: view.turn, center: [x, 0] });
    expect(countDifferent(picture, snapshot(fresh)), `at ${x}`).toBe(0);
    fresh.dispose();
    const exact = renderReference(scene, { view: view.camera.getView(), turn: view.turn });
    expect(countColor(picture, [255, 0, 0]) / countColor(exact, [255, 0, 0])).toBeCloseTo(0.25, 1);
    expect(
      exact.data.every((alpha, i) => i % 4 < 3 || alpha === 255),
      'no hole',
    ).toBe(true);
  }
});

test('a view that is idle wakes for its chunks, and the minimap follows them', async () => {
  const view = open(new Scene(), { manual: false });
  const canvas = Object.assign(document.createElement('canvas'), { width: 80, height: 40 });
  const minimap = new Minimap(canvas, view);
  const slowly = async (chunk: Chunk) => (
    await new Promise((done) => setTimeout(done, 50)),
    { terrain: load(chunk).terrain }
  );
  streamChunks(view.scene, { size: 8, radius: 0, around: [view], load: slowly });
  const shows = (color: number[]) => countColor(readCanvas(canvas), color) > 100;
  await vi.waitUntil(() => shows([0x80, 0xc0, 0x80]), 20_000);
  view.rig.centerOn([9000, 0]);
  await vi.waitUntil(() => shows([0, 0, 255]), 20_000);
  expect(view.scene.terrain.heightAt(0, 0)).toBe(null);
  minimap.dispose();
});
