import type { Point2 } from '../../math/shapes.js';
import type { Body } from '../movers/body.js';
import { BOX, VELOCITY_X, VELOCITY_Y } from '../../scene/entities/box-grid.js';
import type { Glider } from '../movers/glider.js';
import type { Mover } from '../movers/mover.js';
import { Route } from '../movers/route.js';
import { ANY_LEVEL } from '../movers/walk.js';
import { NOISE } from '../world/block.js';
import { Detour } from './detour.js';

/** Ranks start here for those that only go back to where they stood, and for those that stand. */
const [HOMING, STANDING] = [2 ** 32, 2 ** 40];
/** Two that each stand in the other's way home might take turns for ever. One a second counts. */
const MAX_QUARRELS = 24;
/** Seconds without progress before it stops going round those who can make room. */
const POLITENESS = 0.4;
/** Seconds that a jam may last before it gives up: on a walk, and on the way home, where it goes last. */
const [PATIENCE, HOMING_PATIENCE] = [3, 12];
/** It thinks about its way after this many cells, or if it is slow, as often as at this speed. */
const [THOUGHT, LEAST_PACE] = [0.25, 3];
/** Getting this much nearer, in cells, is progress. */
const PROGRESS = 0.1;

/** What a crowd knows of one mover, whether or not that one avoids. */
export class Member {
  readonly body: Body;
  readonly detour: Detour;
  /** The number of its box. */
  readonly id: number;
  /** Whether anybody was in sight when it last thought. */
  hasCompany = false;
  /** Cells that it can go in this step. */
  stride = 0;
  /** Whether it has chosen to go another way than it wishes. */
  swerves = false;
  /** How often it has chosen a way out of a heap. */
  exitsTried = 0;
  /** The lowest goes first, and others make room for it. */
  rank = 0;
  /** The steps in which it last made ready, and last went. */
  readyAt = 0;
  goneAt = 0;
  /** Where it wants to go, as a direction of length 1, or 0. */
  wishX = 0;
  wishY = 0;
  /** The direction that it last chose. */
  wayX = 0;
  wayY = 0;
  /** Cells to the end of its walk. */
  left = Infinity;
  /** The crowd's time when it last got nearer, and when it or those around it did. */
  nearerAt = 0;
  jamMovedAt = 0;
  /** The goal at which, or in the throng round which, it stands. */
  settledFor: (Point2 & { area: number }) | null = null;
  /** Whom it last made room for, and to which side. */
  dodged: Member | null = null;
  dodgeSide = 1;
  /** How often others on their way home have moved it, since anybody else did. */
  quarrels = 0;
  /** The way back to where it stood before it made room. */
  private homeward: Route | null = null;
  private displacedAt = 0;
  private quarrelledAt = 0;
  private quarrelsTried = 0;
  private known: Route | null = null;
  private least = Infinity;
  /** Cells that it walks before it thinks again. */
  private untilThought: number;

  constructor(
    readonly mover: Mover,
    scout: Glider,
  ) {
    this.body = mover.body;
    this.id = mover.body.id;
    this.detour = new Detour(this.body, scout);
    // They do not all think in the same step.
    this.untilThought = (THOUGHT * (this.id % 16)) / 16;
  }

  get route(): Route | null {
    return this.mover.route ?? this.homeward;
  }

  /** Where it means to stand, or `null` while it is on its way. */
  get post(): Point2 | null {
    if (this.mover.route !== null || this.mover.isSteered) return null;
    return this.homeward?.goal ?? this.body;
  }

  /** It stands, and means to. */
  get isIdle(): boolean {
    return this.homeward === null && this.mover.isIdle && !this.body.neighbours.isLoose;
  }

  /** Whether it could still make room in a step. */
  canYield(step: number): boolean {
    const { body } = this;
    return this.goneAt !== step && body.grounded && body.settings.avoid;
  }

  /** To be asked once in a step. Near its goal it thinks in every one. */
  isDueToThink(seconds: number): boolean {
    this.untilThought -= Math.max(this.stride, LEAST_PACE * seconds);
    if (this.untilThought > 0) return this.left < THOUGHT;
    this.untilThought = Math.max(0, this.untilThought + THOUGHT);
    return true;
  }

