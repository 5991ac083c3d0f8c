import { DRAW_MODES, Overlays, Scene, type Turn } from 'dimetric';
import { expect, test } from 'vitest';
import { boxEntity, image } from '../reference/compare/scenes.js';
import { countDifferent, mountView, snapshot } from '../support/canvas.js';

/** Figures that each sort puts rightly, and floors of every kind with nobody on them. */
function yard(): Scene {
  const scene = new Scene({ projection: { tileWidth: 32 }, background: '#000000' });
  scene.art.setImage(
    'figure',
    image(8, 20, () => [255, 0, 0, 255]),
  );
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 6, maxY: 6 }, { height: 0 });
  scene.terrain.set(3, 0, { height: 1 });
  scene.terrain.set(0, 3, { ramp: '+x', rise: 0.5 });
  scene.terrain.set(0, 5, { slope: [0.5, 0, 0, 0] });
  scene.terrain.set(5, 0, { slope: [0.5, 0.5, 0, 0.25] });
  scene.add(boxEntity('deck', [4, 7, 3, 4, 0, 0.5], '#a08040', { walkable: true }));
  scene.add(boxEntity('rug', [2, 4, 5, 7, 0, 0], '#a040a0'));
  for (const x of [1.25, 1.75]) scene.add({ image: 'figure', position: [x, x, 0] });
  return scene;
}

test.each([0, 1, 2] as Turn[])(
  'every mode draws overlays as exact does, at turn %i',
  async (turn) => {
    const still = { manual: true, pixelRatio: 1, zoom: 1, shared: true };
    const view = mountView({ ...still, scene: yard(), mode: 'exact' }, 240, 150);
    view.camera.turnTo(turn);
    await view.world.ready();
    const bare = snapshot(view);
    const overlays = new Overlays(view);
    const cells = Array.from({ length: 49 }, (_, i) => ({ x: i % 7, y: Math.floor(i / 7) }));
    overlays.cells(cells, { color: '#4080ff80' });
    overlays.route(cells, { color: '#ffffff' });
    const exact = snapshot(view);
    expect(countDifferent(exact, bare)).toBeGreaterThan(10_000);
    for (const mode of DRAW_MODES) {
      view.mode = mode;
      expect(countDifferent(snapshot(view), exact), mode).toBe(0);
    }
  },
);
