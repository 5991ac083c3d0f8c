import type { Box, Footprint } from '../../math/shapes.js';
import type { Layer } from '../../scene/cells/layer.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { WallChain } from '../surface/wall-chain.js';

/** A box runs along its longer side if that is this many times the other. */
const ELONGATED = 1.5;
/** Boxes that were fitted to art seldom meet exactly. In cells. */
export const GAP = 1 / 16;

/** A box of the land or of a building, in the turned grid, before anything is cut away. */
export interface Wall extends Readonly<Box> {
  /** With neither, it is a column of the terrain. */
  readonly entity: Entity | null;
  readonly layer: Layer | null;
  /** The level that its art reaches, or `null` if it has none. */
  readonly artTop: number | null;
  /** Whether its box is its surface, which is not so for a ramp, a sheet, or art with a depth map. */
  readonly isUpright: boolean;
  readonly isRamp: boolean;
  /** The one that it runs along. The jamb of a doorway has that of the whole. */
  readonly axis: 'x' | 'y' | null;
  /** The chains that start with it, by their next walls: where it is in front of a card, and behind. */
  readonly chains: (Map<WallChain | null, WallChain> | undefined)[];
}

/** Finds walls by where they stand. */
export interface WallFinder {
  /** False while the scene has never had a wall. */
  hasWalls(): boolean;
  /** A quick way to tell, for most cards, that none is within some cells of their feet. */
  isClear(x: number, y: number, z: number, reach: number): boolean;
  /** Those within a cell of a cell, the highest first. */
  around(x: number, y: number): readonly Wall[];
}

/** `null` for a block. */
export function axisOf({ x0, y0, x1, y1 }: Footprint): Wall['axis'] {
  if (x1 - x0 >= ELONGATED * (y1 - y0)) return 'x';
  return y1 - y0 >= ELONGATED * (x1 - x0) ? 'y' : null;
}

/** How far two footprints overlap along x. Below 0, it is the gap between them. */
export function overlapInX(a: Footprint, b: Footprint): number {
  return Math.min(a.x1, b.x1) - Math.max(a.x0, b.x0);
}

export function overlapInY(a: Footprint, b: Footprint): number {
  return Math.min(a.y1, b.y1) - Math.max(a.y0, b.y0);
}

/** Whether two footprints meet in more than a corner. */
export function adjoin(a: Footprint, b: Footprint): boolean {
  const inX = overlapInX(a, b);
  const inY = overlapInY(a, b);
  return Math.min(inX, inY) >= -GAP && Math.max(inX, inY) > GAP;
}
