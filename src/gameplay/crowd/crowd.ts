import { sortRange } from '../../math/sort-range.js';
import type { Commons } from '../movers/commons.js';
import { Glider } from '../movers/glider.js';
import type { Mover } from '../movers/mover.js';
import { MOVER_FIELDS } from '../movers/settings.js';
import { Vicinity } from '../movers/vicinity.js';
import { join } from './dispersal.js';
import { Member } from './member.js';
import { Turns } from './turns.js';

/**
 * Steps the movers of a `Motion`. Those that avoid steer round whoever they see coming. That alone
 * jams, so those that could touch somebody go last, in order of rank.
 */
export class Crowd {
  /** In the order added. Those that were removed stay until the next reading of `members`. */
  private readonly all: Member[] = [];
  private hasGaps = false;
  /** These two are by the numbers of their boxes. */
  private readonly byId: (Member | null)[] = [];
  private readonly ranks: number[] = [];
  private readonly queue: number[] = [];
  private readonly spare: number[] = [];
  private readonly turns: Turns;
  private readonly scout: Glider;
  private readonly byRank = (a: number, b: number): number => this.ranks[a] - this.ranks[b];

  constructor(private readonly commons: Commons) {
    this.turns = new Turns(commons.grid, this.byId);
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
    this.all.push(member);
    this.byId[member.id] = member;
    this.ranks[member.id] = member.rank;
    member.noteVelocity(1);
  }

  remove({ body }: Mover): void {
    this.turns.throngs.leave(this.byId[body.id]!);
    this.byId[body.id] = null;
    this.hasGaps = true;
  }

  animate(): void {
    const { members } = this;
    for (let i = 0; i < members.length; i++) members[i].mover.animate();
  }

  step(seconds: number): void {
    const { members, queue, commons, turns } = this;
    turns.beginStep(seconds);
    if (commons.hasNewcomers) {
      commons.hasNewcomers = false;
      for (const member of members) if (member.body.neighbours.isLoose) join(member);
    }
    let count = 0;
    for (let i = 0; i < members.length; i++) {
      const member = members[i];
      if ((member.isIdle && member.body.isAtRest) || turns.goIfFree(member)) continue;
      this.ranks[member.id] = member.rank;
      queue[count++] = member.id;
    }
    sortRange(queue, this.spare, count, this.byRank);
    for (let i = 0; i < count; i++) turns.lead(this.byId[queue[i]]!);
  }
}
