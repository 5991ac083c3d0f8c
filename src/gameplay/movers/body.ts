import { LIMITS } from '../../math/checks.js';
import { emptyBox } from '../../math/shapes.js';
import type { Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { sceneOf } from '../../scene/scene.js';
import { NOISE } from '../world/block.js';
import { Lookahead } from './lookahead.js';
import type { MoverSettings } from './settings.js';
import { Surroundings } from './surroundings.js';
import { Walker } from './walker.js';

/** Levels by which a hop clears a ledge. */
const CLEARANCE = 0.25;

const box = emptyBox();

/** An entity's walker, which also jumps, falls and rides. It works between `read` and `write`. */
export class Body extends Walker {
  /** Levels a second. */
  rising = 0;
  /** The entity that it stands on. */
  carrier: Entity | null = null;
  /** Whether the last `read` found it somewhere else: it was teleported or carried. */
  wasTaken = false;
  /** It is on its way up to a ledge. */
  isHopping = false;
  readonly lookahead: Lookahead;
  private leapLimit: number = LIMITS.height;
  private carrierX = 0;
  private carrierY = 0;
  private carrierZ = 0;

  constructor(
    private readonly entity: Entity,
    settings: MoverSettings,
  ) {
    super(new Surroundings(sceneOf(entity), entity), settings);
    this.lookahead = new Lookahead(this, entity);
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
    around.measure(entity);
    const wasMoved = entity.feetX !== this.x || entity.feetY !== this.y || entity.feetZ !== this.z;
    const { x, y } = this;
    if (wasMoved) this.resume();
    else if (carrier !== null && carrier.slot >= 0) this.ride(carrier);
    this.wasTaken = this.x !== x || this.y !== y;
    around.lookAround(this.x, this.y);
    this.surface();
    if (this.grounded) this.settle(this.reach);
  }

  /** Starts afresh from where the entity is. */
  resume(): void {
    const { entity, around } = this;
    this.x = entity.feetX;
    this.y = entity.feetY;
    this.z = entity.feetZ;
    this.leapLimit = LIMITS.height;
    around.measure(entity);
    around.lookAround(this.x, this.y);
    this.surface();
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
    this.leaveGround();
  }

  /** Stands where another body of the same entity does. */
  standAs(other: Body): void {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    this.grounded = true;
    this.settings = other.settings;
    this.around.measure(this.entity);
    if (this.around.ignored !== other.around.ignored) this.around.ignore(other.around.ignored);
  }

  /** Whether it would land on something that is over the head of a body at a point. */
  isOverRoofOf(point: Point3): boolean {
    const { around, x, y, z } = this;
    around.floorUnder(x, y, z, z);
    const { floor, shape } = around;
    if (floor === null || !around.touches(floor, point.x, point.y)) return false;
    return floor.z0 >= point.z + shape.z1 - NOISE;
  }

  /** Takes back a move in the air. */
  goBackTo(x: number, y: number, z: number): void {
    this.x = x;
    this.y = y;
    this.z = z;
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
    this.isHopping &&= this.rising > 0;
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
    const level = this.ledgeToward(dx, dy);
    if (level === this.z || level > highest) return;
    this.leap(level - this.z + CLEARANCE);
    this.isHopping = true;
    // Or it would rise past a low opening.
    this.leapLimit = Math.min(this.headroomToward(dx, dy, level), LIMITS.height);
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

  protected override land(floor: number): void {
    super.land(floor);
    this.rising = 0;
    this.leapLimit = LIMITS.height;
    this.carrier = this.around.floor?.entity ?? null;
  }

  protected override leaveGround(): void {
    super.leaveGround();
    this.carrier = null;
  }
}

function lowestUnder({ feetZ, children }: Entity): number {
  let lowest = feetZ;
  for (let i = 0; i < children.length; i++) lowest = Math.min(lowest, lowestUnder(children[i]));
  return lowest;
}
