import { checkNumber, FieldError } from '../../math/checks.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { checkEntity, checkScene } from '../checks.js';
import { Crowd } from '../crowd/crowd.js';
import { Commons } from './commons.js';
import { openDoorsAhead } from './doors.js';
import { Mover } from './mover.js';
import { Platform } from './platform.js';
import type { PlatformOptions } from './platform.js';
import type { MoverOptions } from './settings.js';

/** A long update is cut into steps of about this, so that a slow frame changes nothing. */
const STEPS_PER_SECOND = 60;
/** A frame that is a little late is still one step. */
const LATE_FRAME = 0.25;
const MAX_SECONDS = 3600;

/** Moves a scene's movers and platforms. It reads no clock: `update` is given the time. */
export class Motion {
  private readonly scene: Scene;
  private readonly commons: Commons;
  private readonly crowd: Crowd;
  private readonly movers = new Map<Entity, Mover>();
  private readonly platforms = new Map<Entity, Platform>();

  constructor(scene: Scene) {
    this.scene = checkScene(scene);
    this.commons = new Commons(scene);
    this.crowd = new Crowd(this.commons);
  }

  /** Puts an entity under gravity, and lets it be steered or sent along paths. */
  addMover(entity: Entity, options: MoverOptions = {}): Mover {
    const mover = new Mover(this.checkFree(entity), options, this.commons);
    this.movers.set(entity, mover);
    this.crowd.add(mover);
    this.scene.art.reservers.add(mover);
    return mover;
  }

  /** Makes a walkable entity go round some stops. */
  addPlatform(entity: Entity, options: PlatformOptions): Platform {
    const platform = new Platform(this.checkFree(entity), options);
    this.platforms.set(entity, platform);
    return platform;
  }

  /** Stops moving an entity, and cancels its path. Returns false if it was not being moved. */
  remove(entity: Entity): boolean {
    const mover = this.movers.get(entity);
    if (mover === undefined) return this.platforms.delete(entity);
    this.movers.delete(entity);
    this.scene.art.reservers.delete(mover);
    mover.isRemoved = true;
    mover.stop();
    this.crowd.remove(mover);
    this.commons.release(mover.body.id);
    return true;
  }

  /** Lets some time pass. Entities that have left the scene are forgotten. */
  update(seconds: number): void {
    checkNumber('seconds', seconds, 0, MAX_SECONDS);
    const { commons, crowd, platforms } = this;
    this.scene.index.followArt();
    commons.catchUp();
    const { members } = crowd;
    for (let i = 0; i < members.length; i++) {
      const { mover } = members[i];
      if (mover.entity.slot < 0) this.remove(mover.entity);
      else mover.notice();
    }
    for (const entity of platforms.keys()) if (entity.slot < 0) platforms.delete(entity);
    const steps =
      seconds === 0 ? 0 : Math.max(1, Math.ceil(seconds * STEPS_PER_SECOND - LATE_FRAME));
    for (let step = 0; step < steps; step++) {
      // Platforms go first, so that their riders are never a step behind.
      for (const platform of platforms.values()) platform.step(seconds / steps, commons);
      if (this.scene.index.doors.size > 0) this.openDoors();
      commons.beginStep();
      crowd.step(seconds / steps);
    }
    crowd.animate();
  }

  private openDoors(): void {
    const { members } = this.crowd;
    for (let i = 0; i < members.length; i++) {
      const { mover } = members[i];
      if (mover.settings.opensDoors && !mover.isIdle) openDoorsAhead(mover);
    }
  }

  private checkFree(entity: Entity): Entity {
    const { id, slot } = checkEntity('entity', entity, this.scene);
    if (slot < 0) throw new FieldError('entity', `"${id}" has been removed from the scene`);
    if (this.movers.has(entity) || this.platforms.has(entity)) {
      throw new FieldError('entity', `"${id}" is being moved already`);
    }
    return entity;
  }
}
