import { LIMITS } from '../../math/checks.js';
import { emptyBox } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { NOISE } from '../world/block.js';
import type { MoverSettings } from './settings.js';
import { dropsTooFar, freeShare, hasRoom, passesUnder, reachToward } from './stride.js';
import { STRIDE, Surroundings } from './surroundings.js';

/** Levels by which a hop clears a ledge. */
const CLEARANCE = 0.25;
/** How far ahead it feels for the ledge, in cells. */
const PROBE = 1e-4;

const box = emptyBox();

/** A box that slides along what it meets, and falls. It works between `read` and `write`. */
export class Body {
  x = 0;
  y = 0;
  z = 0;
  /** Levels a second. */
  rising = 0;
  grounded = false;
  /** The entity that it stands on. */
  carrier: Entity | null = null;
  /** While it follows a path: the level of the next cell, which it keeps over any gap. */
  pathLevel: number | null = null;
  /** Whether anything was in the way of the last `slide`. */
  wasStopped = false;
  /** Whether the last `read` found it somewhere else: it was teleported or carried. */
  wasTaken = false;
  readonly around: Surroundings;
  /** It keeps to ground from which it can walk back. */
  isCareful = false;
  /** It is in the air by a jump, and not by walking off something. */
  private hasLeapt = false;
  private leapLimit: number = LIMITS.height;
  private carrierX = 0;
  private carrierY = 0;
  private carrierZ = 0;

  constructor(
    private readonly entity: Entity,
    public settings: MoverSettings,
  ) {
    this.around = new Surroundings(entity);
  }

  /** The highest floor that it gets onto without jumping. */
  get reach(): number {
    return this.grounded ? this.z + this.settings.stepHeight : this.z;
  }

  /** Where a fall ends: the lowest level at which the scene can hold it, and all that it carries. */
  get abyss(): number {
    const { entity } = this;
    if (entity.children.length === 0) return -LIMITS.height;
    // A child's level is a sum of many moves, and so a hair off.
    return Math.ceil(entity.feetZ - lowestUnder(entity) + 0.5) - LIMITS.height;
  }

  /** Takes up the entity's position, and goes wherever its carrier has gone. */
  read(): void {
    const { entity, carrier, around } = this;
    around.measure();
    const wasMoved = entity.feetX !== this.x || entity.feetY !== this.y || entity.feetZ !== this.z;
    const { x, y } = this;
    if (wasMoved) this.resume();
    else if (carrier !== null && carrier.slot >= 0) this.ride(carrier);
    this.wasTaken = this.x !== x || this.y !== y;
    around.lookAround(this.x, this.y);
    if (this.grounded) this.settle(this.reach);
  }

  /** Starts afresh from where the entity is. */
  resume(): void {
    const { entity, around } = this;
    this.x = entity.feetX;
    this.y = entity.feetY;
    this.z = entity.feetZ;
    this.leapLimit = LIMITS.height;
    around.measure();
    around.lookAround(this.x, this.y);
    this.carrier = null;
    const floor = around.floorUnder(this.x, this.y, this.z, this.z + this.settings.stepHeight);
    this.grounded = this.rising <= 0 && floor >= this.z - NOISE;
    if (this.grounded) this.land(floor);
  }

  write(): void {
    const { carrier } = this;
    this.entity.moveTo(this.x, this.y, this.z);
    if (carrier === null) return;
    this.carrierX = carrier.feetX;
    this.carrierY = carrier.feetY;
    this.carrierZ = carrier.feetZ;
  }

  leap(height: number): void {
    this.rising = Math.sqrt(2 * this.settings.gravity * height);
    this.hasLeapt = true;
    this.grounded = false;
    this.carrier = null;
  }

