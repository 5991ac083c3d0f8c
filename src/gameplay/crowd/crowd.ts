import { sortRange } from '../../math/sort-range.js';
import { BOX, VELOCITY_X, VELOCITY_Y } from '../movers/box-grid.js';
import type { Commons } from '../movers/commons.js';
import { Glider } from '../movers/glider.js';
import type { Mover } from '../movers/mover.js';
import { SIGHT } from '../movers/neighbours.js';
import type { Arrival, Route } from '../movers/route.js';
import { MOVER_FIELDS } from '../movers/settings.js';
import { Vicinity } from '../movers/vicinity.js';
import { NOISE } from '../world/block.js';
import { gapBetween, gapX, gapY, gapZ, movesUntilContact } from './contact.js';
import { disperse, join } from './dispersal.js';
import { Member } from './member.js';
import { STRAIGHT, takeBestWay, WAY_X, WAY_Y, weighWays } from './steering.js';
import { Throngs, TOUCH, wouldOverlap } from './throng.js';

/** It thinks about its way after this many cells, or if it is slow, as often as at this speed. */
const [THOUGHT, LEAST_PACE] = [0.25, 3];
/** Directions that it tries in one step, where walls are in the way. */
const TRIES = 4;
/** How many may make room for one another in a row. */
const MAX_CHAIN = 64;
/** The place in such a row of one that has nobody to ask. */
const ALONE = MAX_CHAIN + 1;

/**
 * Steps the movers that avoid. Each steers round those that it sees coming. That alone jams, so
 * they go in order of rank, and whoever is in the way and has yet to go makes room first, asking
 * the same of the next. Those that stood go back afterwards.
 */
export class Crowd {
  /** In the order added. */
  private readonly all: Member[] = [];
  private hasGaps = false;
  /** By the numbers of their boxes. */
  private readonly byId: (Member | null)[] = [];
  private readonly ranks: number[] = [];
  /** Those that could touch somebody in this step, and so go by rank. */
  private readonly queue: number[] = [];
  private readonly spare: number[] = [];
  private readonly minded: number[] = [];
  private readonly penalties: Float64Array[] = [];
  private readonly throngs = new Throngs();
  private readonly scout: Glider;
  private mindedCount = 0;
  private now = 0;
  private seconds = 0;
  private steps = 0;
  /** The one for whom room is being made. */
  private leader: Member | null = null;
  private readonly byRank = (a: number, b: number): number => this.ranks[a] - this.ranks[b];

  constructor(private readonly commons: Commons) {
    this.scout = new Glider(new Vicinity(commons, null), MOVER_FIELDS.defaults);
  }

  get members(): readonly Member[] {
    const { all } = this;
    if (!this.hasGaps) return all;
    let count = 0;
    for (const member of all) if (!member.mover.isRemoved) all[count++] = member;
    all.length = count;
    this.hasGaps = false;
    return all;
  }

  add(mover: Mover): void {
    const member = new Member(mover, this.scout);
    // They do not all think in the same step.
    member.untilThought = (THOUGHT * (member.id % 16)) / 16;
    this.all.push(member);
    this.byId[member.id] = member;
    this.ranks[member.id] = 0.5;
    this.noteVelocity(member);
  }

  remove({ body }: Mover): void {
    this.unsettle(this.byId[body.id]!);
    this.byId[body.id] = null;
    this.hasGaps = true;
  }

  animate(): void {
    const { members } = this;
    for (let i = 0; i < members.length; i++) members[i].mover.animate();
  }

