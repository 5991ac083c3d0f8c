import type { Extra } from './extra.js';

/** Walls stand this many cells apart, and reach this far from the middle of the map. */
const GAP = 4;
const REACH = 16;

/** Short walls all through a crowd, which hide some of it and are hidden by the rest. */
export const extra: Extra = ({ scene, workload }) => {
  const middle = workload.scene.size / 2;
  for (let y = -REACH; y <= REACH; y += GAP) {
    for (let x = -REACH; x <= REACH; x += GAP) {
      const runsAlongX = (x + y) % (2 * GAP) === 0;
      scene.add({
        position: [middle + x, middle + y, 0],
        size: runsAlongX ? [3, 0.25, 4] : [0.25, 3, 4],
        color: '#c05040',
      });
    }
  }
};
