import { LIMITS } from '../../math/checks.js';
import { emptyBox } from '../../math/shapes.js';
import type { Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { NOISE } from '../world/block.js';
import { BOX, X0, X1, Y0, Y1, Z0, Z1 } from '../../scene/entities/box-grid.js';
import { isFloor } from './commons.js';
import type { Commons } from './commons.js';
import { Glider } from './glider.js';
import { Neighbours } from './neighbours.js';
import { Lookahead } from './lookahead.js';
import type { MoverSettings } from './settings.js';
import { Vicinity } from './vicinity.js';

/** Levels by which a hop clears a ledge. */
const CLEARANCE = 0.25;

const box = emptyBox();

/** An entity's walker, which also jumps, falls and rides. It works between `read` and `write`. */
export class Body extends Glider {
  /** Levels a second. */
  rising = 0;
  /** The entity that it stands on. */
  carrier: Entity | null = null;
  /** It has been teleported or carried since its last step. */
  wasTaken = false;
  /** It is on its way up to a ledge. */
  isHopping = false;
  readonly lookahead: Lookahead;
  readonly neighbours: Neighbours;
  /** The number of its box in the commons. */
  readonly id: number;
  private leapLimit: number = LIMITS.height;
  private carrierX = 0;
  private carrierY = 0;
  private carrierZ = 0;
  /** Nothing around it has changed since its last step. */
  private isCalm = false;
  /** Its entity and its carrier, as it last saw them. */
  private revision = -1;
  private carrierRevision = 0;
  private parent: Entity | null = null;
  private isSolid: boolean | null = false;
  private isFloor = false;

  constructor(
    readonly entity: Entity,
    settings: MoverSettings,
    readonly commons: Commons,
  ) {
    super(new Vicinity(commons, entity), settings);
    this.around.shape = commons.shapeOf(entity);
    this.id = commons.enrol(this);
    this.lookahead = new Lookahead(this, entity);
    this.neighbours = this.around.neighbours = new Neighbours(commons, this, this.around, this.id);
    this.isFloor = isFloor(entity);
    this.resume();
    this.write();
  }

  /** Whether a step would leave it as it is, unless it walked. */
  get isAtRest(): boolean {
    const { carrier } = this;
    if (!this.isCalm || !this.grounded || this.revision !== this.entity.revision) return false;
    return carrier === null || (carrier.slot >= 0 && carrier.revision === this.carrierRevision);
  }

  /** Where a fall ends: the lowest level at which the scene can hold it, and all that it carries. */
  get abyss(): number {
    const { entity } = this;
    if (entity.children.length === 0) return -LIMITS.height;
    // A child's level is a sum of many moves, and so a hair off.
    return Math.ceil(entity.feetZ - lowestUnder(entity) + 0.5) - LIMITS.height;
  }

  disturb(): void {
    this.isCalm = this.isInTheOpen = false;
    this.around.forget();
  }

  configure(settings: MoverSettings): void {
    const avoided = this.settings.avoid;
    this.settings = settings;
    this.isCalm = false;
    if (settings.avoid !== avoided) this.arriveAfresh();
  }

  /** Takes up what others have done to its entity. Returns whether they have done anything. */
  notice(): boolean {
    const { entity, around, commons } = this;
    if (this.revision === entity.revision) return false;
    const { parent } = entity;
    const shape = commons.shapeOf(entity, around.shape);
    this.revision = entity.revision;
    if (this.isFloor !== isFloor(entity)) {
      // The log's entries for this cannot be told from those of a mover.
      commons.disturbUnder(around.widen(this.x, this.y, 0, box));
      commons.disturbUnder(entity.getBox(box));
    }
    const isRecast = this.isFloor !== isFloor(entity) || this.parent !== parent;
    const isReshaped = shape !== around.shape;
    around.shape = shape;
    const wasMoved = entity.feetX !== this.x || entity.feetY !== this.y || entity.feetZ !== this.z;
    this.isFloor = isFloor(entity);
    if (wasMoved) this.resume();
    else if (isRecast || isReshaped || this.isSolid !== entity.shape.solid) this.arriveAfresh();
    return true;
  }

  /** Goes wherever its entity or its carrier has gone, and finds its footing. */
  read(): void {
    if (this.isAtRest) return;
    this.notice();
    const { carrier } = this;
    if (carrier !== null && carrier.slot >= 0) this.ride(carrier);
    this.isCalm = true;
    if (this.hasOpenWay(0, 0)) return;
    this.lookAbout();
    this.surface();
    if (this.grounded) this.settle(this.reach);
    this.place();
  }

  /** Starts afresh from where the entity is. */
  private resume(): void {
    const { entity, around } = this;
    this.wasTaken ||= this.x !== entity.feetX || this.y !== entity.feetY;
    this.x = entity.feetX;
    this.y = entity.feetY;
    this.z = entity.feetZ;
    this.leapLimit = LIMITS.height;
    this.arriveAfresh();
    this.carrier = null;
    this.grounded = this.rising <= 0;
    if (this.hasOpenWay(0, 0)) return;
    this.grounded = false;
    around.lookAround(this.x, this.y);
    this.surface();
    const floor = around.floorUnder(this.x, this.y, this.z, this.z + this.settings.stepHeight);
    this.grounded = this.rising <= 0 && floor >= this.z - NOISE;
    if (this.grounded) this.land(floor);
    this.place();
  }

  /** It has not walked here, so it may be inside somebody. */
  private arriveAfresh(): void {
    const { entity } = this;
    this.parent = entity.parent;
    this.isSolid = entity.shape.solid;
    this.disturb();
    this.setLoose(this.settings.avoid && !this.isFloor);
    this.commons.hasNewcomers ||= this.settings.avoid;
  }

  setLoose(isLoose: boolean): void {
    this.neighbours.isLoose = isLoose;
    this.place();
    this.commons.alert();
  }

  write(): void {
    const { entity } = this;
    entity.moveTo(this.x, this.y, this.z);
    // Among blocks it must find its footing again. A path may have held it over a gap.
    const hasWalked = this.revision !== entity.revision || this.pathLevel !== null;
    if (hasWalked && !this.isInTheOpen) this.isCalm = false;
    this.revision = entity.revision;
    this.wasTaken = false;
    this.place();
    this.commons.catchUp(this.isFloor ? null : entity);
    this.noteCarrier();
  }

  private noteCarrier(): void {
    const { carrier } = this;
    if (carrier === null) return;
    this.carrierX = carrier.feetX;
    this.carrierY = carrier.feetY;
    this.carrierZ = carrier.feetZ;
    this.carrierRevision = carrier.revision;
  }

  /** Shows the other movers where it is. */
  private place(): void {
    const { commons, x, y, z } = this;
    const { shape } = this.around;
    const { boxes } = commons.grid;
    const at = this.id * BOX;
    const dx = x + shape.x0 - boxes[at + X0];
    const dy = y + shape.y0 - boxes[at + Y0];
    const moved = Math.max(Math.abs(dx), Math.abs(dy));
    commons.travel = Math.max(commons.travel, commons.travelBefore + moved);
    boxes[at + X0] = x + shape.x0;
    boxes[at + Y0] = y + shape.y0;
    boxes[at + X1] = x + shape.x1;
    boxes[at + Y1] = y + shape.y1;
    boxes[at + Z0] = z;
    boxes[at + Z1] = z + shape.z1;
    commons.grid.file(this.id, this.isFloor || this.neighbours.isLoose);
  }

  leap(height: number): void {
    this.rising = Math.sqrt(2 * this.settings.gravity * height);
    this.hasLeapt = true;
    this.leaveGround();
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

  /** Lets gravity act, in the air. The arc is exact, so the height of a jump does not depend on `seconds`. */
  fall(seconds: number): void {
    const { around, x, y, z } = this;
    const { gravity, stepHeight } = this.settings;
    this.lookAbout();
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
    this.lookAbout();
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
    this.lookAbout();
    // It is left behind on a ledge that it also stands on.
    const ledge = dz < 0 ? this.around.floorUnder(x, y, z, z) : -Infinity;
    this.z = Math.max(z + dz, ledge);
    const dx = carrier.feetX - this.carrierX;
    const dy = carrier.feetY - this.carrierY;
    this.noteCarrier();
    if (dx === 0 && dy === 0) return;
    // The carrier is ahead of it for now, so it is held at its level until it has caught up.
    const { pathLevel } = this;
    this.pathLevel = this.z;
    this.grounded = false;
    this.slide(dx, dy);
    this.grounded = true;
    this.pathLevel = pathLevel;
    this.wasTaken ||= this.x !== x || this.y !== y;
    this.place();
    // It has yet to walk in this step.
    this.commons.travelBefore = this.commons.travel;
  }

  protected override land(floor: number): void {
    super.land(floor);
    this.rising = 0;
    this.leapLimit = LIMITS.height;
    this.carrier = this.around.floor?.entity ?? null;
    this.noteCarrier();
  }

  protected override leaveGround(): void {
    super.leaveGround();
    this.isInTheOpen = false;
    this.carrier = null;
  }
}

function lowestUnder({ feetZ, children }: Entity): number {
  let lowest = feetZ;
  for (let i = 0; i < children.length; i++) lowest = Math.min(lowest, lowestUnder(children[i]));
  return lowest;
}
