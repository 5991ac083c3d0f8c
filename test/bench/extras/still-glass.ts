import type { Extra } from './extra.js';
import { extra as glass } from './glass.js';

/** The same boxes, put in place once, while the camera drifts past them. */
export const extra: Extra = (stage) => {
  const place = glass(stage);
  let frame = 0;
  return () => {
    if (frame++ === 0) place();
  };
};
