import { checkBoolean, checkList, checkNumber, FieldError } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import type { PointLike } from '../../math/points.js';
import type { Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { checkGridPoint } from '../checks.js';
import type { Commons } from './commons.js';
import { MAX_SPEED } from './directions.js';

export interface PlatformOptions {
  /** The positions that it visits in turn. After the last comes the first. */
  stops: readonly PointLike[];
  /** Cells or levels a second. Default 2. */
  speed?: number;
  /** Seconds that it waits at each stop. Default 1. */
  wait?: number;
  /** Default false. */
  paused?: boolean;
}

/** A lift or a moving platform: a walkable entity that goes round its stops. */
export class Platform {
  readonly entity: Entity;
  /** While true it stays where it is, and its wait does not run. */
  paused: boolean;
  private readonly stops: Point3[];
  private readonly speed: number;
  private readonly wait: number;
  private next = 0;
  private waiting = 0;
  private restingAt: number | null = null;

  /** @internal */
  constructor(entity: Entity, options: PlatformOptions) {
    checkKeys(options, ['stops', 'speed', 'wait', 'paused']);
    const { stops, speed = 2, wait = 1, paused = false } = options;
    if (!entity.walkable && entity.ramp === null) {
      throw new FieldError('entity', `"${entity.id}" must be walkable to carry anything`);
    }
    this.entity = entity;
    this.speed = checkNumber('speed', speed, 0, MAX_SPEED);
    this.wait = checkNumber('wait', wait, 0);
    this.paused = checkBoolean('paused', paused);
    this.stops = checkList('stops', stops, 1, 100_000).map((stop, i) => {
      const { x, y, z = entity.z } = checkGridPoint(`stops[${i}]`, stop);
      return { x, y, z };
    });
  }

  /** The index of the stop at which it waits, or `null` while it is between two. */
  get stop(): number | null {
    return this.restingAt;
  }

  /** @internal */
  step(seconds: number, commons: Commons): void {
    if (this.paused) return;
    // One round at most, since stops in one place with no wait take no time.
    for (let turn = 0; turn <= this.stops.length; turn++) {
      const waited = Math.min(this.waiting, seconds);
      this.waiting -= waited;
      seconds -= waited;
      if (seconds <= 0) return;
      const { feetX: x, feetY: y, feetZ: z } = this.entity;
      const stop = this.stops[this.next];
      const dx = stop.x - x;
      const dy = stop.y - y;
      const dz = stop.z - z;
      const left = Math.sqrt(dx * dx + dy * dy + dz * dz);
      if (left > this.speed * seconds) {
        const share = (this.speed * seconds) / left;
        this.tryMove(x + dx * share, y + dy * share, z + dz * share, commons);
        return;
      }
      if (!this.tryMove(stop.x, stop.y, stop.z, commons)) return;
      if (left > 0) seconds -= left / this.speed;
      this.restingAt = this.next;
      this.next = (this.next + 1) % this.stops.length;
      this.waiting = this.wait;
    }
  }

  /** It holds still rather than crush a mover. */
  private tryMove(x: number, y: number, z: number, commons: Commons): boolean {
    const { entity } = this;
    const dx = x - entity.feetX;
    const dy = y - entity.feetY;
    const dz = z - entity.feetZ;
    if (commons.isInTheWayOf(entity, dx, dy, dz)) return false;
    entity.moveTo(x, y, z);
    this.restingAt = null;
    return true;
  }
}
