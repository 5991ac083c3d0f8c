import { noise } from '../random.js';
import type { Stage } from './extra.js';

const BOXES = 120;
/** They lie within this many cells each way, so that most intersect several others. */
const SPREAD = 10;

/** Glass boxes that overlap and intersect. All of them move, and stay in view. */
export const extra = ({ scene, workload }: Stage) => {
  const boxes = Array.from({ length: BOXES }, (_, i) =>
    scene.add({
      size: [0.5 + 2 * noise(i, 1), 0.5 + 2 * noise(i, 2), 1 + 4 * noise(i, 3)],
      color: `#${Math.floor(0x100000 + 0xefffff * noise(i, 4)).toString(16)}`,
      opacity: 0.3 + 0.4 * noise(i, 5),
    }),
  );
  let frame = 0;
  return () => {
    const { x, y } = scene.projection.toGrid(workload.center);
    frame++;
    for (let i = 0; i < BOXES; i++) {
      const sway = Math.sin(frame / 30 + i) / 2;
      const [across, along] = [SPREAD * (noise(i, 6) - 0.5), SPREAD * (noise(i, 7) - 0.5)];
      boxes[i].moveTo(x + across + sway, y + along - sway, 4 * noise(i, 8));
    }
  };
};