  /** It tries each quarrel in another way, or the same one would come round again. */
  isInsistent(now: number): boolean {
    return (
      now - this.nearerAt > POLITENESS * (this.homeward === null ? 1 : 1 + (this.quarrels % 4))
    );
  }

  hasLostPatience(now: number): boolean {
    const patience = this.homeward === null ? PATIENCE : HOMING_PATIENCE;
    return now - Math.max(this.nearerAt, this.jamMovedAt) > patience;
  }

  /** Works out where it wants to go, and its rank. Who has least far to go is first. */
  plan(now: number): void {
    const { mover, body } = this;
    const { route } = this;
    if (route !== this.known) {
      if (this.known === null) this.swerves = false;
      this.known = route;
      this.least = Infinity;
      this.detour.hasStrayed = false;
    }
    this.left = route?.lengthFrom(body) ?? Infinity;
    if (route === null || this.left < this.least - PROGRESS) {
      this.least = this.left;
      this.nearerAt = now;
      if (route === mover.route) this.jamMovedAt = now;
    }
    if (mover.route !== null) this.rank = this.left;
    else if (route !== null) this.rank = HOMING + this.displacedAt;
    else this.rank = mover.isSteered ? -1 : STANDING;
    this.aim();
  }

  aim(): void {
    const { route, body, mover } = this;
    const dx = route === null ? mover.steering.x : route.target.x - body.x;
    const dy = route === null ? mover.steering.y : route.target.y - body.y;
    const length = Math.sqrt(dx * dx + dy * dy);
    this.wishX = length > NOISE ? dx / length : 0;
    this.wishY = length > NOISE ? dy / length : 0;
  }

  /** Moves off its line. Returns how far it got. */
  sidestep(dx: number, dy: number): number {
    const { body } = this;
    const { x, y } = body;
    this.detour.stray();
    body.sidestep(dx, dy);
    return Math.abs(body.x - x) + Math.abs(body.y - y);
  }

  /** Shows the others how it has moved in this step. */
  noteVelocity(seconds: number): void {
    const { mover, id } = this;
    const { boxes } = this.body.commons.grid;
    const perSecond = mover.isIdle ? 0 : 1 / seconds;
    boxes[id * BOX + VELOCITY_X] = mover.movedX * perSecond;
    boxes[id * BOX + VELOCITY_Y] = mover.movedY * perSecond;
  }

  /** It has left (x, y) to make room. If it stood there, it notes the way back. `leader` began the pushing. */
  giveGround(x: number, y: number, leader: Member, now: number): void {
    // To win back what it gave up for one who gets on is progress too.
    if (now - leader.nearerAt < POLITENESS) this.least = Math.max(this.least, this.left);
    if (this.route !== null || this.mover.isSteered) return;
    if (leader.rank < HOMING) this.quarrels = this.quarrelsTried = 0;
    else if (now - this.quarrelledAt > 1) {
      this.quarrels++;
      this.quarrelledAt = now;
    }
    if (this.quarrels > MAX_QUARRELS) return;
    this.known = this.homeward = new Route(this.mover.entity, [{ x, y, z: ANY_LEVEL }], () => {});
    this.least = Infinity;
    this.displacedAt = now;
  }

  /** Where it was bound for home, once in each quarrel. It is about to move somebody. */
  takeQuarrelGoal(): Point2 | null {
    if (this.homeward === null || this.quarrels <= this.quarrelsTried) return null;
    this.quarrelsTried = this.quarrels;
    return this.homeward.goal;
  }

  /** Goes home by these points, which are given last first. */
  goHomeBy(points: Point2[]): void {
    const route = this.homeward!;
    while (route.after !== undefined) route.skip();
    route.isOffLine = true;
    for (const point of points) route.goBy(point);
    this.least = Infinity;
    this.swerves = this.detour.hasStrayed = false;
  }

  stayHere(): void {
    if (this.homeward !== null) this.homeward = this.dodged = null;
  }
}
