import { checkChoice, checkNumber, FieldError, unexpected } from '../../math/checks.js';
import type { Point2, Point3 } from '../../math/shapes.js';
import type { Entity } from '../../entities/entity.js';
import { applyPatch, exposeSettings } from '../../fields/settings.js';
import { sceneOf } from '../../scene/scene.js';
import { checkEntities, checkKeys } from '../checks.js';
import { NOISE } from '../world/block.js';
import { Body } from './body.js';
import { facingOf, FACINGS, gridVelocity } from './directions.js';
import type { Facing } from './directions.js';
import { Route } from './route.js';
import type { Arrival } from './route.js';
import { checkLevels, MOVER_CHECKS, MOVER_DEFAULTS } from './settings.js';
import type { MoverOptions, MoverSettings } from './settings.js';
import { Sprite } from './sprite.js';
import { NOBODY } from './surroundings.js';

export interface FollowOptions {
  /** Entities that it walks through: those that the path's query ignored. */
  ignore?: readonly Entity[];
}

// The properties come from `exposeSettings`.
export interface Mover extends MoverSettings {}

/** Walks, jumps and falls with an entity. Each setting is a property that can be set. */
export class Mover {
  readonly entity: Entity;
  /** @internal */
  settings: MoverSettings = MOVER_DEFAULTS;
  /** @internal */
  readonly body: Body;
  /** @internal */
  isRemoved = false;
  private readonly sprite: Sprite;
  private readonly direction: Point2 = { x: 0, y: 0 };
  private readonly velocity: Point2 = { x: 0, y: 0 };
  private route: Route | null = null;
  private ownFacing: Facing = 'se';
  private isWalking = false;

  /** @internal */
  constructor(entity: Entity, options: MoverOptions) {
    this.entity = entity;
    this.body = new Body(entity, this.settings);
    this.sprite = new Sprite(entity);
    this.set(options);
    this.body.resume();
    this.body.write();
    this.animate();
  }

  get facing(): Facing {
    return this.ownFacing;
  }
  set facing(facing: Facing) {
    const choices = FACINGS.filter((_, i) => this.settings.facings === 8 || i % 2 === 0);
    this.ownFacing = checkChoice('facing', facing, choices);
    this.animate();
  }

  /** False while it jumps or falls. */
  get grounded(): boolean {
    return this.body.grounded;
  }

  /** The entity that it stands on, and is carried by. */
  get standingOn(): Entity | null {
    return this.body.carrier;
  }

  /** Whether it is on its way along a path. */
  get following(): boolean {
    return this.route !== null;
  }

  /** Changes several settings at once. `undefined` restores a default. */
  set(options: MoverOptions): this {
    this.settings = applyPatch(this.settings, options, MOVER_CHECKS, MOVER_DEFAULTS);
    this.body.settings = this.settings;
    if (this.settings.facings === 4) this.ownFacing = FACINGS[FACINGS.indexOf(this.ownFacing) & 6];
    return this;
  }

  /**
   * Walks in a direction on the screen until told otherwise: x to the right and y down, each from
   * −1 to 1. Any direction but (0, 0) cancels a path.
   */
  steer(x: number, y: number): void {
    checkNumber('x', x);
    checkNumber('y', y);
    this.direction.x = x;
    this.direction.y = y;
    if (x !== 0 || y !== 0) this.end('cancelled');
  }

  /** Walks along a path, hopping up its ledges. It cancels the path before. */
  follow(path: { cells: readonly Point3[] }, options: FollowOptions = {}): Promise<Arrival> {
    if (typeof path !== 'object' || path === null) throw unexpected('path', 'a path', path);
    if (this.isRemoved) throw new FieldError('mover', `that of "${this.entity.id}" was removed`);
    checkKeys(options, ['ignore']);
    const ignored = checkEntities('ignore', options.ignore ?? [], sceneOf(this.entity));
    let finish: (arrival: Arrival) => void;
    const arrival = new Promise<Arrival>((resolve) => (finish = resolve));
    const route = new Route(this.entity, path.cells, finish!);
    this.stop();
    this.route = route;
    this.body.around.ignore(ignored);
    return arrival;
  }

  /** Stands still where it is, cancelling its path. */
  stop(): void {
    this.direction.x = this.direction.y = 0;
    this.end('cancelled');
  }

  /** Jumps, if it is on the ground. Returns whether it did. */
  jump(height: number = this.settings.jumpHeight): boolean {
    checkLevels('height', height);
    if (!this.body.grounded) return false;
    this.body.leap(height);
    return true;
  }

  /** @internal */
  step(seconds: number): void {
    const { body, route, velocity, settings } = this;
    body.read();
    const { x, y } = body;
    let arrival: Arrival | null = null;
    if (route === null) {
      const { projection } = this.entity.scene;
      gridVelocity(projection, this.direction, settings.speed, settings.speedOn, velocity);
      body.slide(velocity.x * seconds, velocity.y * seconds);
    } else {
      arrival = route.advance(body, seconds);
      velocity.x = route.headingX;
      velocity.y = route.headingY;
    }
    body.fall(seconds);
    body.write();
    if (arrival !== null) this.end(arrival);
    const hasMoved = Math.abs(body.x - x) + Math.abs(body.y - y) > NOISE;
    this.isWalking = route === null ? hasMoved : arrival === null;
    this.ownFacing = facingOf(velocity.x, velocity.y, settings.facings, this.ownFacing);
  }

  /** @internal */
  animate(): void {
    const { images } = this.settings;
    if (images !== null) this.sprite.show(images, this.isWalking, this.grounded, this.ownFacing);
  }

  private end(arrival: Arrival): void {
    const { route, body } = this;
    if (route === null) return;
    this.route = null;
    body.pathLevel = null;
    body.around.ignore(NOBODY);
    route.finish(arrival);
  }
}

exposeSettings(Mover.prototype, MOVER_DEFAULTS);
