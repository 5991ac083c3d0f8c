import { setFog, setLighting } from 'dimetric/core';
import { AMBIENT } from '../page/lamps.js';
import { noise } from '../random.js';
import type { Extra } from './extra.js';

export const extra: Extra = ({
  scene,
  workload: {
    scene: { size },
  },
}) => {
  setLighting(scene, {
    ambient: AMBIENT,
    sun: { toward: [1, 0.3, 1], color: '#ffe8c0', shadows: true },
  });
  const fogged = Uint8Array.from({ length: size * size }, (_, i) => +(noise(i >> 3, -7) < 0.3));
  const cells = { minX: 0, minY: 0, maxX: size - 1, maxY: size - 1 };
  setFog(scene).setCells(cells, fogged, [null, '#000000a0']);
};
