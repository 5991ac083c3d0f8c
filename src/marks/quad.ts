import type { Footprint, Point2, Point3 } from '../math/shapes.js';

/** How far along its line a point is: perX·x + perY·y + constant. */
export interface Along {
  perX: number;
  perY: number;
  constant: number;
}

/** A part of a mark, in a plane. */
export interface Quad {
  /** Three or four. */
  corners: readonly Point2[];
  /** A point of its line that lies in it. */
  middle: Point3;
  /** With `null` it is never dashed. */
  along: Along | null;
}

export function rectangle({ x0, y0, x1, y1 }: Footprint, z: number): Quad {
  const corners = [
    { x: x0, y: y0 },
    { x: x1, y: y0 },
    { x: x1, y: y1 },
    { x: x0, y: y1 },
  ];
  return { corners, middle: { x: (x0 + x1) / 2, y: (y0 + y1) / 2, z }, along: null };
}

export function footprintOf(points: readonly Point2[], margin = 0): Footprint {
  const footprint = { x0: Infinity, y0: Infinity, x1: -Infinity, y1: -Infinity };
  for (const { x, y } of points) {
    footprint.x0 = Math.min(footprint.x0, x - margin);
    footprint.y0 = Math.min(footprint.y0, y - margin);
    footprint.x1 = Math.max(footprint.x1, x + margin);
    footprint.y1 = Math.max(footprint.y1, y + margin);
  }
  return footprint;
}

/** To touch is not to overlap. */
export function overlap(a: Footprint, b: Footprint): boolean {
  return a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1;
}

/** The grid cells that a quad reaches into, or `null` if there are more than some number. */
export function cellsUnder({ corners }: Quad, most: number): Point2[] | null {
  const { y0, y1 } = footprintOf(corners);
  const cells: Point2[] = [];
  for (let y = Math.floor(y0); y < y1; y++) {
    let [left, right] = [Infinity, -Infinity];
    for (const [i, a] of corners.entries()) {
      const b = corners[(i + 1) % corners.length];
      if (a.y === b.y || Math.max(a.y, b.y) <= y || Math.min(a.y, b.y) >= y + 1) continue;
      for (const end of [a.y, b.y]) {
        const x = a.x + ((b.x - a.x) * (Math.min(Math.max(end, y), y + 1) - a.y)) / (b.y - a.y);
        left = Math.min(left, x);
        right = Math.max(right, x);
      }
    }
    if (cells.length + right - left > most) return null;
    for (let x = Math.floor(left); x < right; x++) cells.push({ x, y });
  }
  return cells;
}

export function grown({ x0, y0, x1, y1 }: Footprint, by: number): Footprint {
  return { x0: x0 - by, y0: y0 - by, x1: x1 + by, y1: y1 + by };
}

/** Whether a point is within a footprint that is grown by a margin, or on its edge. */
export function holds({ x0, y0, x1, y1 }: Footprint, { x, y }: Point2, margin = 0): boolean {
  return x >= x0 - margin && x <= x1 + margin && y >= y0 - margin && y <= y1 + margin;
}
