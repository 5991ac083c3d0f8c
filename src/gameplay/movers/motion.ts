import { checkNumber, FieldError } from '../../math/checks.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { checkEntity, checkScene } from '../checks.js';
import { Crowd } from '../crowd/crowd.js';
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
  private readonly movers: Mover[] = [];
  private readonly platforms: Platform[] = [];
  private readonly moved = new Set<Entity>();
  private crowd: Crowd | null = null;

  constructor(scene: Scene) {
    this.scene = checkScene(scene);
  }

  /** Puts an entity under gravity, and lets it be steered or sent along paths. */
  addMover(entity: Entity, options: MoverOptions = {}): Mover {
    const mover = new Mover(this.checkFree(entity), options);
    this.movers.push(mover);
    this.scene.art.reservers.add(mover);
    this.moved.add(entity);
    return mover;
  }

  /** Makes a walkable entity go round some stops. */
  addPlatform(entity: Entity, options: PlatformOptions): Platform {
    const platform = new Platform(this.checkFree(entity), options);
    this.platforms.push(platform);
    this.moved.add(entity);
    return platform;
  }

  /** Stops moving an entity, and cancels its path. Returns false if it was not being moved. */
  remove(entity: Entity): boolean {
    if (!this.moved.delete(entity)) return false;
    const index = this.movers.findIndex((mover) => mover.entity === entity);
    if (index >= 0) {
      const [mover] = this.movers.splice(index, 1);
      mover.isRemoved = true;
      this.scene.art.reservers.delete(mover);
      mover.stop();
      this.crowd?.forget(entity);
    } else {
      this.platforms.splice(
        this.platforms.findIndex((platform) => platform.entity === entity),
        1,
      );
    }
    return true;
  }

  /** Lets some time pass. Entities that have left the scene are forgotten. */
  update(seconds: number): void {
    checkNumber('seconds', seconds, 0, MAX_SECONDS);
    const { movers, platforms } = this;
    this.forgetRemoved(movers);
    this.forgetRemoved(platforms);
    const steps =
      seconds === 0 ? 0 : Math.max(1, Math.ceil(seconds * STEPS_PER_SECOND - LATE_FRAME));
    for (let step = 0; step < steps; step++) {
      // Platforms go first, so that their riders are never a step behind.
      for (let i = 0; i < platforms.length; i++) platforms[i].step(seconds / steps, movers);
      this.stepMovers(seconds / steps);
    }
    for (let i = 0; i < movers.length; i++) movers[i].animate();
  }

  private stepMovers(seconds: number): void {
    const { movers } = this;
    let anyAvoids = false;
    for (let i = 0; i < movers.length; i++) {
      const mover = movers[i];
      anyAvoids ||= mover.settings.avoid;
      if (mover.settings.avoid) continue;
      mover.body.around.meets = null;
      mover.begin();
      mover.finish(seconds, mover.walk(seconds));
    }
    if (anyAvoids) (this.crowd ??= new Crowd(this.scene)).step(movers, seconds);
  }

  private forgetRemoved(list: readonly { entity: Entity }[]): void {
    for (let i = list.length - 1; i >= 0; i--) {
      if (list[i].entity.slot < 0) this.remove(list[i].entity);
    }
  }

  private checkFree(entity: Entity): Entity {
    const { id, slot } = checkEntity('entity', entity, this.scene);
    if (slot < 0) throw new FieldError('entity', `"${id}" has been removed from the scene`);
    if (this.moved.has(entity)) throw new FieldError('entity', `"${id}" is being moved already`);
    return entity;
  }
}
