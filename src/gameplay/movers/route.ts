import type { Point2, Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { NOISE } from '../world/block.js';
import type { Body } from './body.js';
import { lengthOf } from './directions.js';
import { Setbacks } from './setbacks.js';
import { STRIDE } from './surroundings.js';
import {
  ANY_LEVEL,
  isCellStep,
  isSamePoint,
  isShortLeg,
  LEVEL_SLACK,
  liesBetween,
} from './walk.js';

/** How a walk along a path ended. */
export type Arrival = 'arrived' | 'cancelled' | 'blocked';

/** Seconds that it pushes against an obstacle before it gives up. */
const PATIENCE = 0.5;

interface Waypoint extends Point3 {
  /** Cells from here to the end. */
  rest: number;
  /** Its place among the path's points, unless it was put in on the way. */
  index?: number;
  /** The path does not vouch for the way on from here. */
  isOffLine: boolean;
}

/** One walk along a path. */
export class Route {
  /** The way to the next point, on the grid. */
  readonly heading: Point2 = { x: 0, y: 0 };
  keepsToMiddles = false;
  /** It goes to its next point from somewhere that the path does not vouch for. */
  isOffLine = false;
  hasWalked = false;
  /** The next point. */
  target!: Waypoint;
  /** The points still to reach, the next one last. */
  private readonly ahead: Waypoint[] = [];
  private behind: Point3 | null = null;
  /** The path's first points, while it tries to do without. */
  private spared: Point3[] | null = null;
  private prepared: Point3 | null = null;
  /** The highest point of the floor that it is bound for. */
  private peak = -Infinity;
  private isCellStep = false;
  private stalled = 0;
  private nearest = Infinity;
  /** It is handed on from each walk to the next that has the same goal. */
  private setbacks: Setbacks | null = null;

  constructor(
    private readonly entity: Entity,
    private readonly points: readonly Point3[],
    public finish: (arrival: Arrival) => void,
  ) {
    for (let i = points.length - 1; i >= 0; i--) this.insert(points[i], i);
  }

  /** Sets off in place of `old`. Gives the route to walk, which is that one if this would lead in a circle. */
  succeed(old: Route | null, body: Body, home: Point2 | null): Route {
    const { entity } = this;
    const hasSameGoal = old !== null && isSamePoint(old.goal, this.goal);
    if (hasSameGoal) this.setbacks = old.setbacks ??= new Setbacks();
    if (hasSameGoal && this.takeOver(old)) return this;
    this.setOff(body, home);
    const isUnderWay =
      hasSameGoal && old.hasWalked && old.stalled === 0 && isSamePoint(entity, body);
    if (!isUnderWay) return this;
    // A path from mid-air starts on the floor beneath, which the step under way may only pass over.
    const isAloft = !body.grounded && this.points[0].z < old.target.z - LEVEL_SLACK;
    if (!this.setbacks!.isRelapse(body, old.lengthFrom(body), this.lengthFrom(body), isAloft))
      return this;
    old.finish = this.finish;
    return old;
  }

  /**
   * Goes on with the step that `old` is in the middle of, if this path only leads back to take that
   * same step. A step may pass over other floors, from which every new path would turn it round.
   */
  private takeOver(old: Route): boolean {
    const { entity, points, ahead } = this;
    let next = old.ahead.length - 1;
    while (next >= 0 && old.ahead[next].index === undefined) next--;
    const index = old.ahead[next]?.index;
    if (!index) return false;
    for (let i = 1; i < points.length && isShortLeg(entity, points[i - 1]); i++) {
      if (!isSamePoint(points[i - 1], old.points[index - 1])) continue;
      if (!isSamePoint(points[i], old.points[index])) continue;
      ahead.length -= i;
      this.target = ahead[ahead.length - 1];
      for (const point of old.ahead.slice(next + 1)) this.insert(point);
      if (old.prepared === old.target) this.prepared = this.target;
      this.behind = old.behind;
      this.spared = points.slice(0, i);
      this.peak = old.peak;
      this.isCellStep = old.isCellStep;
      this.isOffLine = old.isOffLine;
      this.stalled = old.stalled;
      this.nearest = old.nearest;
      return true;
    }
    return false;
  }

  /**
   * It need not go back to `home`, the middle of the path's first cell, if it can go straight on.
   * Or else one that is given a new path again and again would never leave that cell.
   */
  private setOff({ lookahead }: Body, home: Point2 | null): void {
    const { entity } = this;
    if (this.after !== undefined && this.distanceFrom(entity) <= NOISE) this.pass();
    const { target, after } = this;
    if (after === undefined || home === null || this.distanceFrom(home) > NOISE) return;
    if (Math.max(Math.abs(home.x - entity.x), Math.abs(home.y - entity.y)) >= 1) return;
    if (!isCellStep(target, after)) return;
    const corner = lookahead.cornerBetween(target, after);
    if (corner === null && liesBetween(entity, target, after)) this.pass();
    else if (corner !== null && lookahead.goesStraight(entity, corner)) {
      this.skip();
      this.insert(corner);
    } else if (lookahead.goesStraight(entity, after)) this.skip();
    else return;
    this.spared = [target];
  }

  /** The point after the next. */
  get after(): Point3 | undefined {
    return this.ahead.length > 1 ? this.ahead[this.ahead.length - 2] : undefined;
  }

  get goal(): Point3 {
    return this.ahead[0];
  }

  distanceFrom({ x, y }: Point2): number {
    const dx = this.target.x - x;
    const dy = this.target.y - y;
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** Cells from a point to the end, by way of the next. */
  lengthFrom(point: Point2): number {
    return this.distanceFrom(point) + this.target.rest;
  }

  /** Goes by one more point first. */
  insert({ x, y, z }: Point3, index?: number): void {
    const rest = this.ahead.length > 0 ? this.lengthFrom({ x, y }) : 0;
    this.ahead.push((this.target = { x, y, z, rest, index, isOffLine: false }));
    this.behind = null;
    this.nearest = Infinity;
  }

  /** Goes by a place that a crowd has chosen first, at whatever level the ground has there. */
  goBy({ x, y }: Point2): void {
    this.insert({ x, y, z: ANY_LEVEL });
    this.target.isOffLine = this.isOffLine;
  }

  /** Leaves out the next point. */
  skip(): void {
    this.ahead.pop();
    this.target = this.ahead[this.ahead.length - 1];
    this.behind = this.spared = null;
    this.nearest = Infinity;
  }

  face(dx: number, dy: number): void {
    if (dx === 0 && dy === 0) return;
    this.heading.x = dx;
    this.heading.y = dy;
  }

  /** Starts its patience afresh. */
  wait(): void {
    this.stalled = 0;
  }

  /** Walks for a moment. Returns how the walk ended, if it has. */
  advance(body: Body, seconds: number): Arrival | null {
    const { speed, speedOn, view } = body.settings;
    const { projection } = this.entity.scene;
    let distance = speed * seconds;
    for (;;) {
      if (this.prepared !== this.target && !this.prepareStep(body)) return 'blocked';
      const point = (this.prepared = this.target);
      body.pathLevel = Number.isNaN(point.z) ? body.z : point.z;
      const dx = point.x - body.x;
      const dy = point.y - body.y;
      const left = lengthOf(projection, dx, dy, speedOn, view?.turn);
      if (left > NOISE) {
        if (distance <= 0) return null;
        this.face(dx, dy);
        this.hasWalked = true;
        const share = Math.min(1, distance / left);
        if (this.isOffLine && body.grounded) body.sidestep(dx * share, dy * share);
        else this.goToward(body, point, share);
        const rest = lengthOf(projection, point.x - body.x, point.y - body.y, speedOn, view?.turn);
        if (rest > NOISE) return this.keepTrying(body, rest, seconds);
        distance -= left;
      }
      body.arriveAt(point.x, point.y);
      // A drop is finished first, or it would sail over the cell.
      if (!body.grounded) return body.z > body.abyss ? null : 'blocked';
      // Dropping into a crowd, it may land on somebody.
      const isOnSomebody =
        body.settings.avoid && body.carrier && body.commons.isMover(body.carrier);
      if (!body.isLevelWith(point) && !isOnSomebody) return this.startOver();
      if (this.after === undefined) return 'arrived';
      this.pass();
    }
  }

  /** Goes on from the point that it is at. */
  private pass(): void {
    const { target } = this;
    this.skip();
    this.behind = target;
    this.isOffLine = target.isOffLine;
  }

  /** Goes a share of the way. What a corner stops along one axis is spent on getting clear of it. */
  private goToward(body: Body, point: Point3, share: number): void {
    const { x, y, z } = body;
    const dx = (point.x - x) * share;
    const dy = (point.y - y) * share;
    body.slide(dx, dy);
    // A fall goes on down past the roof over its next point, and not onto it.
    if (!body.grounded && body.isOverRoofOf(point)) return body.goBackTo(x, y, z);
    if (!body.wasStopped) return;
    // A hop goes straight up. To drift along the ledge would take it off the line that was tried.
    if (body.isHopping) return body.goBackTo(x, y, z);
    const length = Math.sqrt(dx * dx + dy * dy);
    const spareX = Math.min(Math.abs(y + dy - body.y), length - Math.abs(body.x - x));
    const spareY = Math.min(Math.abs(x + dx - body.x), length - Math.abs(body.y - y));
    // Or it would come ever nearer to a gap that is just its width, and never into line with it.
    const restX = Math.abs(point.x - body.x) <= spareX ? point.x - body.x : 0;
    const restY = Math.abs(point.y - body.y) <= spareY ? point.y - body.y : 0;
    body.slide(restX, restY);
    body.wasStopped = true;
  }

  /** Hops onto a ledge in its way, and gives up if it gets no nearer. */
  private keepTrying(body: Body, rest: number, seconds: number): Arrival | null {
    const isMark = this.target.index === undefined && Number.isNaN(this.target.z);
    // A path may pass a hair over a brink, where no step aside can come back to.
    if (isMark && body.wasStopped && rest < STRIDE) {
      this.pass();
      return null;
    }
    if (rest < this.nearest - NOISE) this.stalled = 0;
    else if (body.grounded) this.stalled += seconds;
    this.nearest = Math.min(this.nearest, rest);
    if (this.stalled > PATIENCE) return this.startOver();
    if (body.wasStopped && body.grounded && this.stalled < 2 * seconds) {
      // Away from the middles of cells it may brush a wall, which is not there to be climbed.
      const isPlain = this.keepsToMiddles && !body.settings.avoid;
      const isFree = isPlain || (this.isCellStep && !this.isOffLine);
      const highest = isFree ? Infinity : Math.max(body.z, this.peak) + LEVEL_SLACK;
      body.hop(this.heading.x, this.heading.y, highest);
    }
    return null;
  }

  /** A short cut that fails is given up for the path's own way. */
  private startOver(): Arrival | null {
    if (this.spared === null) return 'blocked';
    for (const point of this.spared.reverse()) this.insert(point);
    this.spared = null;
    this.wait();
    return null;
  }

  /** Looks at the next step, since the scene may have changed. False if its floor has gone. */
  private prepareStep(body: Body): boolean {
    const to = this.target;
    const level = Number.isNaN(to.z) ? body.z : to.z;
    this.isCellStep = this.behind !== null && isCellStep(this.behind, to);
    if (body.lookahead.isOpen(this.isCellStep ? this.behind! : to, to, level)) {
      this.peak = Math.max(
        level,
        body.commons.ground.topOf(Math.floor(to.x), Math.floor(to.y)).high,
      );
      return true;
    }
    const { floors, count } = body.lookahead.surveyAt(to.x, to.y);
    let hasFloor = false;
    this.peak = level;
    for (let i = 0; i < count; i++) {
      const { z, closed, relief } = floors[i];
      const slack = LEVEL_SLACK + relief;
      const isOff = z > to.z + slack || (!body.around.isLarge && z < to.z - slack);
      hasFloor ||= !closed && !isOff;
      if (Math.abs(z - level) <= slack) this.peak = Math.max(this.peak, z + relief);
    }
    const corner = hasFloor && this.isCellStep && body.lookahead.cornerBetween(this.behind!, to);
    if (corner) this.insert(corner);
    return hasFloor || this.hasFoothold(body, to);
  }

  /** Whether something holds the box at a point, as a crate or the edge of a ledge does. */
  private hasFoothold({ around }: Body, { x, y, z }: Point3): boolean {
    around.lookAround(x, y);
    return Math.abs(around.floorUnder(x, y, z, z) - z) <= NOISE;
  }
}
