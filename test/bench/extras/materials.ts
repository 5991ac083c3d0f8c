import type { Extra } from './extra.js';

/** A lake of 10 × 10 cells in the middle, and wind in every fourth prop. */
export const extra: Extra = ({ scene, things, workload }) => {
  const first = workload.scene.size / 2 - 5;
  const water = scene.tiles.add({ image: scene.tiles.get(1)!.image, material: { name: 'ripple' } });
  const lake = { minX: first, minY: first, maxX: first + 9, maxY: first + 9 };
  scene.getTileLayer('ground')!.fill(lake, water);
  for (let i = 0; i < workload.firstActor; i += 4) things[i].material = { name: 'sway' };
};
