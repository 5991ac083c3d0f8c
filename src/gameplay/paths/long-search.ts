import { withRoom } from '../../math/grow.js';
import type { Job } from '../../math/job.js';
import type { CellRange } from '../../math/shapes.js';
import { Approaches, comesBefore } from './approaches.js';
import type { Approach } from './approaches.js';
import { Buckets } from './buckets.js';
import type { Chart } from './charts.js';
import { PARTS } from './edges.js';
import type { Estimate } from './estimate.js';
import { TURN } from './floor-graph.js';
import type { FloorGraph } from './floor-graph.js';
import type { Goals } from './goals.js';
import type { Guide } from './guide.js';
import { NONE } from './pages.js';
import { PAUSED } from './runs.js';
import type { Start } from './start.js';
import { ABOVE, BELOW, Visits } from './visits.js';
import type { Route } from './visits.js';
import { WayBack } from './way-back.js';
import type { Source } from './way-back.js';

/** The weight of the estimate. Rounding must not put a cheapest path's nodes after its goal. */
const THOROUGH = 1 - 2 ** -20;
/** The width of the queue's buckets, in cells. */
const BUCKET = 1 / 8;

/** What a long search is asked. */
export interface Errand {
  chart: Chart;
  start: Start;
  goals: Goals;
  estimate: Estimate;
  /** The most that a path may cost. */
  limit: number;
  /** Scans stay within it. */
  window: CellRange;
}

/**
 * An A* search from subgoal to subgoal, by spans and hard steps. It tries all the cheapest ways, so
 * that the choice between them does not depend on how good the landmarks are.
 */
export class LongSearch {
  /** The nodes that it has settled. */
  work = 0;
  /** Whether there may be ways outside its window that it has not seen. */
  wasCut = false;
  /** The last span of the best way so far, and what that way costs. Until there is one, the limit. */
  best: Approach | null = null;
  cost = 0;
  private readonly queue = new Buckets();
  /** By subgoal. A parent under 0 is a source: the complement of its place in `sources`. */
  private readonly visits = new Visits();
  /** The estimate from each subgoal that has been reached. */
  private aheads = new Float32Array(0);
  /** The start's node, and then its exits. */
  private sources: Source[] = [];
  private errand!: Errand;
  private approaches!: Approaches;
  private guide: Guide | null = null;
  /** The landmarks' revision when the guide was made. */
  private consulted = -1;

  constructor(private readonly graph: FloorGraph) {}

  /** There must be a `best`. */
  get route(): Route {
    const { chart, window } = this.errand;
    return new WayBack(chart, window, this.visits).routeOf(this.sources, this.best!);
  }

  /** Joins the goals and the start to the subgoals. */
  *begin(errand: Errand): Job {
    const { chart, start, goals, estimate } = errand;
    this.errand = errand;
    this.approaches = new Approaches(chart.subgoals);
    this.best = this.guide = null;
    this.cost = errand.limit;
    this.consulted = -1;
    this.work = 0;
    this.wasCut = false;
    this.queue.clear(BUCKET * estimate.perCell);
    this.visits.clear();
    this.sources = [{ node: start.node, cost: 0 }];
    for (const [node, { cost }] of start.exits) this.sources.push({ node, cost });
    const ends = [...goals.keys()].filter((goal) => !this.graph.isLoose(goal));
    for (let rank = 0; rank < ends.length; rank++) while (!this.joinGoal(ends[rank], rank)) yield;
    for (let i = 0; i < this.sources.length; i++) while (!this.joinSource(i, ends)) yield;
  }

  /** Goes on until the graph's effort is `until`. True once it is done. */
  goOn(until: number): boolean {
    const { graph, queue, visits, approaches } = this;
    const { chart, window } = this.errand;
    const { network } = chart;
    this.catchUp();
    until = Math.max(until, graph.effort + 1);
    while (graph.effort < until) {
      const subgoal = queue.pop();
      if (subgoal === NONE || queue.floor > this.cost * ABOVE) return true;
      if (visits.isSettled(subgoal)) continue;
      const list = network.listOf(subgoal, window, until);
      if (list === PAUSED) {
        queue.push(subgoal, queue.key);
        break;
      }
      visits.settle(subgoal);
      this.wasCut ||= list !== subgoal;
      this.follow(subgoal, list);
      const last = approaches.from(subgoal);
      if (last !== undefined) for (const approach of last) this.arrive(approach);
      graph.effort++;
      this.work++;
    }
    return false;
  }

