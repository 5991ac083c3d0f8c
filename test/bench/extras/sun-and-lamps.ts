import { setLighting } from 'dimetric/core';
import { AMBIENT } from '../page/lamps.js';
import type { Extra } from './extra.js';
import { extra as lamps } from './lamps.js';

export const extra: Extra = (stage) => {
  const moveLamps = lamps(stage);
  const sun = { toward: [1, 0.3, 1], color: '#ffe8c0', shadows: true } as const;
  setLighting(stage.scene, { ambient: AMBIENT, sun });
  return moveLamps;
};