  /** Moves as far as it can, one axis at a time, so that a wall stops only the part into it. */
  slide(dx: number, dy: number): void {
    const strides = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)) / STRIDE);
    this.wasStopped = false;
    for (let i = 0; i < strides; i++) {
      this.around.lookAround(this.x, this.y);
      if (dx !== 0) this.stride(dx / strides, 0);
      if (dy !== 0) this.stride(0, dy / strides);
    }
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

  /** Stands where another body of the same entity does. */
  standAs(other: Body): void {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    this.grounded = true;
    this.settings = other.settings;
    this.around.measure();
    if (this.around.ignored !== other.around.ignored) this.around.ignore(other.around.ignored);
  }

  /** Takes out the rounding of many small moves, at a point that it has reached. */
  arriveAt(x: number, y: number): void {
    this.x = x;
    this.y = y;
    if (this.grounded) this.settle(this.reach);
  }

  /** Lets gravity act. The arc is exact, so the height of a jump does not depend on `seconds`. */
  fall(seconds: number): void {
    if (this.grounded) return;
    const { around, x, y, z } = this;
    const { gravity, stepHeight } = this.settings;
    const floor = this.overGaps(around.floorUnder(x, y, z, z + stepHeight));
    const highest = Math.min(around.ceilingOver(x, y, z) - around.shape.z1, this.leapLimit);
    this.z += (this.rising - (gravity * seconds) / 2) * seconds;
    this.rising -= gravity * seconds;
    if (this.z > highest) {
      this.z = highest;
      this.rising = Math.min(this.rising, 0);
    }
    if (this.z <= floor) {
      if (this.rising <= 0) this.land(floor);
      else this.z = floor;
    } else if (this.z < this.abyss) {
      this.z = Math.min(z, this.abyss);
      this.rising = 0;
    }
  }

  /** Jumps just high enough for the ledge that it is against, in the direction (dx, dy). */
  hop(dx: number, dy: number, highest: number): void {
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
    if (level === this.z || level > highest) return;
    this.leap(level - this.z + CLEARANCE);
    // Or it would rise past a low opening.
    this.leapLimit = Math.min(around.ceilingOver(x, y, level) - around.shape.z1, LIMITS.height);
  }

  /** Whether a platform that moved by so much would crush it, or run into it. */
  isInTheWayOf(platform: Entity, dx: number, dy: number, dz: number): boolean {
    const { entity, around } = this;
    const { feetX: x, feetY: y, feetZ: z } = entity;
    const { shape } = around;
    if (this.carrier === platform) {
      return dz > 0 && z + dz + shape.z1 > around.ceilingOver(x, y, z) + NOISE;
    }
    for (let part = 0; part < platform.partCount; part++) {
      platform.getPartBox(part, box);
      if (this.isInBox(x - dx, y - dy, z - dz) && !this.isInBox(x, y, z)) return true;
    }
    return false;
  }

  private isInBox(x: number, y: number, z: number): boolean {
    const { shape } = this.around;
    if (box.x0 >= x + shape.x1 - NOISE || box.x1 <= x + shape.x0 + NOISE) return false;
    if (box.y0 >= y + shape.y1 - NOISE || box.y1 <= y + shape.y0 + NOISE) return false;
    return box.z0 < z + shape.z1 - NOISE && box.z1 > z + this.settings.stepHeight + NOISE;
  }

  private ride(carrier: Entity): void {
    const dz = carrier.feetZ - this.carrierZ;
    const { x, y, z } = this;
    this.around.lookAround(x, y);
    // It is left behind on a ledge that it also stands on.
    const ledge = dz < 0 ? this.around.floorUnder(x, y, z, z) : -Infinity;
    this.z = Math.max(z + dz, ledge);
    const dx = carrier.feetX - this.carrierX;
    const dy = carrier.feetY - this.carrierY;
    if (dx === 0 && dy === 0) return;
    // The carrier is ahead of it for now, so it is held at its level until it has caught up.
    const { pathLevel } = this;
    this.pathLevel = this.z;
    this.grounded = false;
    this.slide(dx, dy);
    this.grounded = true;
    this.pathLevel = pathLevel;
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
  private settle(reach: number): void {
    const { around } = this;
    const floor = this.overGaps(around.floorUnder(this.x, this.y, this.z, reach));
    const slope = around.floor === null ? 0 : around.riseAcross(around.floor);
    if (floor >= this.z - this.settings.stepHeight - slope - NOISE) this.land(floor);
    else {
      this.grounded = false;
      this.carrier = null;
    }
  }

  private overGaps(floor: number): number {
    const { pathLevel, around } = this;
    if (pathLevel === null || around.floor?.walkable) return floor;
    return Math.max(floor, Math.min(pathLevel, this.z));
  }

  /** Stands on what `floorUnder` last found. */
  private land(floor: number): void {
    const { around } = this;
    this.z = floor;
    this.rising = 0;
    this.hasLeapt = false;
    this.leapLimit = LIMITS.height;
    this.grounded = true;
    this.carrier = around.floor === null ? null : around.floor.entity;
  }
}

function lowestUnder({ feetZ, children }: Entity): number {
  let lowest = feetZ;
  for (let i = 0; i < children.length; i++) lowest = Math.min(lowest, lowestUnder(children[i]));
  return lowest;
}
