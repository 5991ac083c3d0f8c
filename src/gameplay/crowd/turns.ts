import type { BoxGrid } from '../../scene/entities/box-grid.js';
import type { Arrival, Route } from '../movers/route.js';
import { NOISE } from '../world/block.js';
import { isApartAlongX, nextInTheWay } from './contact.js';
import { disperse, join } from './dispersal.js';
import type { Member } from './member.js';
import { Outlook } from './outlook.js';
import { STRAIGHT, takeBestWay, WAY_X, WAY_Y } from './steering.js';
import { Throngs, TOUCH } from './throng.js';
import { wayRound } from './way-round.js';

/** Directions that it tries in one step, where walls are in the way. */
const TRIES = 4;
/** How many may make room for one another in a row. */
const MAX_CHAIN = 64;
/** Within so many cells of its goal, it asks in every step whether its walk is over. */
const NEAR_GOAL = 2;

/**
 * What a member does in one step. Whoever is in its way and has yet to go makes room first, asking
 * the same of the next. Those that stood go back afterwards.
 */
export class Turns {
  readonly throngs: Throngs;
  private readonly outlook: Outlook;
  /** For each place in a row of those that make room. */
  private readonly penalties: Float64Array[] = [];
  private now = 0;
  private seconds = 0;
  private step = 0;
  /** The one for whom room is being made. */
  private leader: Member | null = null;

  /** `members` are by the numbers of their boxes. */
  constructor(
    private readonly grid: BoxGrid,
    private readonly members: readonly (Member | null)[],
  ) {
    this.throngs = new Throngs(members);
    this.outlook = new Outlook(members);
  }

  beginStep(seconds: number): void {
    this.now += seconds;
    this.seconds = seconds;
    this.step++;
  }

  /** Takes its turn at once, unless it has to wait for others. Returns whether it did. */
  goIfFree(member: Member): boolean {
    const { mover, body } = member;
    this.makeReady(member);
    if (member.isIdle || !body.settings.avoid) this.finish(member, mover.walk(this.seconds));
    else if (body.neighbours.isLoose) this.leaveHeap(member);
    else if (body.neighbours.closeCount === 0) this.take(member, null, 0);
    else return false;
    return true;
  }

  /** Takes its turn, unless it has made room for somebody already. */
  lead(member: Member): void {
    this.leader = member;
    if (member.goneAt !== this.step) this.take(member, null, 0);
    this.leader = null;
  }

  private makeReady(member: Member): void {
    const { mover, body } = member;
    const { avoid, speed } = body.settings;
    member.readyAt = this.step;
    mover.begin();
    if (mover.route !== null || mover.isSteered || body.wasTaken || !avoid) {
      member.stayHere();
      this.throngs.leave(member);
    }
    if (!avoid) return;
    member.stride = speed * this.seconds;
    member.plan(this.now);
    if (!body.neighbours.isLoose) body.neighbours.sift(Math.max(TOUCH, 2 * member.stride));
  }

  private leaveHeap(member: Member): void {
    const { mover, body, route, detour } = member;
    member.goneAt = this.step;
    member.nearerAt = this.now;
    if (route !== null && body.grounded && detour.hasStrayed) detour.review(route);
    if (disperse(member)) {
      route?.face(member.wayX, member.wayY);
      this.finish(member, null);
    } else this.finish(member, mover.walk(this.seconds));
    join(member);
  }

  /** `asker` is one that it is in the way of. */
  private take(member: Member, asker: Member | null, depth: number): void {
    if (member.readyAt !== this.step) this.makeReady(member);
    member.goneAt = this.step;
    const { mover, route } = member;
    const isThinking = (route !== null || mover.isSteered) && member.isDueToThink(this.seconds);
    if (isThinking) this.outlook.lookAbout(member, this.now);
    let arrival: Arrival | null = route && this.endEarly(member, route, isThinking);
    if (arrival === null && (asker === null || this.leadsAway(member, asker))) {
      arrival = this.goOn(member, isThinking, depth);
    }
    if (arrival === null && asker !== null && mover.movedX === 0 && mover.movedY === 0) {
      this.makeRoom(member, asker, depth);
    }
    this.finish(member, arrival);
  }

  private finish(member: Member, arrival: Arrival | null): void {
    const { mover, body } = member;
    if (arrival !== null && body.settings.avoid) {
      if (mover.route === null) member.stayHere();
      else this.throngs.join(member, mover.route.goal);
    }
    mover.finish(this.seconds, arrival);
    member.noteVelocity(this.seconds);
  }

  /** A walk ends beside whoever has its goal, or when nobody around has got on for a while. */
  private endEarly(member: Member, route: Route, isThinking: boolean): Arrival | null {
    if (!isThinking && member.left > NEAR_GOAL) return null;
    if (this.throngs.isAsNearAsCanBe(member, route)) return 'arrived';
    return member.hasLostPatience(this.now) ? 'blocked' : null;
  }