  step(seconds: number): void {
    const { members, queue, commons } = this;
    this.now += seconds;
    this.seconds = seconds;
    this.steps++;
    if (commons.hasNewcomers) {
      commons.hasNewcomers = false;
      for (const member of members) if (member.body.neighbours.isLoose) join(member);
    }
    let count = 0;
    for (let i = 0; i < members.length; i++) {
      const member = members[i];
      const { mover, body } = member;
      if (member.isIdle && body.isAtRest) continue;
      this.makeReady(member);
      if (member.isIdle || !body.settings.avoid) this.finish(member, mover.walk(seconds));
      else if (body.neighbours.isLoose) this.leaveHeap(member);
      else if (!this.isHemmedIn(member)) this.goAlone(member);
      else {
        this.ranks[member.id] = member.rank;
        queue[count++] = member.id;
      }
    }
    sortRange(queue, this.spare, count, this.byRank);
    for (let i = 0; i < count; i++) {
      const member = (this.leader = this.byId[queue[i]]!);
      if (member.goneAt !== this.steps) this.takeTurn(member, null, 0);
    }
    this.leader = null;
  }

  private makeReady(member: Member): void {
    const { mover, body } = member;
    member.readyAt = this.steps;
    mover.begin();
    if (mover.route !== null || mover.isSteered || body.wasTaken || !body.settings.avoid) {
      member.stayHere();
      this.unsettle(member);
    }
    if (body.settings.avoid) member.plan(this.now);
  }

  private unsettle(member: Member): void {
    if (member.settledFor !== null) this.throngs.leave(member.settledFor);
    member.settledFor = null;
  }

  private leaveHeap(member: Member): void {
    const { mover, body, route, detour } = member;
    const stride = body.settings.speed * this.seconds;
    if (route !== null && body.grounded && detour.hasStrayed) detour.review(route);
    if (disperse(member, stride)) {
      route?.face(member.wayX, member.wayY);
      member.nearerAt = this.now;
      this.finish(member, null);
    } else this.finish(member, mover.walk(this.seconds));
    member.goneAt = this.steps;
    join(member);
  }

  /** Whether anybody is near enough to touch it in this step. */
  private isHemmedIn(member: Member): boolean {
    const { body, id } = member;
    const { neighbours } = body;
    const reach = Math.max(TOUCH, 2 * body.settings.speed * this.seconds);
    neighbours.watch(body.x, body.y, reach);
    const { ids, count } = neighbours;
    const { boxes } = this.commons.grid;
    for (let i = 0; i < count; i++) if (gapBetween(boxes, id, ids[i]) <= reach) return true;
    return false;
  }

  private goAlone(member: Member): void {
    member.goneAt = this.steps;
    const isThinking = this.reconsider(member);
    const isStuck = member.route !== null && member.hasLostPatience(this.now);
    this.finish(member, isStuck ? 'blocked' : this.goOn(member, isThinking, ALONE));
  }

