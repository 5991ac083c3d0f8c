import FlatQueue from 'flatqueue';
import { FieldError } from '../../math/checks.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import type { Scene } from '../../scene/scene.js';
import type { Charts } from './charts.js';
import type { Estimate } from './estimate.js';
import type { FloorGraph } from './floor-graph.js';
import type { Goals } from './goals.js';
import { JUMPED, Jumper } from './jumper.js';
import { firstOf, IN_PAGE, NONE, STEP_LENGTH } from './pages.js';
import type { Start } from './start.js';
import { EASY, HARD, MIXED } from './links.js';
import type { StepTable } from './step-table.js';
import type { Steps } from './steps.js';
import { Visits } from './visits.js';

/** How one search goes. */
export interface Plan {
  steps: Steps;
  estimate: Estimate;
  /** The most that a path may cost. */
  limit: number;
  /**
   * With these the search is thorough. It jumps, settles every node where a cheapest path could turn,
   * and chooses between equal ways by their places. Its result then depends on the scene alone,
   * however good the estimate is.
   */
  jumps?: { goals: Goals; reach: number };
  /** Each node's parent is then its next step. */
  isBackward?: boolean;
}

/** Weights of the estimate. Of equal paths, the first tries the one nearest the goal first, and the second last. */
const [EAGER, THOROUGH] = [1 + 2 ** -32, 1 - 2 ** -20];
/** Costs that differ by less than this share are equal. */
const TIE = 2 ** -40;
/** A sum of steps that should equal `maxCost` may come out just over it. */
const COST_NOISE = 1e-9;
/** A map of more cells cannot be searched whole, so a search with no bound is stopped early there. */
const [VAST_MAP, VAST_SEARCH] = [2 ** 24, 2 ** 19];

/** An A* search over a floor graph. Its caller takes it on, a node or a turn at a time. */
export class Search {
  readonly visits: Visits;
  /** The effort of the last search itself, without that of making the graph. */
  work = 0;
  /** Whether the graph may have changed since the search began. */
  wasPaused = false;
  private readonly queue = new FlatQueue<number>();
  private steps!: Steps;
  private table!: StepTable;
  private estimate!: Estimate;
  private jumper: Jumper | null = null;
  private limit = 0;
  private isBackward = false;
  private mostWork = Infinity;

  constructor(
    private readonly graph: FloorGraph,
    readonly charts: Charts,
  ) {
    this.visits = new Visits(graph);
  }

  readonly isReached = (node: number): boolean => this.visits.isReached(node);

  /** The nodes from one that is settled to where the search began. */
  trailOf(node: number): number[] {
    const nodes = [];
    while (node !== NONE) {
      const parent = this.visits.parentOf(node);
      const hasJumped = (this.visits.wayOf(node) & JUMPED) !== 0;
      do {
        nodes.push(node);
        node = hasJumped ? this.jumper!.stepBack(node, parent) : parent;
      } while (node !== parent);
    }
    return nodes;
  }

  begin({ steps, estimate, limit, jumps, isBackward }: Plan): void {
    this.visits.clear();
    this.steps = steps;
    const chart = this.charts.of(steps);
    this.table = chart.table;
    this.estimate = estimate;
    this.limit = Math.min(limit + COST_NOISE, Number.MAX_VALUE);
    this.jumper = jumps ? new Jumper(this, chart, jumps.goals, estimate, jumps.reach) : null;
    this.isBackward = isBackward ?? false;
    this.mostWork = limit === Infinity && isVast(this.graph.scene) ? VAST_SEARCH : Infinity;
    this.work = 0;
    this.wasPaused = false;
    this.queue.clear();
  }

  /** Whether it should make way for a new one, since the graph has become much smaller. */
  get isTooLarge(): boolean {
    return this.visits.capacity > 4 * this.graph.capacity;
  }

  beginAt(node: number): void {
    this.offer(node, NONE, 0, EASY);
  }

  leave(start: Start): void {
    this.beginAt(start.node);
    for (const [node, { cost }] of start.exits) this.offer(node, start.node, cost, EASY);
  }

  /** Settles the next node, or gives `NONE`. */
  next(): number {
    const { queue, visits, graph } = this;
    while (queue.length > 0) {
      const node = queue.pop()!;
      if (visits.isSettled(node)) continue;
      visits.settle(node);
      if (this.wasPaused && !(graph.has(node) && this.steps.unit.fits(node))) continue;
      graph.effort++;
      if (++this.work >= this.mostWork) {
        throw new FieldError('maxCost', `the search passed ${VAST_SEARCH} cells; set one`);
      }
      return node;
    }
    return NONE;
  }

