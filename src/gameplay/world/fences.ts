/** A thin solid leaves its cell open, and is in the way only of the steps that would meet it. */
import type { Box, Footprint, Point2 } from '../../math/shapes.js';
import { NOISE } from './block.js';
import type { Block } from './block.js';

/** How far the square in the middle of a cell is from its edges. What reaches into that square blocks the cell. */
export const RIM = 0.25;

/** The part of a thin solid that is in one cell, measured from that cell's least corner. */
export interface Fence extends Readonly<Box> {
  readonly walkable: boolean;
}

export const NO_FENCES: readonly Fence[] = [];

/** The cells that a walker covers, and how far its square keeps from their outer edges. */
export interface Girth {
  readonly width: number;
  readonly length: number;
  readonly rimX: number;
  readonly rimY: number;
}

export const LEAST_GIRTH: Girth = { width: 1, length: 1, rimX: RIM, rimY: RIM };

/** The rim that a footprint's side leaves in so many cells. */
export function rimOf(side: number, cells: number): number {
  return Math.min(RIM, Math.max(0, (cells - side) / 2));
}

export function reachesMiddle(block: Block, x: number, y: number): boolean {
  return block.overlaps(x + RIM, y + RIM, x + 1 - RIM, y + 1 - RIM);
}

export function fenceOf(block: Block, x: number, y: number): Fence {
  return {
    x0: Math.max(block.x0 - x, 0),
    y0: Math.max(block.y0 - y, 0),
    x1: Math.min(block.x1 - x, 1),
    y1: Math.min(block.y1 - y, 1),
    z0: block.z0,
    z1: block.z1,
    walkable: block.walkable,
  };
}

export function areSameFences(a: readonly Fence[], b: readonly Fence[]): boolean {
  if (a === b) return true;
  return a.length === b.length && a.every((fence, i) => isSameFence(fence, b[i]));
}

function isSameFence(a: Fence, b: Fence): boolean {
  const hasSameFootprint = a.x0 === b.x0 && a.y0 === b.y0 && a.x1 === b.x1 && a.y1 === b.y1;
  return hasSameFootprint && a.z0 === b.z0 && a.z1 === b.z1 && a.walkable === b.walkable;
}

/** Writes what a walker's square covers of its own cells, on its way from their middle toward (dx, dy). */
export function sweep(girth: Girth, dx: number, dy: number, target: Footprint): Footprint {
  target.x0 = dx < 0 ? 0 : girth.rimX;
  target.y0 = dy < 0 ? 0 : girth.rimY;
  target.x1 = dx > 0 ? girth.width : girth.width - girth.rimX;
  target.y1 = dy > 0 ? girth.length : girth.length - girth.rimY;
  return target;
}

/** Whether a box meets any. It passes over those under its feet, and steps onto floors up to `ledge`. */
export function meetsAny(fences: readonly Fence[], box: Box, ledge = box.z0): boolean {
  for (let i = 0; i < fences.length; i++) {
    const { x0, y0, z0, x1, y1, z1, walkable } = fences[i];
    const isBelow = walkable ? z1 <= ledge + NOISE : z1 <= box.z0 + NOISE && z0 < box.z0 - NOISE;
    if (isBelow || z0 >= Math.max(box.z1 - NOISE, box.z0 + NOISE)) continue;
    const acrossX = x0 < box.x1 - NOISE && box.x0 < x1 - NOISE;
    if (acrossX && y0 < box.y1 - NOISE && box.y0 < y1 - NOISE) return true;
  }
  return false;
}

/** Whether a footprint meets a fence as it moves in a straight line. */
export function meetsOnTheWay(fence: Fence, from: Footprint, move: Point2): boolean {
  let first = 0;
  let last = 1;
  for (let axis = 0; axis < 2; axis++) {
    // They overlap along this axis while it has gone between `low` and `high`.
    const low = (axis === 0 ? fence.x0 - from.x1 : fence.y0 - from.y1) + NOISE;
    const high = (axis === 0 ? fence.x1 - from.x0 : fence.y1 - from.y0) - NOISE;
    const rate = axis === 0 ? move.x : move.y;
    if (rate === 0 && (low >= 0 || high <= 0)) return false;
    if (rate === 0) continue;
    first = Math.max(first, Math.min(low / rate, high / rate));
    last = Math.min(last, Math.max(low / rate, high / rate));
  }
  return first < last;
}
