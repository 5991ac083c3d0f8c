import type { Point2, Point3 } from '../../math/shapes.js';
import { NOISE } from '../world/block.js';
import { STRIDE } from './surroundings.js';
import { LEVEL_SLACK } from './walk.js';
import { Walker } from './walker.js';

/** The highest ledges that a walk may go up and down. */
export interface Ledges {
  readonly maxClimb: number;
  readonly maxDrop: number;
}

export const ANY_LEDGE: Ledges = { maxClimb: Infinity, maxDrop: Infinity };

/** Tries a way before anybody goes it. Its hops and falls take no time, and it moves no entity. */
export class Scout extends Walker {
  /** Whether the last walk took a hop or a fall. */
  hasLeftGround = false;
  /** The highest ledge that the last walk hopped onto. */
  private summit = -Infinity;
  private isYFirst = false;

  /** Comes to rest where a mover that is put at a point would. False if that has no floor. */
  standAt({ x, y, z }: Point3): boolean {
    this.x = x;
    this.y = y;
    this.z = z;
    this.grounded = false;
    this.around.lookAround(x, y);
    this.surface();
    return this.drop();
  }

  /** Whether it gets to a point in a straight line. It hops onto a ledge, but not over a wall. */
  walkTo(point: Point2, ledges: Ledges): boolean {
    const { x, y, z } = this;
    // A slanting line is walked as small stairs, and a mover's may lie to either side of these.
    if (point.x !== x && point.y !== y) {
      this.isYFirst = true;
      const isThere = this.goTo(point, ledges);
      this.isYFirst = false;
      if (!isThere) return false;
      this.standAt({ x, y, z });
    }
    if (!this.goTo(point, ledges) || this.hasHoppedPast(this.z)) return false;
    if (this.z < z + this.around.shape.z1 - NOISE) return true;
    // A mover that is bound for a level so high keeps out from under the decks that are up there.
    const end = { x: this.x, y: this.y, z: this.z };
    return this.standAt({ x, y, z }) && this.stepTo(end, ledges);
  }

  /** Whether the last walk took a hop that a mover which is bound for `level` would not. */
  hasHoppedPast(level: number): boolean {
    return this.summit > level + LEVEL_SLACK;
  }

  /** Whether it takes a step from one cell's middle to the next, as a mover on a path does. */
  stepTo(point: Point3, ledges: Ledges = ANY_LEDGE): boolean {
    this.pathLevel = point.z;
    const isThere = this.goTo(point, ledges);
    this.pathLevel = null;
    return isThere;
  }

  private goTo({ x, y }: Point2, { maxClimb, maxDrop }: Ledges): boolean {
    this.summit = -Infinity;
    this.hasLeftGround = false;
    while (!this.isAt(x, y)) {
      const [dx, dy] = [x - this.x, y - this.y];
      const share = this.nextShare(dx, dy);
      const before = this.z;
      const slopeBefore = this.slopeUnderfoot();
      if (!this.strideTo(this.x + dx * share, this.y + dy * share)) return false;
      const slope = Math.max(slopeBefore, this.slopeUnderfoot()) + NOISE;
      if (this.z - before > maxClimb + slope || before - this.z > maxDrop + slope) return false;
    }
    return true;
  }

  /**
   * How much of the way the next stride takes. A slow mover comes by every point, so a stride ends
   * where the floor does, and at the last point under a roof, where a slope leaves the least room.
   */
  private nextShare(dx: number, dy: number): number {
    const { around, x, y, z } = this;
    const length = Math.max(Math.abs(dx), Math.abs(dy));
    let share = 1 / Math.ceil(length / STRIDE - NOISE);
    const { items, count } = around.blocks;
    for (let i = 0; i < count; i++) {
      const block = items[i];
      const isRoof = block.z0 > z;
      if (!(isRoof || block === around.floor) || !around.touches(block, x, y)) continue;
      const end = around.shareOver(block, x, y, dx, dy, isRoof ? 2 * NOISE : 0);
      if (end * length > NOISE) share = Math.min(share, end);
    }
    return share;
  }

  private strideTo(x: number, y: number): boolean {
    const [dx, dy] = [x - this.x, y - this.y];
    if (this.isYFirst) this.slide(0, dy);
    // What stops the one axis must not be got round by the other.
    if (!this.isYFirst || this.isAt(this.x, y)) this.slide(dx, y - this.y);
    if (this.wasStopped && this.grounded && this.hop(dx, dy)) this.slide(x - this.x, y - this.y);
    if (!this.isAt(x, y)) return false;
    this.arriveAt(x, y);
    if (this.grounded) return true;
    this.hasLeftGround = true;
    return this.drop();
  }

  private isAt(x: number, y: number): boolean {
    return Math.abs(this.x - x) + Math.abs(this.y - y) < NOISE;
  }

  private hop(dx: number, dy: number): boolean {
    const { around, x, y, z } = this;
    const level = this.ledgeToward(dx, dy);
    if (level === z || level > around.ceilingOver(x, y, z) - around.shape.z1 + NOISE) return false;
    this.z = level;
    this.summit = Math.max(this.summit, level);
    this.leaveGround();
    return true;
  }

  private drop(): boolean {
    const { around, x, y, z } = this;
    const floor = this.overGaps(around.floorUnder(x, y, z, z + this.settings.stepHeight));
    if (floor === -Infinity) return false;
    this.land(floor);
    return true;
  }

  /** How much its level can change in one stride without a ledge. */
  private slopeUnderfoot(): number {
    const { around } = this;
    return around.floor === null ? 0 : around.riseAcross(around.floor);
  }
}
