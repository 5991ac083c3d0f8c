import type { Extra } from './extra.js';

/** A quarter turn, with the camera panning about the middle of the map as before. */
export const extra: Extra = ({ scene, view, workload }) => {
  const middle = { x: workload.scene.size / 2, y: workload.scene.size / 2 };
  view.turn = 1;
  const before = scene.projection.toScreen(middle);
  const after = scene.projection.toScreen(middle, { x: 0, y: 0 }, view.turn);
  return () => {
    workload.center.x += after.x - before.x;
    workload.center.y += after.y - before.y;
  };
};
