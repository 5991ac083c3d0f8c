/** A point on the screen or in the viewport, or a cell. */
export interface Point2 {
  x: number;
  y: number;
}

/** A point in grid or world space. */
export interface Point3 {
  x: number;
  y: number;
  z: number;
}

/** A rectangle on the screen or in the viewport. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A rectangle on the ground, in grid units. */
export interface Footprint {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
}

/** A box in grid units. */
export interface Box extends Footprint {
  z0: number;
  z1: number;
}

/** A block of cells. Both ends are included. */
export interface CellRange {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** A screen rectangle by its edges. */
export interface Edges {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const EVERYWHERE: Readonly<Edges> = {
  left: -Infinity,
  top: -Infinity,
  right: Infinity,
  bottom: Infinity,
};

/** The side of a cell or box toward which a ramp rises. */
export type RampDirection = '+x' | '-x' | '+y' | '-y';

export const RAMP_DIRECTIONS: readonly RampDirection[] = ['+x', '-x', '+y', '-y'];

const FLOAT_NOISE = 1e-9;

/** Floors, but first snaps a value within float noise of an integer to that integer. */
export function floorSnapped(value: number): number {
  return Math.floor(value + FLOAT_NOISE);
}

export function emptyBox(): Box {
  return { x0: 0, y0: 0, z0: 0, x1: 0, y1: 0, z1: 0 };
}

/** Edges that hold nothing, ready to be grown by `include`. */
export function emptyEdges(): Edges {
  return { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
}

export function clearEdges(edges: Edges): Edges {
  edges.left = edges.top = Infinity;
  edges.right = edges.bottom = -Infinity;
  return edges;
}

export function include(edges: Edges, other: Edges): void {
  edges.left = Math.min(edges.left, other.left);
  edges.top = Math.min(edges.top, other.top);
  edges.right = Math.max(edges.right, other.right);
  edges.bottom = Math.max(edges.bottom, other.bottom);
}

/** Edges that lie so much farther out on every side. */
export function widen({ left, top, right, bottom }: Edges, margin: number, target: Edges): Edges {
  target.left = left - margin;
  target.top = top - margin;
  target.right = right + margin;
  target.bottom = bottom + margin;
  return target;
}

/** Touching counts, so that a single point is a valid query. */
export function touches(a: Edges, b: Edges): boolean {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

export function holds(outer: Edges, { left, top, right, bottom }: Edges): boolean {
  return left >= outer.left && right <= outer.right && top >= outer.top && bottom <= outer.bottom;
}

/** Ranges overlap when they share a length, or when one is a point in the other's `[low, high)`. */
function rangesOverlap(a0: number, a1: number, b0: number, b1: number): boolean {
  return a0 === b0 || (a0 < b1 - FLOAT_NOISE && b0 < a1 - FLOAT_NOISE);
}

export function boxesOverlap(a: Box, b: Box): boolean {
  return (
    rangesOverlap(a.x0, a.x1, b.x0, b.x1) &&
    rangesOverlap(a.y0, a.y1, b.y0, b.y1) &&
    rangesOverlap(a.z0, a.z1, b.z0, b.z1)
  );
}
