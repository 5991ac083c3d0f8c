import { Landmark } from './landmark.js';
import { PAGE_NODES } from './pages.js';
import type { Page } from './pages.js';
import type { StepTable } from './step-table.js';

const MAX_LANDMARKS = 12;
/** A large map has fewer, so that they hold at most so many numbers between them. */
const MAX_NUMBERS = 2 ** 25;
/** No flood goes on in a graph of more nodes: it may have no end. */
const MAX_FLOODED = 2 ** 23;
/** One node in so many is looked at as a place for a landmark. A prime meets every column. */
const SAMPLE = 61;
/** Once searches have done so many times the work of a flood, the oldest landmark is replaced. */
const LIFETIME = 4;
/** The effort that a search spends on the steps that have changed, before it does without. */
const REPAIR = 4096;

/**
 * The landmarks of a step table. They are made and repaired a little after each long search, with no
 * more work than that took. So they cost most where they help most, and never stop a frame.
 */
export class Landmarks {
  /** The oldest comes first. */
  readonly list: Landmark[] = [];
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
    for (const { nearness } of this.list) nearness.fill(0, start, start + PAGE_NODES);
  }

  /** Those that give a bound for the scene as it is. */
  usable(): readonly Landmark[] {
    this.repair(this.table.graph.effort + REPAIR);
    return this.unchecked.size === 0 ? this.list : [];
  }

  /** Spends at most `work` on them, after a search from `start`. It pauses after each `turn`. */
  *improve(start: number, work: number, turn: number): Generator<void, void> {
    const { graph } = this.table;
    this.workSinceNewest += work;
    while (work > 0 && graph.capacity <= MAX_FLOODED) {
      const before = graph.effort;
      this.repair(before + Math.min(work, turn));
      if (graph.effort === before && !this.plant(start)) return;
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
  private plant(start: number): boolean {
    const { list, table } = this;
    const { capacity } = table.graph;
    const most = Math.min(MAX_LANDMARKS, Math.floor(MAX_NUMBERS / capacity));
    if (list.length >= most && this.workSinceNewest < LIFETIME * capacity) return false;
    list.splice(0, list.length - most + 1);
    list.push(new Landmark(table, this.furthestFrom(start)));
    this.workSinceNewest = 0;
    return true;
  }

  /** The node that is furthest from the landmarks that reach `start`, or with none of those `start`. */
  private furthestFrom(start: number): number {
    const { graph } = this.table;
    const around = this.list.filter((landmark) => landmark.nearnessOf(start) > 0);
    let [best, least] = [start, Infinity];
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