  /** `asker` is one that it is in the way of. */
  private takeTurn(member: Member, asker: Member | null, depth: number): void {
    const { mover, body } = member;
    if (member.readyAt !== this.steps) this.makeReady(member);
    member.goneAt = this.steps;
    const { route } = member;
    const isThinking = route !== null || mover.isSteered ? this.reconsider(member) : false;
    body.neighbours.watch(body.x, body.y, Math.max(TOUCH, body.settings.speed * this.seconds));
    let arrival: Arrival | null = route && this.endEarly(member, route);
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
      else member.settledFor = this.throngs.join(mover.route.goal, body);
    }
    mover.finish(this.seconds, arrival);
    this.noteVelocity(member);
  }

  /** Every so often it looks about, and at the way on. Returns whether it did. */
  private reconsider(member: Member): boolean {
    const { body, route, detour } = member;
    member.untilThought -= Math.max(body.settings.speed, LEAST_PACE) * this.seconds;
    if (member.untilThought > 0 && member.left > THOUGHT) return false;
    member.untilThought = THOUGHT + (member.untilThought % THOUGHT);
    member.swerves = false;
    body.neighbours.watch(body.x, body.y, SIGHT);
    const count = this.listInSight(member);
    member.hasCompany = count > 0;
    if (count === 0) member.jamMovedAt = this.now;
    for (let i = 0; i < count && member.isInsistent(this.now); i++) {
      const { mover, jamMovedAt } = this.byId[this.minded[i]]!;
      if (mover.route === null || !mover.settings.avoid) continue;
      member.jamMovedAt = Math.max(member.jamMovedAt, jamMovedAt);
    }
    if (route !== null && body.grounded && (detour.hasStrayed || count > 0)) {
      detour.review(route);
      member.aim();
    }
    return true;
  }

  /** Lists those that it can see in `minded`, and says how many. */
  private listInSight({ body, id }: Member): number {
    const { minded } = this;
    const { ids, count } = body.neighbours;
    const { boxes } = this.commons.grid;
    const { stepHeight } = body.settings;
    let seen = 0;
    for (let i = 0; i < count; i++) {
      minded[seen] = ids[i];
      // Whoever is over or under a ledge is in the way of a hop or a drop.
      seen += +(gapBetween(boxes, id, ids[i]) < SIGHT) & +(gapZ(boxes, id, ids[i]) < stepHeight);
    }
    return (this.mindedCount = seen);
  }

  private goOn(member: Member, isThinking: boolean, depth: number): Arrival | null {
    const { mover, body, route, detour, wishX, wishY } = member;
    const stride = body.settings.speed * this.seconds;
    if (route !== null) route.face(wishX, wishY);
    if (body.grounded && stride > 0 && (wishX !== 0 || wishY !== 0)) {
      if (isThinking) member.swerves = this.chooseWay(member, depth);
      else member.swerves &&= this.tryWay(member, depth);
      if (member.swerves) return null;
      const ahead = Math.min(stride, member.left);
      this.askForRoom(member, wishX * ahead, wishY * ahead, depth);
    }
    member.wayX = wishX;
    member.wayY = wishY;
    if (route === null) return mover.walk(this.seconds);
    if (detour.hasStrayed && body.grounded) detour.review(route);
    // The patience of a crowd takes the place of its own.
    if (member.hasCompany) route.wait();
    if (depth === ALONE || !body.grounded || !this.isHeldUp(member, route)) {
      return route.advance(body, this.seconds);
    }
    // To slide along somebody takes it off its line.
    member.aim();
    const ahead = Math.min(stride, route.distanceFrom(body));
    member.sidestep(member.wishX * ahead, member.wishY * ahead);
    return null;
  }

  /** Takes a step on the best way round those in sight. False if that is straight on. */
  private chooseWay(member: Member, depth: number): boolean {
    const { minded } = this;
    let count = this.mindedCount;
    if (member.isInsistent(this.now)) {
      // It minds only those who will not make room.
      count = 0;
      for (let i = 0; i < this.mindedCount; i++) {
        if (!this.byId[minded[i]]!.canYield(this.steps)) minded[count++] = minded[i];
      }
    }
    const penalties = (this.penalties[depth] ??= new Float64Array(STRAIGHT + 1));
    if (!weighWays(member, minded, count, penalties)) return false;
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
    const { body, wayX, wayY } = member;
    const stride = body.settings.speed * this.seconds;
    this.askForRoom(member, wayX * stride, wayY * stride, depth);
    const { x, y } = body;
    if (member.sidestep(wayX * stride, wayY * stride) > stride / 4) return true;
    body.arriveAt(x, y);
    return false;
  }

  private isHeldUp(member: Member, route: Route): boolean {
    const { body } = member;
    const share = Math.min(1, (body.settings.speed * this.seconds) / route.distanceFrom(body));
    const dx = (route.target.x - body.x) * share;
    const dy = (route.target.y - body.y) * share;
    return this.nextInTheWay(member, dx, dy, 0) >= 0;
  }

  private askForRoom(member: Member, dx: number, dy: number, depth: number): void {
    if (depth >= MAX_CHAIN) return;
    const { ids } = member.body.neighbours;
    for (let i = 0; (i = this.nextInTheWay(member, dx, dy, i)) >= 0; i++) {
      const other = this.byId[ids[i]]!;
      if (other.canYield(this.steps)) this.takeTurn(other, member, depth + 1);
    }
  }

  /** The place among its neighbours, from `first` on, of one that a move runs into, or -1. */
  private nextInTheWay({ body, id }: Member, dx: number, dy: number, first: number): number {
    const { ids, count } = body.neighbours;
    const { boxes } = this.commons.grid;
    const reach = Math.max(Math.abs(dx), Math.abs(dy));
    for (let i = first; i < count; i++) {
      const other = ids[i];
      if (gapBetween(boxes, id, other) > reach) continue;
      if (gapZ(boxes, id, other) >= body.settings.stepHeight) continue;
      if (movesUntilContact(boxes, id, other, dx, dy) <= 1) return i;
    }
    return -1;
  }

  /** Whether its own way takes it out of the other's. */
  private leadsAway({ body, wishX, wishY }: Member, { body: other }: Member): boolean {
    const { boxes } = this.commons.grid;
    const isAlongX = gapX(boxes, body.id, other.id) > gapY(boxes, body.id, other.id);
    return (
      (isAlongX ? wishX * Math.sign(body.x - other.x) : wishY * Math.sign(body.y - other.y)) > 0.3
    );
  }

  /** Backs away, and to the side. Beside a wall, whichever of the two is free remains. */
  private makeRoom(member: Member, asker: Member, depth: number): void {
    const { body } = member;
    const stride = body.settings.speed * this.seconds * Math.SQRT1_2;
    const { boxes } = this.commons.grid;
    const isAlongX = gapX(boxes, member.id, asker.id) > gapY(boxes, member.id, asker.id);
    const awayX = body.x - asker.body.x;
    const awayY = body.y - asker.body.y;
    const back = Math.sign(isAlongX ? awayX : awayY) * stride;
    if (member.dodged !== asker) {
      const aside = isAlongX ? awayY - asker.wayY / 4 : awayX - asker.wayX / 4;
      member.dodged = asker;
      member.dodgeSide = aside < 0 ? -1 : 1;
    }
    const dx = isAlongX ? back : member.dodgeSide * stride;
    const dy = isAlongX ? member.dodgeSide * stride : back;
    this.askForRoom(member, dx, dy, depth);
    const { x, y } = body;
    if (member.sidestep(dx, dy) >= NOISE) member.leavePost(x, y, this.leader!, this.now);
    if (Math.abs(isAlongX ? body.y - y : body.x - x) < NOISE) member.dodgeSide *= -1;
  }

  /** A walk ends beside whoever has its goal, or when nobody around has got on for a while. */
  private endEarly(member: Member, { goal }: Route): Arrival | null {
    const { body, id } = member;
    const { ids, count } = body.neighbours;
    const { boxes } = this.commons.grid;
    for (let i = 0; i < count; i++) {
      if (gapBetween(boxes, id, ids[i]) > TOUCH) continue;
      const other = this.byId[ids[i]]!;
      const { post, settledFor } = other;
      if (post === null || gapZ(boxes, id, other.id) >= body.settings.stepHeight) continue;
      if (wouldOverlap(body, goal, other.body, post)) return 'arrived';
      if (settledFor === null || !wouldOverlap(body, goal, other.body, settledFor)) continue;
      if (member.left < this.throngs.radius(goal, body)) return 'arrived';
    }
    return member.hasLostPatience(this.now) ? 'blocked' : null;
  }

  private noteVelocity({ mover, id }: Member): void {
    const { boxes } = this.commons.grid;
    const perSecond = mover.isIdle ? 0 : 1 / this.seconds;
    boxes[id * BOX + VELOCITY_X] = mover.movedX * perSecond;
    boxes[id * BOX + VELOCITY_Y] = mover.movedY * perSecond;
  }
}
