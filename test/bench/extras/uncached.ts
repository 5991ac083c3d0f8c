import type { Extra } from './extra.js';

/** A change of shading invalidates every cache. */
export const extra: Extra =
  ({ scene }) =>
  () => {
    scene.shade = !scene.shade;
  };
