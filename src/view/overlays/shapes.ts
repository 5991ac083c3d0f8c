import type { Footprint } from '../../math/shapes.js';
import type { Ground } from './ground.js';

/** A grid cell of an overlay, with the floor that it lies on. */
export interface Spot {
  x: number;
  y: number;
  ground: Ground;
  color?: string;
}

/** Takes a rectangle within a spot, from 0 to 1 along each axis. */
export type Mark = (spot: Spot, part: Footprint) => void;
export type Shape = (spots: readonly Spot[], width: number, mark: Mark) => void;

export const fillCells: Shape = (spots, _, mark) => {
  for (const spot of spots) mark(spot, { x0: 0, y0: 0, x1: 1, y1: 1 });
};

/** No two strips overlap, so a translucent line has no darker corners. */
export const traceBorder: Shape = (spots, width, mark) => {
  const held = new Set(spots.map(({ x, y }) => `${x},${y}`));
  const edges = [0, width, 1 - width, 1];
  for (const spot of spots) {
    const isOpen = (dx: number, dy: number): boolean => !held.has(`${spot.x + dx},${spot.y + dy}`);
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        if (!isOpen(dx, 0) && !isOpen(0, dy) && !isOpen(dx, dy)) continue;
        mark(spot, { x0: edges[dx + 1], x1: edges[dx + 2], y0: edges[dy + 1], y1: edges[dy + 2] });
      }
    }
  }
};

/** Each cell has the lines along its two far edges. */
export const traceGrid: Shape = (spots, width, mark) => {
  for (const spot of spots) {
    mark(spot, { x0: 0, y0: 0, x1: 1, y1: width });
    mark(spot, { x0: 0, y0: width, x1: width, y1: 1 });
  }
};

/** Three dots a step, each on the floor of its own cell, and a larger one at the end. */
export const dotRoute: Shape = (spots, width, mark) => {
  for (const [i, spot] of spots.entries()) {
    const dot = (x: number, y: number, side: number): void =>
      mark(spot, { x0: x - side / 2, y0: y - side / 2, x1: x + side / 2, y1: y + side / 2 });
    dot(0.5, 0.5, i === spots.length - 1 ? Math.min(1, 2.5 * width) : width);
    for (const next of [spots[i - 1], spots[i + 1]]) {
      if (!next || (next.x === spot.x && next.y === spot.y)) continue;
      dot(0.5 + Math.sign(next.x - spot.x) / 3, 0.5 + Math.sign(next.y - spot.y) / 3, width);
    }
  }
};
