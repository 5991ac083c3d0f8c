import type { Turn } from 'dimetric/core';
import type { Extra } from './extra.js';

/** A quarter turn in every frame, about the middle of the map. */
export const extra: Extra = ({ scene, view, workload }) => {
  const middle = { x: workload.scene.size / 2, y: workload.scene.size / 2 };
  return () => {
    view.turn = ((view.turn + 1) % 4) as Turn;
    scene.projection.toScreen(middle, workload.center, view.turn);
  };
};
