import { LATTICE, SUBPIXELS } from '../../geometry/surface/piece.js';
import type { IntList } from '../../math/lists.js';
import { emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { turnedX, turnedY } from '../../math/turn.js';
import { POSE, X, Y } from '../../scene/entities/entity-index.js';
import type { Origin } from '../gpu/origin.js';
import type { SpriteTables } from '../gpu/sprite-tables.js';
import { UNSEEN } from './numbers.js';
import { MOST_TRACKED } from './sprite-damage.js';
import type { SpriteOrder } from './sprite-order.js';

/** Within this many pixels of the origin, and as many rows of the grid over 64, a pose fits its words. */
const FARTHEST = 2 ** 21;

/** Writes the poses of sprites from those of their entities. It rounds as a piece does. */
export class Poser {
  /** For the first that the last call moved: the sprite, and how many subpixels it went across and down. */
  readonly steps = new Int32Array(3 * MOST_TRACKED);
  private readonly tables: SpriteTables;
  private readonly order: SpriteOrder;
  private readonly origin: Origin;
  private turn = 0;
  /** Where feet may stand, in lattice steps from the origin. */
  private readonly bounds = emptyEdges();
  /** The same for an entity of any size that may come into view. */
  private readonly nearby = emptyEdges();

  constructor(tables: SpriteTables, order: SpriteOrder, origin: Origin) {
    this.tables = tables;
    this.order = order;
    this.origin = origin;
  }

  /** For a screen area, and how far any look and any entity reach. */
  aim(turn: number, area: Edges, ofLooks: Edges, ofEntities: Edges): void {
    this.turn = turn;
    this.findFeet(area, ofLooks, FARTHEST, this.bounds);
    this.findFeet(area, ofEntities, Infinity, this.nearby);
  }

  /**
   * Poses the sprites of some slots, where `sprites` gives each slot's or a number below 0. It lists
   * as `others` those whose feet are out of bounds, and those that have none but may be in view. Returns how many moved.
   */
  pose(
    slots: Int32Array,
    count: number,
    poses: Float64Array,
    sprites: Int32Array,
    others: IntList,
  ): number {
    const { turn, order, origin, steps, nearby: near } = this;
    const { left, top, right, bottom } = this.bounds;
    const { halfWidth, halfHeight, unitZ, rise } = origin.projection;
    const { words } = this.tables.poses;
    const { levels } = order;
    // What a step along each grid axis adds to x + y in the turned grid. To x − y it adds the other's.
    const sumPerX = turnedX(turn, 1, 0) + turnedY(turn, 1, 0);
    const sumPerY = turnedX(turn, 0, 1) + turnedY(turn, 0, 1);
    const lattice = LATTICE;
    const unseen = UNSEEN;
    const perColumn = halfWidth * SUBPIXELS;
    const perRow = halfHeight * SUBPIXELS;
    const perLevel = unitZ * SUBPIXELS;
    const firstX = origin.screenX * SUBPIXELS - 0.5;
    const firstY = origin.screenY * SUBPIXELS - 0.5;
    const firstRow = (origin.x + origin.y) * LATTICE - 0.5;
    let moved = 0;
    let first = levels.length;
    let last = 0;
    // Both kinds of pose have four numbers. They go unnamed, since V8 would look each name up every time.
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      const sprite = sprites[slot];
      const x = poses[slot << 2];
      const y = poses[(slot << 2) | 1];
      const z = poses[(slot << 2) | 2];
      const sum = x * sumPerX + y * sumPerY;
      const screenX = (x * sumPerY - y * sumPerX) * perColumn - firstX;
      const screenY = sum * perRow - z * perLevel - firstY;
      if (sprite < 0 || screenX < left || screenX > right || screenY < top || screenY > bottom) {
        const isNear =
          +(screenX >= near.left) &
          +(screenX <= near.right) &
          +(screenY >= near.top) &
          +(screenY <= near.bottom);
        if (isNear || sprite !== unseen) others.push(slot);
        continue;
      }
      const at = sprite << 2;
      const across = Math.floor(screenX) | 0;
      const down = Math.floor(screenY) | 0;
      const nearness = Math.floor(sum * lattice - firstRow) | 0;
      const level = Math.floor(z * lattice + 0.5) | 0;
      if (levels[sprite] !== level) {
        levels[sprite] = level;
        words[at | 3] = Math.floor(level * rise + 0.5);
        order.hasClimbed = true;
      } else if (words[at] === across && words[at | 1] === down && words[at | 2] === nearness)
        continue;
      if (3 * moved < steps.length) {
        steps[3 * moved] = sprite;
        steps[3 * moved + 1] = across - words[at];
        steps[3 * moved + 2] = down - words[at | 1];
      }
      moved++;
      words[at] = across;
      words[at | 1] = down;
      words[at | 2] = nearness;
      if (sprite < first) first = sprite;
      if (sprite > last) last = sprite;
    }
    if (moved > 0) this.tables.poses.touch(4 * first, 4 * last + 4);
    order.hasMoved ||= moved > 0;
    return moved;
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

  /** Where feet must stand, within some pixels of the origin, for a reach to touch an area. */
  private findFeet(area: Edges, reach: Edges, across: number, feet: Edges): void {
    const { screenX, screenY, projection } = this.origin;
    const down = across * Math.min(1, projection.halfHeight / 64);
    feet.left = Math.max(area.left - reach.right - screenX, -across) * SUBPIXELS;
    feet.right = Math.min(area.right - reach.left - screenX, across) * SUBPIXELS + 1;
    feet.top = Math.max(area.top - reach.bottom - screenY, -down) * SUBPIXELS;
    feet.bottom = Math.min(area.bottom - reach.top - screenY, down) * SUBPIXELS + 1;
  }
}
