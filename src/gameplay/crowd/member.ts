import type { Point2 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Body } from '../movers/body.js';
import type { Mover } from '../movers/mover.js';
import { Route } from '../movers/route.js';
import { ANY_LEVEL } from '../movers/walk.js';
import { NOISE } from '../world/block.js';
import { Detour } from './detour.js';

/** Ranks start here for those that only go back to where they stood, and for those that stand. */
const [HOMING, STANDING] = [2 ** 32, 2 ** 40];
/** Two that each stand in the other's way home would take turns for ever. */
const MAX_QUARRELS = 24;
/** Getting this much nearer, in cells, is progress. */
const PROGRESS = 0.1;

/** What a crowd knows of one mover, whether or not that one avoids. */
export class Member {
  readonly body: Body;
  readonly detour: Detour;
  /** The members within sight of it in this step. */
  readonly near: Member[] = [];
  nearCount = 0;
  /** The lowest goes first, and others make room for it. */
  rank = 0;
  hasGone = false;
  /** Where it wants to go, as a direction of length 1, or 0. */
  wishX = 0;
  wishY = 0;
  /** The direction that it last chose. */
  wayX = 0;
  wayY = 0;
  /** Cells a second, in the last step. */
  velocityX = 0;
  velocityY = 0;
  /** Cells to the end of its walk. */
  left = Infinity;
  /** The crowd's time when it last got nearer, and when it or those around it did. */
  nearerAt = 0;
  jamMovedAt = 0;
  /** The goal at which, or in the throng round which, it stands. */
  settledFor: Point2 | null = null;
  /** Whom it last made room for, and to which side. */
  dodged: Member | null = null;
  dodgeSide = 1;
  /** The way back to where it stood before it made room. */
  private homeward: Route | null = null;
  private displacedAt = 0;
  private quarrels = 0;
  private known: Route | null = null;
  private least = Infinity;

  constructor(
    readonly mover: Mover,
    isMover: (entity: Entity) => boolean,
  ) {
    this.body = mover.body;
    this.detour = new Detour(this.body, mover.entity, isMover);
  }

  get route(): Route | null {
    return this.mover.route ?? this.homeward;
  }

  /** Where it means to stand, or `null` while it is on its way. */
  get post(): Point2 | null {
    if (this.mover.route !== null || this.mover.isSteered) return null;
    return this.homeward?.goal ?? this.body;
  }

  yieldsTo(other: Member): boolean {
    return !this.hasGone && this !== other && this.body.grounded;
  }

  /** Works out where it wants to go, and its rank. Who has least far to go is first. */
  plan(now: number): void {
    const { mover, body } = this;
    if (mover.route !== null || mover.isSteered || body.wasTaken) {
      this.homeward = this.settledFor = null;
    }
    const { route } = this;
    if (route !== this.known) {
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

  /** If it stood at (x, y) until it made room, notes the way back. `leader` began the pushing. */
  leavePost(x: number, y: number, leader: Member, now: number): void {
    if (this.route !== null || this.mover.isSteered) return;
    this.quarrels = leader.rank >= HOMING ? this.quarrels + 1 : 0;
    if (this.quarrels > MAX_QUARRELS) return;
    this.known = this.homeward = new Route(this.mover.entity, [{ x, y, z: ANY_LEVEL }], () => {});
    this.least = Infinity;
    this.displacedAt = now;
  }

  stayHere(): void {
    this.homeward = null;
  }
}
