import { CHUNK_SIDE } from './chunks.js';
import type { WallFinder } from './wall.js';

/** Space is cut into small cubes, so many to a cell or a level. */
export const CUBE_BITS = 2;
export const CUBES = 1 << CUBE_BITS;
/** A clearance counts steps, so many to a cell. Whole numbers pass between functions without an allocation. */
export const CLEARANCE_STEPS = 256;
/** In cells. Nine lists have all the walls that a card of this reach could meet. */
export const MOST_CLEARANCE = 2;
const SIDE = CHUNK_SIDE * CUBES;
const UNMEASURED = 0x7fff;

/**
 * For the cubes of one chunk, how far a card may reach from feet there and meet no wall. Most figures
 * are near none, and this tells them so at once.
 */
export class Clearances {
  /** For each pile of cubes, the lowest that was asked for, and its clearance. That holds higher up too. */
  private readonly known = new Int16Array(2 * SIDE * SIDE).fill(UNMEASURED);

  clear(): void {
    this.known.fill(UNMEASURED);
  }

  at(walls: WallFinder, column: number, row: number, level: number): number {
    const { known } = this;
    const at = 2 * ((row & (SIDE - 1)) * SIDE + (column & (SIDE - 1)));
    if (level < known[at]) {
      known[at] = level;
      known[at + 1] = CLEARANCE_STEPS * measure(walls, column / CUBES, row / CUBES, level / CUBES);
    }
    return known[at + 1];
  }
}

function measure(walls: WallFinder, x0: number, y0: number, z: number): number {
  const x1 = x0 + 1 / CUBES;
  const y1 = y0 + 1 / CUBES;
  let least = MOST_CLEARANCE;
  for (let down = -3; down <= 3; down += 3) {
    for (let across = -3; across <= 3; across += 3) {
      const list = walls.around(Math.floor(x0) + across, Math.floor(y0) + down);
      for (let i = 0; i < list.length && list[i].z1 > z; i++) {
        const wall = list[i];
        const gaps =
          Math.max(wall.x0 - x1, x0 - wall.x1, 0) + Math.max(wall.y0 - y1, y0 - wall.y1, 0);
        // A card runs along a diagonal, so off a wall's corner it closes both gaps at once.
        const isBeside = (wall.x0 < x0 && wall.x1 > x1) || (wall.y0 < y0 && wall.y1 > y1);
        least = Math.min(least, isBeside ? gaps : gaps / 2);
      }
    }
  }
  return least;
}
