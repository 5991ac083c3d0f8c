import { extra as diagram } from './diagram.js';
import type { Extra } from './extra.js';

/** A node in the middle of the diagram goes round in a circle, and says where it is. */
export const extra: Extra = (stage) => {
  const flow = diagram(stage) as () => void;
  const { scene } = stage;
  const name = [...scene.texts.values()][264];
  const node = scene.get(name.follow!)!.set({ solid: true });
  const { x, y } = node;
  return () => {
    flow();
    node.moveTo(x + 0.5 * Math.cos(scene.time), y + 0.5 * Math.sin(scene.time));
    name.text = node.x.toFixed(3);
  };
};
