import type { Job } from '../../math/job.js';
import { TURN } from './floor-graph.js';
import { Guide } from './guide.js';
import { Landmark } from './landmark.js';
import { MAX_LANDMARKS, Nearness } from './nearness.js';
import type { Page } from './pages.js';
import type { StepTable } from './step-table.js';

/** No flood goes on in a graph of more nodes: it may have no end. */
const MAX_FLOODED = 5 * 2 ** 20;
/** One node in so many is looked at as a place for a landmark. A prime meets every column. */
const SAMPLE = 61;
/** Once searches have done so many times the work of a flood, a landmark that is out of date is replaced. */
const LIFETIME = 4;
/** The effort that a search spends on the steps that have changed, before it does without. */
const REPAIR = 1024;
/** The effort that they get, for each of a search's. */
const SHARE = 1.5;

/**
 * The landmarks of a step table. They are made and repaired a little after each long search, with
 * work in proportion to it. So they cost most where they help most, and never stop a frame.
 */
export class Landmarks {
  /** The oldest comes first. */
  readonly list: Landmark[] = [];
  private readonly nearness = new Nearness();
  /** Rises when a bound that was taken from them may no longer hold. */
  revision = 0;
  /** The nodes whose steps may have changed. */
  private readonly unchecked = new Set<number>();
  private workSinceNewest = 0;

  constructor(private readonly table: StepTable) {}

  invalidate(node: number): void {
    if (this.list.length > 0) this.unchecked.add(node);
  }

  dropPage({ start }: Page): void {
    this.nearness.clearPage(start);
  }

  /** Bounds toward some goals, or `null` if there are none for the scene as it is. */
  guideTo(goals: readonly number[]): Guide | null {
    this.repair(this.table.graph.effort + REPAIR);
    return this.unchecked.size > 0 || this.list.length === 0
      ? null
      : new Guide(this.list, this.nearness, goals);
  }

  /** Works on them after a search that took `searched`, and ended on `goal`. */
  *improve(goal: number, searched: number): Job {
    const { graph } = this.table;
    let work = SHARE * searched;
    this.workSinceNewest += searched;
    while (work > 0 && graph.capacity <= MAX_FLOODED) {
      const before = graph.effort;
      this.repair(before + Math.min(work, TURN));
      if (graph.effort === before && !this.plant(goal)) return;
      work -= graph.effort - before;
      yield;
    }
  }

  private repair(until: number): void {
    const { list, unchecked } = this;
    const { graph } = this.table;
    const before = graph.effort;
    for (const node of unchecked) {
      if (graph.effort >= until) break;
      unchecked.delete(node);
      for (const landmark of list) landmark.relax(node);
      graph.effort += 1 + (list.length >> 1);
    }
    if (graph.capacity <= MAX_FLOODED) for (const landmark of list) landmark.flood(until);
    if (graph.effort > before) this.revision++;
  }

  /** Begins another, if one is due. */
  private plant(goal: number): boolean {
    const { list, table } = this;
    const { capacity } = table.graph;
    let slot = list.length;
    if (slot === MAX_LANDMARKS) {
      if (this.workSinceNewest < LIFETIME * capacity) return false;
      const isCurrent = list[0].revision === table.graph.revision;
      if (isCurrent && list.some((landmark) => landmark.nearnessOf(goal) > 0)) return false;
      slot = list.shift()!.slot;
      this.nearness.clearSlot(slot);
    }
    this.revision++;
    list.push(new Landmark(table, this.nearness, slot, this.furthestFrom(goal)));
    this.workSinceNewest = 0;
    return true;
  }

  /** The node that is furthest from the landmarks that reach `goal`, or with none of those `goal`. */
  private furthestFrom(goal: number): number {
    const { graph } = this.table;
    const around = this.list.filter((landmark) => landmark.nearnessOf(goal) > 0);
    let [best, least] = [goal, Infinity];
    for (let node = 0; node < graph.capacity; node += SAMPLE) {
      let nearness = 0;
      for (const landmark of around) nearness = Math.max(nearness, landmark.nearnessOf(node));
      if (nearness > 0 && nearness < least && graph.floorOf(node) !== null) {
        [best, least] = [node, nearness];
      }
    }
    graph.effort += Math.ceil(graph.capacity / SAMPLE / 2);
    return best;
  }
}
