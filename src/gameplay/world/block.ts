import type { Box, Footprint, RampDirection } from '../../math/shapes.js';
import { SlopedTop } from '../../math/sloped-top.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { TileLayer } from '../../scene/cells/tile-layer.js';

/** Lengths closer than this are equal, so that things which touch do not overlap. */
export const NOISE = 1e-7;

/** Something that takes up room: a terrain column, a tile's box, or one box of an entity. */
export class Block implements Box {
  x0 = 0;
  y0 = 0;
  z0 = 0;
  x1 = 0;
  y1 = 0;
  z1 = 0;
  /** Its top, unless that is level at `z1`. */
  slope: SlopedTop | null = null;
  /** Its slope is a ramp or stairs, which lead to a landing, and not the lie of the land. */
  isRamp = false;
  /** Its top is a floor. */
  walkable = false;
  /** Its top is ground that nobody may enter, such as water. */
  closed = false;
  cost = 1;
  /** How far above its top it still stops rays: the wall that a tile drawn flat stands for. */
  wall = 0;
  entity: Entity | null = null;
  layer: TileLayer | null = null;
  private ownSlope: SlopedTop | null = null;

  /** Walkable or closed: part of the lie of the land, and not an obstacle on it. */
  get isGround(): boolean {
    return this.walkable || this.closed;
  }

  /** The most levels that its top rises in one cell along x. */
  get steepnessX(): number {
    const { slope } = this;
    return slope === null ? 0 : Math.max(Math.abs(slope.slopeX(0)), Math.abs(slope.slopeX(1)));
  }

  get steepnessY(): number {
    const { slope } = this;
    return slope === null ? 0 : Math.max(Math.abs(slope.slopeY(0)), Math.abs(slope.slopeY(1)));
  }

  get steepness(): number {
    return this.steepnessX + this.steepnessY;
  }

  /** Whether a move may go uphill on it. */
  risesToward(dx: number, dy: number): boolean {
    const { slope } = this;
    if (slope === null) return false;
    const first = slope.slopeX(0) * dx + slope.slopeY(0) * dy;
    return first > 0 || slope.slopeX(1) * dx + slope.slopeY(1) * dy > 0;
  }

  /** Gives it a slope, for the caller to shape. */
  tilt(): SlopedTop {
    return (this.slope = this.ownSlope ??= new SlopedTop());
  }

  /** Slopes its top, if it has the size for that. */
  makeRamp(direction: RampDirection | null): void {
    if (direction === null || this.x1 <= this.x0 || this.y1 <= this.y0 || this.z1 <= this.z0)
      return;
    this.tilt().setRamp(this, direction);
    this.isRamp = true;
  }

  /** The height of its top, at the point of its footprint nearest to (x, y). */
  topAt(x: number, y: number): number {
    return this.slope === null ? this.z1 : this.slope.heightAt(x, y);
  }

  covers(x: number, y: number): boolean {
    return x >= this.x0 && x < this.x1 && y >= this.y0 && y < this.y1;
  }

  overlaps(x0: number, y0: number, x1: number, y1: number): boolean {
    return (
      this.x0 < x1 - NOISE && x0 < this.x1 - NOISE && this.y0 < y1 - NOISE && y0 < this.y1 - NOISE
    );
  }

  overlapsFootprint({ x0, y0, x1, y1 }: Footprint): boolean {
    return this.overlaps(x0, y0, x1, y1);
  }

  /** Whether all of a footprint lies within its own. */
  spans({ x0, y0, x1, y1 }: Footprint): boolean {
    return (
      this.x0 <= x0 + NOISE &&
      this.y0 <= y0 + NOISE &&
      this.x1 >= x1 - NOISE &&
      this.y1 >= y1 - NOISE
    );
  }

  copy(other: Block): void {
    this.x0 = other.x0;
    this.y0 = other.y0;
    this.z0 = other.z0;
    this.x1 = other.x1;
    this.y1 = other.y1;
    this.z1 = other.z1;
    this.slope = other.slope && this.tilt().copy(other.slope);
    this.isRamp = other.isRamp;
    this.walkable = other.walkable;
    this.closed = other.closed;
    this.cost = other.cost;
    this.wall = other.wall;
    this.entity = other.entity;
    this.layer = other.layer;
  }
}

/** Whether an entity takes up room, so that paths, rays and movers meet it. */
export function takesRoom(entity: Entity): boolean {
  const { solid, walkable, ramp } = entity.shape;
  return solid || walkable || ramp !== null;
}

/** Whether it is a shut door that a walker could open. */
export function yieldsToWalkers(entity: Entity): boolean {
  const { structure, open, locked } = entity.settings;
  return structure === 'door' && !open && !locked;
}

/** Whether `entity` is `ancestor`, or moves with it. */
export function belongsTo(entity: Entity | null, ancestor: Entity): boolean {
  while (entity !== null && entity !== ancestor) entity = entity.parent;
  return entity !== null;
}
