import type { Job } from '../../math/job.js';
import type { Approach } from './approaches.js';
import { MOST_PARTS } from './edges.js';
import { TURN } from './floor-graph.js';
import { Guide } from './guide.js';
import { Landmark } from './landmark.js';
import { MAX_LANDMARKS, Nearness } from './nearness.js';
import type { Network } from './network.js';
import type { Page } from './pages.js';

/** No flood goes on in a graph of more nodes: it may have no end. */
const MAX_FLOODED = 5 * 2 ** 20;
/** Once searches have done so many times the work of a flood, a landmark that is out of date is replaced. */
const LIFETIME = 4;
/** A search spends so much effort on the edges that have changed, if they are of so few subgoals. Or it does without. */
const [REPAIR, FEW] = [1024, 32];
/** The effort that they get for each of a search's. While each search finds the scene changed, most would be wasted. */
const [SHARE, RESTLESS_SHARE] = [3, 1 / 4];

/**
 * The landmarks of a chart. They are made and repaired a little after each long search, with
 * work in proportion to it. So they cost most where they help most.
 */
export class Landmarks {
  /** Rises when a bound that was taken from them may no longer hold. */
  revision = 0;
  /** The oldest comes first. */
  private readonly list: Landmark[] = [];
  readonly nearness = new Nearness();
  /** The subgoals whose edges may have changed. */
  private readonly unchecked = new Set<number>();
  private workSinceNewest = 0;
  /** Whether edges have changed since the last search. */
  private hasLost = false;

  constructor(private readonly network: Network) {}

  invalidate(subgoal: number): void {
    this.hasLost = true;
    if (this.list.length === 0) return;
    this.unchecked.add(subgoal);
    this.revision++;
  }

  dropPage(page: Page): void {
    this.network.subgoals.forEachOn(page, (subgoal) => {
      this.nearness.clear(subgoal);
      this.unchecked.delete(subgoal);
    });
  }

  /** Bounds toward some goals, or `null` if there are none for the scene as it is. */
  guideTo(approaches: readonly Approach[]): Guide | null {
    const { size } = this.unchecked;
    if (size > 0 && size <= FEW) this.repair(this.network.table.graph.effort + REPAIR);
    const done = this.list.filter((landmark) => landmark.isDone);
    if (this.unchecked.size > 0 || done.length === 0) return null;
    this.nearness.cover(this.network.subgoals.capacity);
    return new Guide(done, this.nearness, approaches);
  }

  /** Works on them after a search that took `searched`, and passed `subgoal`. */
  *improve(subgoal: number, searched: number): Job {
    const { graph } = this.network.table;
    let work = Math.ceil((this.hasLost ? RESTLESS_SHARE : SHARE) * searched);
    this.hasLost = false;
    this.workSinceNewest += searched;
    while (work > 0 && graph.capacity <= MAX_FLOODED) {
      const before = graph.effort;
      this.network.catchUp();
      this.repair(before + Math.min(work, TURN));
      if (graph.effort === before && !this.plant(subgoal)) return;
      work -= graph.effort - before;
      yield;
    }
  }

  private repair(until: number): void {
    const { list, unchecked } = this;
    const { graph } = this.network.table;
    const before = graph.effort;
    this.nearness.cover(this.network.subgoals.capacity);
    for (const subgoal of unchecked) {
      if (graph.effort >= until) break;
      unchecked.delete(subgoal);
      for (const landmark of list) landmark.reopen(subgoal);
      graph.effort++;
    }
    if (graph.capacity <= MAX_FLOODED) for (const landmark of list) landmark.flood(until);
    if (graph.effort > before) this.revision++;
  }

  /** Begins another, if one is due. */
  private plant(subgoal: number): boolean {
    const { list, network, nearness } = this;
    let slot = list.length;
    if (slot === MAX_LANDMARKS) {
      if (this.workSinceNewest < LIFETIME * network.subgoals.capacity) return false;
      const isCurrent = list[0].revision === network.table.graph.revision;
      if (isCurrent && list.some((landmark) => landmark.nearnessOf(subgoal) > 0)) return false;
      slot = list.shift()!.slot;
      nearness.clearSlot(slot);
    }
    this.revision++;
    list.push(new Landmark(network, nearness, slot, this.furthestFrom(subgoal)));
    this.workSinceNewest = 0;
    return true;
  }

  /**
   * A subgoal that is far from each of the landmarks that reach a given one, or with none of those itself.
   * To be far from them on average counts too, since the map's rim gives the best bounds.
   */
  private furthestFrom(subgoal: number): number {
    const { table, subgoals } = this.network;
    const around = this.list.filter((landmark) => landmark.nearnessOf(subgoal) > 0);
    let [best, most] = [subgoal, 0];
    subgoals.sample((other) => {
      let [least, sum] = [MOST_PARTS, 0];
      for (let i = 0; i < around.length; i++) {
        const distance = MOST_PARTS - around[i].nearnessOf(other);
        least = Math.min(least, distance);
        sum += distance;
      }
      const score = least === MOST_PARTS ? 0 : least * sum * sum * sum;
      if (score > most && table.isSubgoal(subgoals.nodeOf(other))) [best, most] = [other, score];
    });
    table.graph.effort += 1 + (subgoals.capacity >> 6);
    return best;
  }
}