  /** False if its scan must go on in the next turn. */
  private joinGoal(goal: number, rank: number): boolean {
    const { table, subgoals, network } = this.errand.chart;
    if (table.isSubgoal(goal)) {
      this.approaches.add({ from: subgoals.at(goal), goal, rank, edge: 0, cost: 0, bound: 0 });
      return true;
    }
    const list = this.scan(goal);
    if (list === PAUSED) return false;
    const { edges } = network;
    for (let i = network.firstOf(list); i < network.endOf(list); i++) {
      const [from, cost, bound] = [edges.targetOf(i), edges.costOf(i), edges.boundOf(i)];
      this.approaches.add({ from, goal, rank, edge: i, cost, bound });
    }
    return true;
  }

  private joinSource(index: number, goals: number[]): boolean {
    const { table, subgoals, scanner } = this.errand.chart;
    const { node, cost } = this.sources[index];
    if (this.graph.isLoose(node)) return true;
    this.catchUp();
    if (table.isSubgoal(node)) {
      const subgoal = subgoals.at(node);
      this.makeRoom();
      if (cost < this.visits.costOf(subgoal)) this.reach(subgoal, ~index, cost);
      return true;
    }
    const list = this.scan(node);
    if (list === PAUSED) return false;
    this.follow(~index, list);
    for (const [rank, goal] of goals.entries()) {
      this.arrive({
        from: ~index,
        goal,
        rank,
        edge: -1,
        cost: scanner.costBetween(node, goal),
        bound: 0,
      });
    }
    return true;
  }

  private scan(node: number): number {
    const { network, scanner } = this.errand.chart;
    const list = network.spansFrom(node, this.errand.window, this.graph.effort + TURN);
    this.wasCut ||= scanner.wasCut;
    return list;
  }

  /** The scene may have changed between turns, and the landmarks with it. */
  private catchUp(): void {
    const { network, landmarks } = this.errand.chart;
    network.catchUp();
    if (this.consulted === landmarks.revision) return;
    this.guide = landmarks.guideTo(this.approaches.all);
    this.consulted = landmarks.revision;
  }

  private makeRoom(): void {
    const { subgoals, landmarks } = this.errand.chart;
    const { capacity } = subgoals;
    if (this.guide !== null) landmarks.nearness.cover(capacity);
    if (capacity <= this.aheads.length) return;
    this.aheads = withRoom(this.aheads, capacity);
    this.visits.cover(this.aheads.length);
  }

  private follow(from: number, list: number): void {
    this.makeRoom();
    const { visits } = this;
    const { network } = this.errand.chart;
    const { edges } = network;
    const soFar = this.costOf(from);
    for (let i = network.firstOf(list), end = network.endOf(list); i < end; i++) {
      const next = edges.targetOf(i);
      const cost = soFar + edges.costOf(i);
      if (cost < visits.costOf(next) * BELOW) this.reach(next, from, cost);
    }
  }

  private reach(subgoal: number, parent: number, cost: number): void {
    const { visits, aheads } = this;
    if (!visits.isReached(subgoal)) this.estimateFrom(subgoal);
    visits.reach(subgoal, parent, cost);
    this.queue.push(subgoal, cost + aheads[subgoal]);
  }

  private estimateFrom(subgoal: number): void {
    const { guide } = this;
    const { estimate, chart } = this.errand;
    const direct = estimate.from(chart.subgoals.xOf(subgoal), chart.subgoals.yOf(subgoal));
    const guided = guide === null ? 0 : guide.partsFrom(subgoal) / PARTS;
    // The greater of the two, with no branch.
    this.aheads[subgoal] = (direct + guided + Math.abs(direct - guided)) * (THOROUGH / 2);
  }

  private arrive(approach: Approach): void {
    const { best } = this;
    const cost = this.costOf(approach.from) + approach.cost;
    if (cost > this.cost * ABOVE || cost === Infinity) return;
    if (best !== null && cost >= this.cost * BELOW && !comesBefore(approach, best)) return;
    this.best = approach;
    this.cost = cost;
  }

  private costOf(parent: number): number {
    return parent < 0 ? this.sources[~parent].cost : this.visits.costOf(parent);
  }
}