  private goOn(member: Member, isThinking: boolean, depth: number): Arrival | null {
    const { mover, body, route, detour, stride, wishX, wishY } = member;
    const isHemmedIn = body.neighbours.closeCount > 0;
    if (route !== null) route.face(wishX, wishY);
    if (body.grounded && stride > 0 && (wishX !== 0 || wishY !== 0)) {
      if (isThinking) member.swerves = this.chooseWay(member, depth);
      else member.swerves &&= this.tryWay(member, depth);
      if (member.swerves) return null;
      const ahead = Math.min(stride, member.left);
      if (isHemmedIn) this.askForRoom(member, wishX * ahead, wishY * ahead, depth);
    }
    member.wayX = wishX;
    member.wayY = wishY;
    if (route === null) return mover.walk(this.seconds);
    if (detour.hasStrayed && body.grounded) detour.review(route);
    // The patience of a crowd takes the place of its own.
    if (member.hasCompany) route.wait();
    if (isHemmedIn && body.grounded) {
      member.aim();
      const ahead = Math.min(stride, route.distanceFrom(body));
      if (nextInTheWay(body, member.wishX * ahead, member.wishY * ahead, 0) >= 0) {
        // To slide along somebody takes it off its line.
        member.sidestep(member.wishX * ahead, member.wishY * ahead);
        return null;
      }
    }
    return route.advance(body, this.seconds);
  }

  /** Takes a step on the best way round those in sight. False if that is straight on. */
  private chooseWay(member: Member, depth: number): boolean {
    const penalties = (this.penalties[depth] ??= new Float64Array(STRAIGHT + 1));
    if (!this.outlook.weigh(member, this.step, penalties)) return false;
    for (let tries = 0; tries < TRIES; tries++) {
      const way = takeBestWay(penalties);
      if (way === STRAIGHT || way < 0) break;
      member.wayX = WAY_X[way];
      member.wayY = WAY_Y[way];
      if (this.tryWay(member, depth)) return true;
    }
    return false;
  }

  /** Takes a step on the way that it has chosen, unless that gets it nowhere. */
  private tryWay(member: Member, depth: number): boolean {
    const { body, stride } = member;
    const dx = member.wayX * stride;
    const dy = member.wayY * stride;
    if (body.neighbours.closeCount > 0) this.askForRoom(member, dx, dy, depth);
    const { x, y } = body;
    if (member.sidestep(dx, dy) > stride / 4) return true;
    body.arriveAt(x, y);
    return false;
  }

  private askForRoom(member: Member, dx: number, dy: number, depth: number): void {
    if (depth === MAX_CHAIN || this.leader === null) return;
    const { body } = member;
    for (let i = 0; (i = nextInTheWay(body, dx, dy, i)) >= 0; i++) {
      const other = this.members[body.neighbours.ids[i]]!;
      if (other.canYield(this.step)) this.take(other, member, depth + 1);
    }
  }

  /** Whether its own way takes it out of the other's. */
  private leadsAway({ body, wishX, wishY }: Member, { body: other }: Member): boolean {
    const isAlongX = isApartAlongX(this.grid.boxes, body.id, other.id);
    return (
      (isAlongX ? wishX * Math.sign(body.x - other.x) : wishY * Math.sign(body.y - other.y)) > 0.3
    );
  }

  /** Backs away, and to the side. Beside a wall, whichever of the two is free remains. */
  private makeRoom(member: Member, asker: Member, depth: number): void {
    const { body, post } = member;
    const home = post && asker.takeQuarrelGoal();
    const way = home && wayRound(asker, home, member, post);
    if (way) asker.goHomeBy(way);
    const stride = member.stride * Math.SQRT1_2;
    const isAlongX = isApartAlongX(this.grid.boxes, member.id, asker.id);
    const awayX = body.x - asker.body.x;
    const awayY = body.y - asker.body.y;
    const back = Math.sign(isAlongX ? awayX : awayY) * stride;
    if (member.dodged !== asker) {
      const across = isAlongX ? asker.wayY : asker.wayX;
      const away = (isAlongX ? awayY : awayX) - across / 4;
      // The nearer side may take it along ahead of the other, in every quarrel.
      const aside = member.quarrels % 2 === 1 && across !== 0 ? -across : away;
      member.dodged = asker;
      member.dodgeSide = aside < 0 ? -1 : 1;
    }
    const dx = isAlongX ? back : member.dodgeSide * stride;
    const dy = isAlongX ? member.dodgeSide * stride : back;
    this.askForRoom(member, dx, dy, depth);
    const { x, y } = body;
    if (member.sidestep(dx, dy) >= NOISE) member.giveGround(x, y, this.leader!, this.now);
    if (Math.abs(isAlongX ? body.y - y : body.x - x) < NOISE) member.dodgeSide *= -1;
  }
}
