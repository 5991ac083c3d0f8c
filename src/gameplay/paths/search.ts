import FlatQueue from 'flatqueue';
import { FieldError } from '../../math/checks.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import type { Scene } from '../../scene/scene.js';
import type { Chart, Charts } from './charts.js';
import type { Estimate } from './estimate.js';
import type { FloorGraph } from './floor-graph.js';
import type { Goals } from './goals.js';
import { HARD, MIXED } from './links.js';
import { LongSearch } from './long-search.js';
import { firstOf, NONE, STEP_LENGTH } from './pages.js';
import type { Start } from './start.js';
import type { Steps } from './steps.js';
import { BELOW, Visits } from './visits.js';
import type { Route } from './visits.js';

/** How one search goes. */
export interface Plan {
  steps: Steps;
  estimate: Estimate;
  /** The most that a path may cost. */
  limit: number;
  /** Each node's parent is then its next step. */
  isBackward?: boolean;
}

/** The weight of the estimate. Of equal paths, it tries the one nearest the goal first. */
const EAGER = 1 + 2 ** -32;
/** A sum of steps that should equal `maxCost` may come out just over it. */
const COST_NOISE = 1e-9;
/** A map of more cells cannot be searched whole, so a search with no bound is stopped early there. */
const [VAST_MAP, VAST_SEARCH] = [2 ** 24, 2 ** 19];

/** An A* search over a floor graph, from cell to cell. Its caller takes it on, a node or a turn at a time. */
export class Search {
  readonly visits = new Visits();
  readonly long: LongSearch;
  /** The most that a path may cost. */
  limit = 0;
  /** Whether the graph may have changed since the search began. */
  wasPaused = false;
  private readonly queue = new FlatQueue<number>();
  private steps!: Steps;
  private chart!: Chart;
  private estimate!: Estimate;
  /** The nodes that it has settled. */
  private work = 0;
  private isBackward = false;
  private mostWork = Infinity;

  constructor(
    private readonly graph: FloorGraph,
    readonly charts: Charts,
  ) {
    this.long = new LongSearch(graph);
  }

  readonly isReached = (node: number): boolean => this.visits.isReached(node);

  routeTo(node: number): Route {
    return { nodes: this.visits.trailOf(node).reverse(), cost: this.visits.costOf(node) };
  }

  begin({ steps, estimate, limit, isBackward }: Plan): void {
    this.visits.clear(this.graph.capacity);
    this.steps = steps;
    this.chart = this.charts.of(steps);
    this.estimate = estimate;
    this.limit = Math.min(limit + COST_NOISE, Number.MAX_VALUE);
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
    this.offer(node, NONE, 0);
  }

  leave(start: Start): void {
    this.beginAt(start.node);
    for (const [node, { cost }] of start.exits) this.offer(node, start.node, cost);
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
      this.checkWork(++this.work);
      return node;
    }
    return NONE;
  }

  /** Refuses to go on, once so many nodes of a vast map have been settled. */
  checkWork(work: number): void {
    if (work < this.mostWork) return;
    throw new FieldError('maxCost', `the search passed ${VAST_SEARCH} cells; set one`);
  }

  /** Offers the nodes that a settled one leads to. */
  expand(node: number): void {
    if (this.steps.rules.stepCost !== undefined) return this.tryAround(node, 0);
    const { table, subgoals, network } = this.chart;
    const { graph } = this;
    const links = table.linksOf(node);
    const soFar = this.visits.costOf(node);
    const rate = table.rateOf(node);
    for (let easy = links & table.directions; easy !== 0; easy &= easy - 1) {
      const direction = firstOf(easy);
      this.offer(graph.alongside(node, direction), node, soFar + rate * STEP_LENGTH[direction]);
    }
    if (this.isBackward) {
      if (links & MIXED) this.tryAround(node, links);
    } else if (links & HARD && !table.isWarm) {
      this.tryAround(node, links);
    } else if (links & HARD) {
      const subgoal = subgoals.at(node);
      const { edges } = network;
      for (let end = network.hardEndOf(subgoal), i = network.firstOf(subgoal); i < end; i++) {
        this.offer(subgoals.nodeOf(edges.targetOf(i)), node, soFar + edges.costOf(i));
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
        this.offer(next, node, this.visits.costOf(node) + cost);
      }
    }
  }

  private offer(node: number, parent: number, cost: number): void {
    const { visits, graph } = this;
    if (cost >= visits.costOf(node) * BELOW || cost > this.limit) return;
    if (visits.isSettled(node)) return;
    visits.cover(graph.capacity);
    visits.reach(node, parent, cost);
    this.queue.push(node, cost + this.estimate.from(graph.xOf(node), graph.yOf(node)) * EAGER);
  }
}

function isVast({ terrain, layers }: Scene): boolean {
  if (terrain.heights.count > VAST_MAP) return true;
  return layers.some((layer) => layer instanceof TileLayer && layer.cells.count > VAST_MAP);
}
