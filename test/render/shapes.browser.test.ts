import { DRAW_MODES, pickBy, type Turn } from 'dimetric';
import { expect, test } from 'vitest';
import { giveShapes, roomOf } from '../scene/shaped-room.js';
import { countDifferent, mountView, snapshot } from '../support/canvas.js';

const still = { manual: true, clamp: false, pixelRatio: 1, zoom: 1, shared: true } as const;

test.each(DRAW_MODES)(
  'in %s, shapes that come to a live view draw as stated ones do',
  async (mode) => {
    const [stated, ...shaped] = (['stated', 'entities', 'tiles'] as const).map((way) =>
      mountView({ ...still, mode, scene: roomOf(way), center: { x: 2.5, y: 2.5 } }, 180, 130),
    );
    for (const view of shaped) {
      await view.world.ready();
      view.render();
      giveShapes(view.scene);
    }
    for (const turn of (mode === 'zbuffer' ? [0, 1, 2, 3] : [0]) as Turn[]) {
      for (const view of [stated, ...shaped]) view.camera.turnTo(turn);
      const wanted = snapshot(stated);
      expect(shaped.map((view) => countDifferent(snapshot(view), wanted))).toEqual([0, 0]);
    }
  },
);

test.each(['analytic', 'raycast', 'id'] as const)(
  "a tile's lintel is picked by %s",
  async (method) => {
    const scene = roomOf('tiles');
    giveShapes(scene);
    const view = mountView({ ...still, scene, center: { x: 2.5, y: 2.5 } }, 180, 130);
    await view.world.ready();
    view.render();
    const hit = pickBy(method, view, view.camera.gridToViewport([2.5, 0.25, 2.75]));
    expect(hit).toMatchObject({ kind: 'tile', cell: { x: 2, y: 0 }, face: '+y' });
  },
);