  /** Offers the nodes that a settled one leads to. */
  expand(node: number): void {
    if (this.steps.rules.stepCost !== undefined) return this.tryAround(node, 0);
    const { table, graph } = this;
    const links = table.linksOf(node);
    const soFar = this.visits.costOf(node);
    let easy = links & table.directions & this.visits.wayOf(node);
    const rate = easy === 0 ? 0 : table.rateOf(node);
    if (this.jumper === null) {
      for (; easy !== 0; easy &= easy - 1) {
        const direction = firstOf(easy);
        const next = graph.alongside(node, direction);
        const cost = soFar + rate * STEP_LENGTH[direction];
        if (cost < this.visits.costOf(next)) this.offer(next, node, cost, EASY);
      }
    } else if (links & HARD) {
      this.jumper.step(node, links, easy, rate);
    } else if (easy !== 0) {
      const work = this.jumper.jump(node, easy, rate);
      this.work += work;
      graph.effort += work;
    }
    if (this.isBackward) {
      if (links & MIXED) this.tryAround(node, links);
    } else if (links & HARD && !table.isWarm) {
      this.tryAround(node, links);
    } else if (links & HARD) {
      const { firsts, ends, targets, costs } = table.hardStepsOf(node);
      for (let i = firsts[node & IN_PAGE], end = ends[node & IN_PAGE]; i < end; i++) {
        const cost = soFar + costs[i];
        if (this.mayImprove(targets[i], cost)) this.offer(targets[i], node, cost, EASY);
      }
    }
  }

  /** Goes on to the cheapest of some goals, or `NONE`. Gives `null` when the graph's effort is `until`. */
  findGoal(goals: Goals, until: number): number | null {
    const { graph, estimate } = this;
    while (graph.effort < until) {
      const node = this.next();
      if (node === NONE) return NONE;
      const isNear = estimate.distanceFrom(graph.xOf(node), graph.yOf(node)) === 0;
      if (isNear && goals.has(node)) return node;
      this.expand(node);
    }
    return null;
  }

  /** Of the goals that cost as much as a settled one, the first. */
  firstAsCheapAs(settled: number, goals: readonly number[]): number {
    const most = this.visits.costOf(settled) * (1 + TIE);
    return goals.find((goal) => this.visits.costOf(goal) <= most) ?? settled;
  }

  /** Sorts the queue again, after the estimate has changed. */
  reorder(): void {
    const { queue } = this;
    const open = new Set(queue.ids.slice(0, queue.length));
    queue.clear();
    for (const node of open) if (!this.visits.isSettled(node)) this.enqueue(node);
  }

  /** Asks the rules about each step from a node, or backward to it, but for those that are `easy`. */
  private tryAround(node: number, easy: number): void {
    const { graph, steps, isBackward } = this;
    if (graph.isLoose(node)) return;
    for (let direction = 0; direction < steps.rules.neighbors; direction++) {
      const twin = easy & (1 << direction) ? graph.alongside(node, direction) : NONE;
      for (let next = graph.beside(node, direction); next !== NONE; next = graph.above(next)) {
        if (next === twin || this.visits.isSettled(next)) continue;
        if (isBackward && !steps.unit.fits(next)) continue;
        graph.effort++;
        const cost = isBackward
          ? steps.cost(next, node, direction ^ 2)
          : steps.cost(node, next, direction);
        this.offer(next, node, this.visits.costOf(node) + cost, EASY);
      }
    }
  }

  /** Whether a way to a node is at least as cheap as any that is known. */
  mayImprove(node: number, cost: number): boolean {
    return cost <= this.visits.costOf(node) * (1 + TIE);
  }

  /** `way` has the easy steps that are worth taking from the node, and may be `JUMPED`. */
  offer(node: number, parent: number, cost: number, way: number): void {
    const { visits } = this;
    if (cost > this.limit || visits.isSettled(node)) return;
    const known = visits.costOf(node);
    if (cost < known * (1 - TIE)) {
      visits.reach(node, parent, cost, way);
      this.enqueue(node);
    } else if (this.jumper !== null && cost <= known * (1 + TIE)) {
      this.breakTie(node, parent, cost, way);
    }
  }

  private breakTie(node: number, parent: number, cost: number, way: number): void {
    const { visits } = this;
    const [oldParent, oldWay] = [visits.parentOf(node), visits.wayOf(node)];
    // A step that either way makes needless is needless.
    const kept = (way & oldWay) | JUMPED;
    if (this.comesBefore(parent, oldParent)) visits.reach(node, parent, cost, way & kept);
    else visits.reach(node, oldParent, visits.costOf(node), oldWay & kept);
  }

  private enqueue(node: number): void {
    const { graph } = this;
    const ahead = this.estimate.from(node, graph.xOf(node), graph.yOf(node));
    this.queue.push(
      node,
      this.visits.costOf(node) + ahead * (this.jumper === null ? EAGER : THOROUGH),
    );
  }

  /** Nodes' numbers will not do, since they depend on where earlier searches went. */
  private comesBefore(a: number, b: number): boolean {
    const { graph } = this;
    const order = graph.xOf(a) - graph.xOf(b) || graph.yOf(a) - graph.yOf(b);
    return (order || graph.pageOf(a).storey - graph.pageOf(b).storey) < 0;
  }
}

function isVast({ terrain, layers }: Scene): boolean {
  if (terrain.heights.count > VAST_MAP) return true;
  return layers.some((layer) => layer instanceof TileLayer && layer.cells.count > VAST_MAP);
}
