import { addLine, addSceneText } from 'dimetric/core';
import { noise } from '../random.js';
import type { Extra } from './extra.js';

const [LINES, TEXTS, NODES_ACROSS] = [2000, 500, 32];
const FLOWING = { route: 'grid', arrow: 'end', dash: [0.3, 0.2], flow: 2, width: 0.05 } as const;

/** Routed, flowing arrows between a grid of nodes, and names on the floor. Nearly all are in view. */
export const extra: Extra = ({ scene, workload }) => {
  const { size } = workload.scene;
  const step = 40 / NODES_ACROSS;
  const first = size / 2 - 20;
  const nodes = Array.from({ length: NODES_ACROSS ** 2 }, (_, i) => {
    const [x, y] = [i % NODES_ACROSS, Math.floor(i / NODES_ACROSS)];
    return scene.add({ position: [first + x * step, first + y * step, 0], size: [0.3, 0.3, 0.3] });
  });
  const near = (i: number, salt: number): number =>
    Math.min(NODES_ACROSS - 1, i + 1 + Math.floor(3 * noise(i, salt)));
  for (let i = 0; i < LINES; i++) {
    const from = i % nodes.length;
    const [x, y] = [near(from % NODES_ACROSS, i), near(Math.floor(from / NODES_ACROSS), -i)];
    addLine(scene, { points: [nodes[from], nodes[y * NODES_ACROSS + x]], ...FLOWING });
  }
  for (let i = 0; i < TEXTS; i++) {
    addSceneText(scene, {
      text: `Node ${i}`,
      follow: nodes[2 * i],
      position: [0, 0.5],
      height: 0.3,
    });
  }
  return () => void (scene.time += 1 / 60);
};
