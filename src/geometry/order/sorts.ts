import { NOISE, type SortNode } from './sort-node.js';
import { TopologicalSorter } from './topological-sorter.js';

/** A box in grid units. Ties go to the later in (`layer`, `zBias`, position in the list). */
export interface SortBox {
  x0: number;
  x1: number;
  y0: number;
  y1: number;
  z0: number;
  z1: number;
  layer?: number;
  zBias?: number;
  /** The screen bounds of its sprite, in pixels. Without them it is taken to be a plain box. */
  art?: { left: number; top: number; right: number; bottom: number };
  /** For a ramp, the levels that its top rises per cell along x. Its highest point is at `z1`. */
  slopeX?: number;
  /** The same along y. */
  slopeY?: number;
}

/** One step of a topological order: draw box `index`, but only where `clipLeft ≤ screen x < clipRight`. */
export interface ClippedDraw {
  index: number;
  /** `-Infinity` unless the box is cut on this side. */
  clipLeft: number;
  /** `Infinity` unless the box is cut on this side. */
  clipRight: number;
}

/** The boxes' indices in ascending `(x + y, z, layer, zBias, index)` of their feet: the centre of the bottom face. */
export function tupleOrder(boxes: readonly SortBox[]): number[] {
  return orderBy(boxes, (box) => (box.x0 + box.x1) / 2 + (box.y0 + box.y1) / 2);
}

/** The same tuple as {@link tupleOrder}, taken at the frontmost cell of each footprint. */
export function frontmostOrder(boxes: readonly SortBox[]): number[] {
  return orderBy(boxes, (box) => lastCell(box.x0, box.x1) + lastCell(box.y0, box.y1));
}

/**
 * An order that paints boxes exactly, as long as they do not intersect. Boxes in a cycle are cut into
 * vertical strips, so one box may be drawn more than once. Tiles default to 64×32, and `unitZ` to half their height.
 */
export function topologicalOrder(
  boxes: readonly SortBox[],
  projection: { tileWidth: number; tileHeight: number; unitZ?: number } = {
    tileWidth: 64,
    tileHeight: 32,
  },
): ClippedDraw[] {
  const { tileWidth, tileHeight, unitZ = tileHeight / 2 } = projection;
  for (const [name, value] of Object.entries({ tileWidth, tileHeight, unitZ })) {
    if (!(Number.isFinite(value) && value > 0))
      throw new RangeError(`${name} is ${value}; expected a number above 0`);
  }
  const ranked = tieOrder(boxes);
  const nodes = ranked.map((index): SortNode => {
    const { x0, x1, y0, y1, z0, z1, art, slopeX = 0, slopeY = 0 } = boxes[index];
    const left = art?.left ?? ((x0 - y1) * tileWidth) / 2;
    const right = art?.right ?? ((x1 - y0) * tileWidth) / 2;
    const top = art?.top ?? ((x0 + y0) * tileHeight) / 2 - z1 * unitZ;
    const bottom = art?.bottom ?? ((x1 + y1) * tileHeight) / 2 - z0 * unitZ;
    return { x0, x1, y0, y1, z0, z1, left, top, right, bottom, stamp: art ?? null, slopeX, slopeY };
  });
  const draws = new TopologicalSorter().sort(nodes, nodes.length, { tileWidth, tileHeight, unitZ });
  return Array.from({ length: draws.length }, (_, draw) => ({
    index: ranked[draws.node(draw)],
    clipLeft: draws.clipLeft(draw),
    clipRight: draws.clipRight(draw),
  }));
}

export function lastCell(low: number, high: number): number {
  return Math.max(Math.floor(low + NOISE), Math.ceil(high - NOISE) - 1);
}

function orderBy(boxes: readonly SortBox[], nearness: (box: SortBox) => number): number[] {
  const ranked = tieOrder(boxes);
  // Rounded, so that float noise in a sum does not take the place of the tie rule.
  const keys = boxes.map((box) => Math.round(nearness(box) * 2 ** 24));
  return ranked.sort((a, b) => keys[a] - keys[b] || boxes[a].z0 - boxes[b].z0);
}

function tieOrder(boxes: readonly SortBox[]): number[] {
  boxes.forEach(checkBox);
  return [...boxes.keys()].sort(
    (a, b) =>
      (boxes[a].layer ?? 0) - (boxes[b].layer ?? 0) ||
      (boxes[a].zBias ?? 0) - (boxes[b].zBias ?? 0),
  );
}

function checkBox(box: SortBox, index: number): void {
  checkRange(index, 'x0 and x1', box.x0, box.x1);
  checkRange(index, 'y0 and y1', box.y0, box.y1);
  checkRange(index, 'z0 and z1', box.z0, box.z1);
  if (box.art) {
    checkRange(index, 'art.left and art.right', box.art.left, box.art.right);
    checkRange(index, 'art.top and art.bottom', box.art.top, box.art.bottom);
  }
  for (const name of ['layer', 'zBias', 'slopeX', 'slopeY'] as const) {
    if (!Number.isFinite(box[name] ?? 0)) {
      throw new RangeError(`boxes[${index}]: ${name} is ${box[name]}; expected a finite number`);
    }
  }
}

function checkRange(index: number, names: string, low: number, high: number): void {
  if (Number.isFinite(low) && Number.isFinite(high) && low <= high) return;
  throw new RangeError(
    `boxes[${index}]: ${names} are ${low} and ${high}; expected finite numbers, the lower first`,
  );
}
