import { emptyBox } from '../../math/shapes.js';
import { EntityList } from '../../scene/entities/entity-list.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import type { Mover } from '../movers/mover.js';
import type { Arrival, Route } from '../movers/route.js';
import { belongsTo, NOISE } from '../world/block.js';
import { gapX, gapY, movesUntilContact } from './contact.js';
import { Member } from './member.js';
import { STRAIGHT, takeBestWay, WAY_X, WAY_Y, weighWays } from './steering.js';
import { isAsNearAsCanBe } from './throng.js';

/** How far beyond its box a member notices others, in cells. */
const SIGHT = 1.25;
/** Seconds without progress: before it stops going round those who can make room, and gives up. */
const [POLITENESS, PATIENCE] = [0.4, 3];
/** Steps between two looks at the way on. */
const REVIEW = 6;
/** Directions that it tries in one step, where walls are in the way. */
const TRIES = 4;
/** How many may make room for one another in a row. */
const MAX_CHAIN = 64;

/**
 * Steps the movers that avoid. Each steers round those that it sees coming. That alone jams, so
 * they go in order of rank, and whoever is in the way and has yet to go makes room first, asking
 * the same of the next. Those that stood go back afterwards.
 */
export class Crowd {
  private readonly members = new Map<Entity, Member>();
  /** Those that avoid, by rank. */
  private readonly avoiders: Member[] = [];
  private readonly found = new EntityList();
  private readonly box = emptyBox();
  private readonly penalties: Float64Array[] = [];
  private now = 0;
  private seconds = 0;
  private steps = 0;
  /** The place in `avoiders` of the one for whom room is being made. */
  private leader = 0;
  private readonly isMover = (entity: Entity): boolean =>
    this.members.has(entity) && !entity.shape.walkable;

  constructor(private readonly scene: Scene) {}

  forget(entity: Entity): void {
    this.members.delete(entity);
  }

  /** The movers that do not avoid have had this step already. */
  step(movers: readonly Mover[], seconds: number): void {
    const { avoiders } = this;
    this.now += seconds;
    this.seconds = seconds;
    this.steps++;
    let count = 0;
    for (let i = 0; i < movers.length; i++) {
      const mover = movers[i];
      const member = this.members.get(mover.entity) ?? this.enrol(mover);
      member.hasGone = !mover.settings.avoid;
      if (member.hasGone) this.noteVelocity(member);
      else {
        mover.body.around.meets = this.isMover;
        mover.body.around.forget();
        mover.begin();
        member.plan(this.now);
        avoiders[count++] = member;
      }
    }
    avoiders.length = count;
    for (let i = 0; i < count; i++) this.lookAround(avoiders[i]);
    avoiders.sort(byRank);
    for (this.leader = 0; this.leader < count; this.leader++) {
      if (!avoiders[this.leader].hasGone) this.takeTurn(avoiders[this.leader], null, 0);
    }
  }

  private enrol(mover: Mover): Member {
    const member = new Member(mover, this.isMover);
    this.members.set(mover.entity, member);
    return member;
  }

  private lookAround(member: Member): void {
    const { box } = this;
    const { entity, settings } = member.mover;
    const sight = SIGHT + settings.speed * this.seconds;
    entity.getBox(box);
    box.x0 -= sight;
    box.y0 -= sight;
    box.x1 += sight;
    box.y1 += sight;
    // Whoever is over or under a ledge is in the way of a hop or a drop.
    box.z0 -= settings.stepHeight;
    box.z1 += settings.stepHeight;
    const { items, count } = this.scene.findInBox(box, this.found);
    member.nearCount = 0;
    for (let i = 0; i < count; i++) {
      const other = items[i];
      if (!this.isMover(other) || belongsTo(other, entity) || belongsTo(entity, other)) continue;
      const neighbour = this.members.get(other)!;
      member.near[member.nearCount++] = neighbour;
      if (neighbour.mover.route !== null && neighbour.mover.settings.avoid) {
        member.jamMovedAt = Math.max(member.jamMovedAt, neighbour.jamMovedAt);
      }
    }
  }

  /** `asker` is one that it is in the way of. */
  private takeTurn(member: Member, asker: Member | null, depth: number): void {
    const { mover, body, route, detour } = member;
    member.hasGone = true;
    const isDue = (this.steps + mover.entity.order) % REVIEW === 0;
    if (route !== null && body.grounded && isDue && (detour.hasStrayed || member.nearCount > 0)) {
      detour.review(route);
      member.aim();
    }
    let arrival: Arrival | null = route && this.endEarly(member, route);
    if (arrival === null && (asker === null || this.leadsAway(member, asker))) {
      arrival = this.goOn(member, depth);
    }
    if (arrival === null && asker !== null && mover.movedX === 0 && mover.movedY === 0) {
      this.makeRoom(member, asker, depth);
    }
    if (arrival !== null && route === mover.route) member.settledFor = route!.goal;
    else if (arrival !== null) member.stayHere();
    this.noteVelocity(member);
    mover.finish(this.seconds, arrival);
  }

