import { areWithin } from '../../scene/entities/box-grid.js';
import { areLevel } from './contact.js';
import type { Member } from './member.js';
import { weighWays } from './steering.js';

/** How far beyond its box a member notices others, in cells. */
const SIGHT = 1.25;

/** What the member that is thinking can see. */
export class Outlook {
  /** The numbers of the boxes in sight. Only the first `count` are meant. */
  private readonly seen: number[] = [];
  private count = 0;
  private isInsistent = false;

  /** `members` are by the numbers of their boxes. */
  constructor(private readonly members: readonly (Member | null)[]) {}

  /** Looks at those around it, and at the way on. */
  lookAbout(member: Member, now: number): void {
    const { body, route, detour } = member;
    this.list(member);
    this.isInsistent = member.isInsistent(now);
    member.swerves = false;
    member.hasCompany = this.count > 0;
    if (!member.hasCompany) member.jamMovedAt = now;
    for (let i = 0; i < this.count && this.isInsistent; i++) {
      const { mover, jamMovedAt } = this.members[this.seen[i]]!;
      if (mover.route === null || !mover.settings.avoid) continue;
      member.jamMovedAt = Math.max(member.jamMovedAt, jamMovedAt);
    }
    if (route !== null && body.grounded && (detour.hasStrayed || member.hasCompany)) {
      detour.review(route);
      member.aim();
    }
  }

  /** As `weighWays`. An insistent member minds only those who will not make room in this step. */
  weigh(member: Member, step: number, penalties: Float64Array): boolean {
    const { seen, members } = this;
    let count = 0;
    for (let i = 0; i < this.count; i++) {
      if (!this.isInsistent || !members[seen[i]]!.canYield(step)) seen[count++] = seen[i];
    }
    return count > 0 && weighWays(member, seen, count, penalties);
  }

  private list({ body, id }: Member): void {
    const { neighbours } = body;
    neighbours.watch(body.x, body.y, SIGHT);
    const { ids, count } = neighbours;
    const { boxes } = body.commons.grid;
    this.count = 0;
    for (let i = 0; i < count; i++) {
      this.seen[this.count] = ids[i];
      this.count += +areWithin(boxes, id, ids[i], SIGHT) & +areLevel(body, ids[i]);
    }
  }
}
