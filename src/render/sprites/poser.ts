import { LATTICE, SUBPIXELS } from '../../geometry/surface/piece.js';
import type { IntList } from '../../math/lists.js';
import { emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { turnedX, turnedY } from '../../math/turn.js';
import { POSE, X, Y, Z } from '../../scene/entities/entity-index.js';
import type { Origin } from '../gpu/origin.js';
import { LIFT, NEARNESS, SCREEN_X, SCREEN_Y } from '../gpu/sprite-tables.js';
import type { SpriteTables } from '../gpu/sprite-tables.js';
import type { SpriteOrder } from './sprite-order.js';

/** Within this many pixels of the origin, and as many rows of the grid over 64, a pose fits its words. */
const FARTHEST = 2 ** 21;

/** Told of a sprite just before its pose changes, and just after. */
export type PoseWatcher = (sprite: number) => void;

/** Writes the poses of sprites from those of their entities. It rounds as a piece does. */
export class Poser {
  /** How many poses have changed. Its owner clears it. */
  changed = 0;
  private readonly tables: SpriteTables;
  private readonly order: SpriteOrder;
  private readonly origin: Origin;
  private turn = 0;
  /** Where feet may stand, in lattice steps from the origin. */
  private readonly bounds = emptyEdges();

  constructor(tables: SpriteTables, order: SpriteOrder, origin: Origin) {
    this.tables = tables;
    this.order = order;
    this.origin = origin;
  }

  /** Feet are to stand only where a look with some reach may touch a screen area. */
  aim(turn: number, area: Edges, reach: Edges): void {
    const { bounds } = this;
    const { screenX, screenY, projection } = this.origin;
    const down = FARTHEST * Math.min(1, projection.halfHeight / 64);
    this.turn = turn;
    bounds.left = Math.max(area.left - reach.right - screenX, -FARTHEST) * SUBPIXELS;
    bounds.right = Math.min(area.right - reach.left - screenX, FARTHEST) * SUBPIXELS;
    bounds.top = Math.max(area.top - reach.bottom - screenY, -down) * SUBPIXELS;
    bounds.bottom = Math.min(area.bottom - reach.top - screenY, down) * SUBPIXELS;
  }

  /**
   * Poses the sprites of some slots, where `sprites` gives each slot's or a number below 0. It lists
   * as `others` the slots that have none, and those whose feet are out of bounds.
   */
  pose(
    slots: Int32Array,
    count: number,
    poses: Float64Array,
    sprites: Int32Array,
    others: IntList,
    watcher: PoseWatcher | null,
  ): void {
    const { turn, order, origin } = this;
    const { left, top, right, bottom } = this.bounds;
    const { halfWidth, halfHeight, unitZ, rise } = origin.projection;
    const { words } = this.tables.poses;
    const { levels } = order;
    // What a step along each grid axis adds to x + y, and to x − y, in the turned grid.
    const sumPerX = turnedX(turn, 1, 0) + turnedY(turn, 1, 0);
    const sumPerY = turnedX(turn, 0, 1) + turnedY(turn, 0, 1);
    const firstX = origin.screenX * SUBPIXELS;
    const firstY = origin.screenY * SUBPIXELS;
    const firstRow = (origin.x + origin.y) * LATTICE;
    let changed = 0;
    let first = FARTHEST * SUBPIXELS;
    let last = -1;
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      const sprite = sprites[slot];
      if (sprite < 0) {
        others.push(slot);
        continue;
      }
      const x = poses[slot * POSE + X];
      const y = poses[slot * POSE + Y];
      const z = poses[slot * POSE + Z];
      const sum = x * sumPerX + y * sumPerY;
      const across = Math.floor((x * sumPerY - y * sumPerX) * halfWidth * SUBPIXELS + 0.5) - firstX;
      const down = Math.floor((sum * halfHeight - z * unitZ) * SUBPIXELS + 0.5) - firstY;
      if (across < left || across > right || down < top || down > bottom) {
        others.push(slot);
        continue;
      }
      const at = 4 * sprite;
      const nearness = (Math.floor(sum * LATTICE + 0.5) - firstRow) | 0;
      const level = Math.floor(z * LATTICE + 0.5) | 0;
      const isInPlace =
        words[at + SCREEN_X] === (across | 0) && words[at + SCREEN_Y] === (down | 0);
      if (isInPlace && words[at + NEARNESS] === nearness && levels[sprite] === level) continue;
      watcher?.(sprite);
      words[at + SCREEN_X] = across;
      words[at + SCREEN_Y] = down;
      words[at + NEARNESS] = nearness;
      if (levels[sprite] !== level) {
        levels[sprite] = level;
        words[at + LIFT] = Math.round(level * rise);
        order.hasClimbed = true;
      }
      watcher?.(sprite);
      if (sprite < first) first = sprite;
      if (sprite > last) last = sprite;
      changed++;
    }
    if (changed === 0) return;
    this.tables.poses.touch(4 * first, 4 * last + 4);
    this.changed += changed;
    order.hasMoved = true;
  }

  /** The same for the table of feet. */
  placeFeet(slots: Int32Array, count: number, poses: Float64Array, sprites: Int32Array): void {
    const { turn, origin } = this;
    const { feet } = this.tables;
    for (let i = 0; i < count; i++) {
      const at = 2 * sprites[slots[i]];
      if (at < 0) continue;
      const x = poses[slots[i] * POSE + X];
      const y = poses[slots[i] * POSE + Y];
      feet.touch(at, at + 2);
      feet.words[at] = Math.floor(turnedX(turn, x, y) * LATTICE + 0.5) - origin.x * LATTICE;
      feet.words[at + 1] = Math.floor(turnedY(turn, x, y) * LATTICE + 0.5) - origin.y * LATTICE;
    }
  }
}
