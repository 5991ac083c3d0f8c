import { checkChoice, checkNumber, FieldError, unexpected } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import type { Point2 } from '../../math/shapes.js';
import { opposite } from '../../math/turn.js';
import type { Turn } from '../../math/turn.js';
import type { Entity } from '../../scene/entities/entity.js';
import { alikeSettings } from '../../scene/entities/alike-settings.js';
import { checkHeight } from '../../scene/fields/kinds.js';
import { sceneOf } from '../../scene/scene.js';
import { checkEntities } from '../checks.js';
import { NOISE } from '../world/block.js';
import { Body } from './body.js';
import type { Commons } from './commons.js';
import { facingAlong, facingOf, FACINGS, gridVelocity, turnedFacing } from './directions.js';
import type { Facing } from './directions.js';
import { Route } from './route.js';
import type { Arrival } from './route.js';
import { MOVER_FIELDS } from './settings.js';
import type { MoverOptions, MoverSettings } from './settings.js';
import { namesOf, Sprite } from './sprite.js';
import { NOBODY } from './surroundings.js';
import { readWalk } from './walk.js';
import type { Walk } from './walk.js';

export interface FollowOptions {
  /** Entities that it walks through: those that the path's query ignored. */
  ignore?: readonly Entity[];
}

// The properties come from `MOVER_FIELDS`.
export interface Mover extends MoverSettings {}

/** Walks, jumps and falls with an entity. Each setting is a property that can be set. */
export class Mover {
  readonly entity: Entity;
  /** @internal */
  settings: MoverSettings = MOVER_FIELDS.defaults;
  /** @internal */
  readonly body: Body;
  /** @internal */
  isRemoved = false;
  /** @internal */
  route: Route | null = null;
  /** @internal The grid velocity that it is steered at. */
  readonly steering: Point2 = { x: 0, y: 0 };
  /** @internal */
  isSteered = false;
  private readonly sprite: Sprite;
  private readonly direction: Point2 = { x: 0, y: 0 };
  private startX = 0;
  private startY = 0;
  /** Its facing with no turn, which is its heading in the world. */
  private heading: Facing;
  private isWalking = false;
  /** Whether its image may be out of date. */
  private hasStirred = true;

  /** @internal */
  constructor(entity: Entity, options: MoverOptions, commons: Commons) {
    this.entity = entity;
    this.settings = alikeSettings(commons, MOVER_FIELDS.patched(this.settings, options));
    this.body = new Body(entity, this.settings, commons);
    this.sprite = new Sprite(entity);
    this.heading = this.sprite.firstHeading;
    this.animate();
  }

  get facing(): Facing {
    return turnedFacing(this.turn, this.heading);
  }
  set facing(facing: Facing) {
    const choices = FACINGS.filter((_, i) => this.settings.facings === 8 || i % 2 === 0);
    this.heading = turnedFacing(opposite(this.turn), checkChoice('facing', facing, choices));
    this.hasStirred = true;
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
    this.settings = alikeSettings(this.body.commons, MOVER_FIELDS.patched(this.settings, options));
    if (!this.isRemoved) this.body.configure(this.settings);
    this.hasStirred = true;
    if (this.settings.facings === 4) this.heading = FACINGS[FACINGS.indexOf(this.heading) & 6];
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
    this.isSteered = x !== 0 || y !== 0;
    if (this.isSteered) this.end('cancelled');
    else this.steering.x = this.steering.y = 0;
  }

  /** Walks along a path, hopping up its ledges. It cancels the path before. */
  follow(path: Walk, options: FollowOptions = {}): Promise<Arrival> {
    if (typeof path !== 'object' || path === null) throw unexpected('path', 'a path', path);
    if (this.isRemoved) throw new FieldError('mover', `that of "${this.entity.id}" was removed`);
    checkKeys(options, ['ignore']);
    const ignored = checkEntities('ignore', options.ignore ?? [], sceneOf(this.entity));
    let finish: (arrival: Arrival) => void;
    const arrival = new Promise<Arrival>((resolve) => (finish = resolve));
    const route = new Route(this.entity, readWalk(this.entity, path), finish!);
    const home = path.cells?.length
      ? readWalk(this.entity, { cells: path.cells.slice(0, 1) })[0]
      : null;
    route.keepsToMiddles = path.points === undefined;
    const old = this.route;
    this.stop();
    this.body.around.ignore(ignored);
    this.route = route.succeed(old, this.body, home);
    return arrival;
  }

  /** Stands still where it is, cancelling its path. */
  stop(): void {
    this.steer(0, 0);
    this.end('cancelled');
  }

  /** Jumps, if it is on the ground. Returns whether it did. */
  jump(height: number = this.settings.jumpHeight): boolean {
    checkHeight('height', height);
    if (!this.body.grounded) return false;
    this.body.leap(height);
    return true;
  }

  /** @internal It neither walks nor means to. */
  get isIdle(): boolean {
    return this.route === null && !this.isSteered && !this.isWalking;
  }

  /** @internal Takes up what others have done to its entity. */
  notice(): void {
    if (this.body.notice()) this.hasStirred = true;
  }

  /** @internal How far it has gone in this step, by itself. */
  get movedX(): number {
    return this.body.x - this.startX;
  }

  /** @internal */
  get movedY(): number {
    return this.body.y - this.startY;
  }

  /** @internal A step is `begin`, `walk` and `finish`. A crowd does the walking for its members. */
  begin(): void {
    const { body, settings } = this;
    body.read();
    this.startX = body.x;
    this.startY = body.y;
    if (!this.isSteered) return;
    const { projection } = this.entity.scene;
    const { speed, speedOn } = settings;
    gridVelocity(projection, this.direction, speed, speedOn, this.steering, this.turn);
  }

  /** @internal */
  walk(seconds: number): Arrival | null {
    const { body, route, steering } = this;
    if (route !== null) return route.advance(body, seconds);
    body.slide(steering.x * seconds, steering.y * seconds);
    return null;
  }

  /** @internal */
  finish(seconds: number, arrival: Arrival | null): void {
    const { body, route } = this;
    if (!body.grounded) body.fall(seconds);
    body.write();
    this.hasStirred = true;
    if (arrival !== null) this.end(arrival);
    if (this.route === null) body.pathLevel = null;
    if (route === null) return this.faceOwnWay();
    this.isWalking = arrival === null;
    this.heading = facingAlong(route.heading, this.settings.facings, this.heading);
  }

  /** @internal */
  get reservedArt(): string[] {
    return this.settings.images ? namesOf(this.settings.images) : [];
  }

  /** @internal */
  animate(): void {
    const { images, view } = this.settings;
    if (!this.hasStirred && view === null) return;
    this.hasStirred = false;
    const { sprite, heading } = this;
    if (images !== null) sprite.show(images, this.isWalking, this.grounded, heading, this.turn);
    sprite.point(heading);
  }

  private get turn(): Turn {
    return this.settings.view?.turn ?? 0;
  }

  /** With no path, it faces the way that it is steered, or else the way that it was pushed. */
  private faceOwnWay(): void {
    const { steering, movedX, movedY } = this;
    this.isWalking = Math.abs(movedX) + Math.abs(movedY) > NOISE;
    const wasPushed = this.isWalking && !this.isSteered;
    const dx = wasPushed ? movedX : steering.x;
    const dy = wasPushed ? movedY : steering.y;
    this.heading = facingOf(dx, dy, this.settings.facings, this.heading);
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

MOVER_FIELDS.expose(Mover.prototype);
