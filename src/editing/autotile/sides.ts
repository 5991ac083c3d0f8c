import { SIDES } from '../../scene/cells/tile-fields.js';
import { FLIP_X, FLIP_Y } from '../../scene/cells/tiles.js';

/** The name of a terrain, or `null` for none. */
export type Terrain = string | null;

/** What a tile shows, or a cell needs. `sides` is in the order of `SIDES`: edges even, corners odd. */
export interface Pattern {
  sides: Terrain[];
  center: Terrain;
}

export const EDGES = [0, 2, 4, 6];
export const CORNERS = [1, 3, 5, 7];

/** The step to the cell across each side. */
export const STEPS = SIDES.map((side) =>
  ['x', 'y'].map((axis) => Number(side.includes(`+${axis}`)) - Number(side.includes(`-${axis}`))),
);

export function sideToward(dx: number, dy: number): number {
  return STEPS.findIndex(([x, y]) => x === dx && y === dy);
}

/** The two edges that meet at a corner. */
export function edgesAt(corner: number): number[] {
  return [corner - 1, (corner + 1) % 8];
}

/** A tile's sides as they lie once its art is flipped on the screen. `value` is what a cell holds. */
export function flipSides(sides: Terrain[], value: number): Terrain[] {
  return sides.map((_, side) => {
    const across = value & FLIP_X ? 14 - side : side;
    return sides[(value & FLIP_Y ? 18 - across : across) % 8];
  });
}
