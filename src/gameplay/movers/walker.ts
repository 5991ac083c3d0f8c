import { LIMITS } from '../../math/checks.js';
import type { Point3 } from '../../math/shapes.js';
import { NOISE } from '../world/block.js';
import type { MoverSettings } from './settings.js';
import { dropsTooFar, freeShare, hasRoom, passesUnder, reachToward } from './stride.js';
import { STRIDE } from './surroundings.js';
import type { Surroundings } from './surroundings.js';
import { LEVEL_SLACK } from './walk.js';

/** How far ahead it feels for a ledge, in cells. */
const PROBE = 1e-4;

/**
 * A box that slides along what it meets, and keeps its feet on the floor. It is the rule for where
 * a body fits: a mover is one, and so is the scout that tries a way for a path.
 */
export class Walker {
  x = 0;
  y = 0;
  z = 0;
  grounded = false;
  /** While it follows a path: the level of the next cell, which it keeps over any gap. */
  pathLevel: number | null = null;
  /** Whether anything was in the way of the last `slide`. */
  wasStopped = false;
  /** It keeps to ground from which it can walk back. */
  isCareful = false;
  /** It is in the air by a jump, and not by walking off something. */
  protected hasLeapt = false;

  constructor(
    readonly around: Surroundings,
    public settings: MoverSettings,
  ) {}

  /** The highest floor that it gets onto without jumping. */
  get reach(): number {
    return this.grounded ? this.z + this.settings.stepHeight : this.z;
  }

  /** Whether it is at the level of a path's point, which may be `ANY_LEVEL`. */
  isLevelWith({ z }: Point3, level = this.z): boolean {
    if (this.around.isLarge || Number.isNaN(z)) return true;
    // Its box may rest on whatever it can step up.
    const over = Math.max(LEVEL_SLACK, this.settings.stepHeight);
    return level >= z - LEVEL_SLACK - NOISE && level <= z + over + NOISE;
  }

  /** Moves as far as it can, one axis at a time, so that a wall stops only the part into it. */
  slide(dx: number, dy: number): void {
    const strides = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)) / STRIDE);
    this.wasStopped = false;
    for (let i = 0; i < strides; i++) this.strideBy(dx / strides, dy / strides);
  }

  /** As `slide`, but never over a gap, nor off a ledge that it could not step up again. */
  sidestep(dx: number, dy: number): void {
    const { pathLevel } = this;
    this.pathLevel = null;
    this.isCareful = true;
    this.slide(dx, dy);
    this.isCareful = false;
    this.pathLevel = pathLevel;
  }

  /** Takes out the rounding of many small moves, at a point that it has reached. */
  arriveAt(x: number, y: number): void {
    this.x = x;
    this.y = y;
    if (this.grounded) this.settle(this.reach);
  }

  /** Comes up out of ground that has risen over its feet, or that it was put into. */
  protected surface(): void {
    const { around, x, y, z } = this;
    const { items, count } = around.blocks;
    // Under the map there is nothing to land on, and only one that may fall into holes belongs.
    const isLost =
      !this.settings.fallsIntoHoles &&
      !this.grounded &&
      around.floorUnder(x, y, z, z) < -LIMITS.height;
    for (let i = 0; i < count; i++) {
      const block = items[i];
      if (!block.isGround || !block.covers(x, y) || block.topAt(x, y) <= this.z + NOISE) continue;
      const isUnderMap = isLost && this.z === z && block.entity === null;
      if (block.z0 > this.z + NOISE && !isUnderMap) continue;
      this.z = block.topAt(x, y);
      // That may be inside the next floor.
      i = -1;
    }
  }

  /** The top of the ledge that it is against in the direction (dx, dy), or else its own level. */
  protected ledgeToward(dx: number, dy: number): number {
    const { around } = this;
    const { items, count } = around.blocks;
    const x = this.x + Math.sign(dx) * PROBE;
    const y = this.y + Math.sign(dy) * PROBE;
    let level = this.z;
    for (let i = 0; i < count; i++) {
      const block = items[i];
      if (!block.walkable || !around.touches(block, x, y)) continue;
      if (passesUnder(this, block, level) || block.topAt(x, y) <= level + NOISE) continue;
      const isUnderfoot = block.slope !== null && block.covers(this.x, this.y) && level === this.z;
      if (isUnderfoot && block.topAt(this.x, this.y) <= level + NOISE) continue;
      if (around.leadsTo(block, x, y, this.reach)) continue;
      level = block.topAt(x, y);
      i = -1;
    }
    return level;
  }

  /** How high its feet can go over a ledge at `level`, in the direction (dx, dy). */
  protected headroomToward(dx: number, dy: number, level: number): number {
    const { around } = this;
    const x = this.x + Math.sign(dx) * PROBE;
    const y = this.y + Math.sign(dy) * PROBE;
    return around.ceilingOver(x, y, level) - around.shape.z1;
  }

  protected strideBy(dx: number, dy: number): void {
    this.around.lookAround(this.x, this.y);
    this.strideAmongBlocks(dx, dy);
  }

  protected strideAmongBlocks(dx: number, dy: number): void {
    if (dx !== 0) this.stride(dx, 0);
    if (dy !== 0) this.stride(0, dy);
  }

  private stride(dx: number, dy: number): void {
    const { around, z } = this;
    const reach = reachToward(this, dx, dy);
    const share = freeShare(this, dx, dy, reach);
    if (share < 1) this.wasStopped = true;
    if (share === 0) return;
    const x = this.x + dx * share;
    const y = this.y + dy * share;
    if (Math.max(Math.abs(x), Math.abs(y)) > LIMITS.coordinate) return;
    if (!this.hasLeapt && this.pathLevel === null && dropsTooFar(this, x, y, reach)) return;
    const floor = around.floorUnder(x, y, z, reach);
    if (floor > z + NOISE && !hasRoom(this, x, y, floor)) return;
    this.x = x;
    this.y = y;
    if (this.grounded) this.settle(reach);
    else this.z = Math.max(z, floor);
  }

  /** Keeps its feet on the floor, unless that has dropped away. */
  protected settle(reach: number): void {
    const { around } = this;
    const floor = this.overGaps(around.floorUnder(this.x, this.y, this.z, reach));
    const slope = around.floor === null ? 0 : around.riseAcross(around.floor);
    if (floor >= this.z - this.settings.stepHeight - slope - NOISE) this.land(floor);
    else this.leaveGround();
  }

  protected overGaps(floor: number): number {
    const { pathLevel, around } = this;
    if (pathLevel === null || around.floor?.walkable) return floor;
    return Math.max(floor, Math.min(pathLevel, this.z));
  }

  /** Stands on what `floorUnder` last found. */
  protected land(floor: number): void {
    this.z = floor;
    this.hasLeapt = false;
    this.grounded = true;
  }

  protected leaveGround(): void {
    this.grounded = false;
  }
}