  private goOn(member: Member, depth: number): Arrival | null {
    const { mover, body, route, detour, wishX, wishY } = member;
    const stride = body.settings.speed * this.seconds;
    const isFree = member.nearCount === 0 || !body.grounded || stride === 0;
    if (route !== null) route.face(wishX, wishY);
    if (!isFree && (wishX !== 0 || wishY !== 0)) {
      const penalties = (this.penalties[depth] ??= new Float64Array(STRAIGHT + 1));
      weighWays(member, this.now - member.nearerAt > POLITENESS, penalties);
      for (let tries = 0; tries < TRIES; tries++) {
        const way = takeBestWay(penalties);
        if (way === STRAIGHT || way < 0) break;
        const dx = (member.wayX = WAY_X[way]) * stride;
        const dy = (member.wayY = WAY_Y[way]) * stride;
        this.askForRoom(member, dx, dy, depth);
        const { x, y } = body;
        if (member.sidestep(dx, dy) > stride / 4) return null;
        body.arriveAt(x, y);
      }
      const ahead = Math.min(stride, member.left);
      this.askForRoom(member, wishX * ahead, wishY * ahead, depth);
    }
    member.wayX = wishX;
    member.wayY = wishY;
    if (route === null) return mover.walk(this.seconds);
    if (detour.hasStrayed && body.grounded) detour.review(route);
    // The patience of a crowd takes the place of its own.
    if (member.nearCount > 0) route.wait();
    if (!body.grounded || !this.isHeldUp(member, route)) return route.advance(body, this.seconds);
    // To slide along somebody takes it off its line.
    member.aim();
    const ahead = Math.min(stride, route.distanceFrom(body));
    member.sidestep(member.wishX * ahead, member.wishY * ahead);
    return null;
  }

  private isHeldUp({ body, near, nearCount }: Member, route: Route): boolean {
    const share = Math.min(1, (body.settings.speed * this.seconds) / route.distanceFrom(body));
    const dx = (route.target.x - body.x) * share;
    const dy = (route.target.y - body.y) * share;
    for (let i = 0; i < nearCount; i++) {
      if (movesUntilContact(body, near[i].body, dx, dy) < 1) return true;
    }
    return false;
  }

  private askForRoom(member: Member, dx: number, dy: number, depth: number): void {
    for (let i = 0; i < member.nearCount && depth < MAX_CHAIN; i++) {
      const other = member.near[i];
      if (other.yieldsTo(member) && movesUntilContact(member.body, other.body, dx, dy) <= 1) {
        this.takeTurn(other, member, depth + 1);
      }
    }
    // Those that are not solid leave no trace in the scene's changes.
    member.body.around.forget();
  }

  /** Whether its own way takes it out of the other's. */
  private leadsAway({ body, wishX, wishY }: Member, { body: other }: Member): boolean {
    const isAlongX = gapX(body, other) > gapY(body, other);
    return (
      (isAlongX ? wishX * Math.sign(body.x - other.x) : wishY * Math.sign(body.y - other.y)) > 0.3
    );
  }

  /** Backs away, and to the side. Beside a wall, whichever of the two is free remains. */
  private makeRoom(member: Member, asker: Member, depth: number): void {
    const { body } = member;
    const stride = body.settings.speed * this.seconds * Math.SQRT1_2;
    const isAlongX = gapX(body, asker.body) > gapY(body, asker.body);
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
    if (member.sidestep(dx, dy) < NOISE) member.dodgeSide *= -1;
    else member.leavePost(x, y, this.avoiders[this.leader], this.now);
  }

  /** A walk ends beside whoever has its goal, or when nobody around has got on for a while. */
  private endEarly(member: Member, { goal }: Route): Arrival | null {
    if (member.nearCount === 0) member.jamMovedAt = this.now;
    if (isAsNearAsCanBe(member, goal, this.avoiders)) return 'arrived';
    return this.now - Math.max(member.nearerAt, member.jamMovedAt) > PATIENCE ? 'blocked' : null;
  }

  private noteVelocity(member: Member): void {
    member.velocityX = member.mover.movedX / this.seconds;
    member.velocityY = member.mover.movedY / this.seconds;
  }
}

function byRank(a: Member, b: Member): number {
  return a.rank - b.rank || a.mover.entity.order - b.mover.entity.order;
}
