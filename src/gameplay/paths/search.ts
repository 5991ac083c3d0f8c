import FlatQueue from 'flatqueue';
import { FieldError } from '../../math/checks.js';
import { withRoom } from '../../math/grow.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import type { Scene } from '../../scene/scene.js';
import type { Estimate } from './estimate.js';
import type { FloorGraph } from './floor-graph.js';
import type { Goals } from './goals.js';
import { JUMPED, Jumper } from './jumper.js';
import type { Reach } from './jumper.js';
import { firstOf, IN_PAGE, NONE, STEP_LENGTH } from './pages.js';
import type { Start } from './start.js';
import { EASY, HARD, MIXED } from './step-table.js';
import type { StepTable } from './step-table.js';
import type { Steps } from './steps.js';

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
  jumps?: { goals: Goals; reach: Reach };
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

/** The state of an A* search over a floor graph. Its arrays are kept between queries, and never cleared. */
export class Search {
  /** For each node that the last search reached: the cost of getting there, and the node before. */
  costs = new Float64Array(0);
  parents = new Int32Array(0);
  /** The effort of the last search itself, without that of making the graph. */
  work = 0;
  /** Whether the graph may have changed since the search began. */
  wasPaused = false;
  /** For each node, how the search came there, and the easy steps that are worth taking from it. */
  private ways = new Uint16Array(0);
  /** `reached` for a node that this search has reached, and one more once that is final. */
  private marks = new Uint32Array(0);
  private reached = 0;
  private readonly queue = new FlatQueue<number>();
  private steps!: Steps;
  private table!: StepTable;
  private estimate!: Estimate;
  private jumper: Jumper | null = null;
  private limit = 0;
  private isThorough = false;
  private isBackward = false;
  private mostWork = Infinity;

  constructor(private readonly graph: FloorGraph) {}

  readonly isReached = (node: number): boolean => this.marks[node] >= this.reached;

  /** Whether the last search found the cheapest way to a node. */
  isSettled(node: number): boolean {
    return this.marks[node] > this.reached;
  }

  /** The nodes from one that is settled to where the search began. */
  trailOf(node: number): number[] {
    const nodes = [];
    while (node !== NONE) {
      const parent = this.parents[node];
      const hasJumped = (this.ways[node] & JUMPED) !== 0;
      do {
        nodes.push(node);
        node = hasJumped ? this.jumper!.stepBack(node, parent) : parent;
      } while (node !== parent);
    }
    return nodes;
  }

  begin({ steps, estimate, limit, jumps, isBackward }: Plan): void {
    if (this.reached > 2 ** 29) {
      this.marks.fill(0);
      this.reached = 0;
    }
    this.reached += 2;
    this.steps = steps;
    this.table = steps.table;
    this.estimate = estimate;
    this.limit = Math.min(limit + COST_NOISE, Number.MAX_VALUE);
    this.jumper = jumps ? new Jumper(this, this.table, jumps.goals, estimate, jumps.reach) : null;
    this.isThorough = jumps !== undefined;
    this.isBackward = isBackward ?? false;
    this.mostWork = limit === Infinity && isVast(this.graph.scene) ? VAST_SEARCH : Infinity;
    this.work = 0;
    this.wasPaused = false;
    this.queue.clear();
  }

  /** Whether it should make way for a new one, since the graph has become much smaller. */
  get isTooLarge(): boolean {
    return this.marks.length > 4 * this.graph.capacity;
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
    const { queue, marks, reached, graph } = this;
    while (queue.length > 0) {
      const node = queue.pop()!;
      if (marks[node] !== reached) continue;
      marks[node]++;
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
    const soFar = this.costs[node];
    let easy = links & table.directions & this.ways[node];
    const rate = easy === 0 ? 0 : table.rateOf(node);
    if (this.jumper === null) {
      for (; easy !== 0; easy &= easy - 1) {
        const direction = firstOf(easy);
        const next = graph.alongside(node, direction);
        const cost = soFar + rate * STEP_LENGTH[direction];
        if (this.improves(next, cost)) this.offer(next, node, cost, EASY);
      }
    } else if (easy !== 0) {
      const work = this.jumper.jump(node, links, easy, rate);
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
    const most = this.costs[settled] * (1 + TIE);
    return goals.find((goal) => this.isReached(goal) && this.costs[goal] <= most) ?? settled;
  }

  /** Sorts the queue again, after the estimate has changed. */
  reorder(): void {
    const { queue } = this;
    const open = new Set(queue.ids.slice(0, queue.length));
    queue.clear();
    for (const node of open) if (!this.isSettled(node)) this.enqueue(node);
  }

  /** Asks the rules about each step from a node, or backward to it, but for those that are `easy`. */
  private tryAround(node: number, easy: number): void {
    const { graph, steps, isBackward } = this;
    if (graph.isLoose(node)) return;
    for (let direction = 0; direction < steps.rules.neighbors; direction++) {
      const twin = easy & (1 << direction) ? graph.alongside(node, direction) : NONE;
      for (let next = graph.beside(node, direction); next !== NONE; next = graph.above(next)) {
        if (next === twin || (next < this.marks.length && this.isSettled(next))) continue;
        if (isBackward && !steps.unit.fits(next)) continue;
        graph.effort++;
        const cost = isBackward
          ? steps.cost(next, node, direction ^ 2)
          : steps.cost(node, next, direction);
        this.offer(next, node, this.costs[node] + cost, EASY);
      }
    }
  }

  private improves(node: number, cost: number): boolean {
    return node >= this.marks.length || this.marks[node] < this.reached || cost < this.costs[node];
  }

  /** Whether a way to a node is at least as cheap as any that is known. */
  mayImprove(node: number, cost: number): boolean {
    if (node >= this.marks.length || this.marks[node] < this.reached) return true;
    return cost <= this.costs[node] * (1 + TIE);
  }

  /** `way` has the easy steps that are worth taking from the node, and may be `JUMPED`. */
  offer(node: number, parent: number, cost: number, way: number): void {
    if (cost > this.limit || !this.mayImprove(node, cost)) return;
    if (node >= this.marks.length) this.grow();
    if (this.isSettled(node)) return;
    const isTie = this.marks[node] === this.reached && cost >= this.costs[node] * (1 - TIE);
    if (isTie) {
      if (!this.isThorough) return;
      // A step that either way makes needless is needless.
      const onward = way & this.ways[node] & EASY;
      const wins = this.comesBefore(parent, this.parents[node]);
      way = ((wins ? way : this.ways[node]) & ~EASY) | onward;
      this.ways[node] = way;
      if (!wins) return;
    }
    this.marks[node] = this.reached;
    this.costs[node] = cost;
    this.parents[node] = parent;
    this.ways[node] = way;
    if (!isTie) this.enqueue(node);
  }

  private enqueue(node: number): void {
    const { graph } = this;
    const ahead = this.estimate.from(node, graph.xOf(node), graph.yOf(node));
    this.queue.push(node, this.costs[node] + ahead * (this.isThorough ? THOROUGH : EAGER));
  }

  /** Nodes' numbers will not do, since they depend on where earlier searches went. */
  private comesBefore(a: number, b: number): boolean {
    const { graph } = this;
    const order = graph.xOf(a) - graph.xOf(b) || graph.yOf(a) - graph.yOf(b);
    return (order || graph.pageOf(a).storey - graph.pageOf(b).storey) < 0;
  }

  private grow(): void {
    const length = this.graph.capacity;
    this.costs = withRoom(this.costs, length);
    this.parents = withRoom(this.parents, length);
    this.ways = withRoom(this.ways, length);
    this.marks = withRoom(this.marks, length);
  }
}

function isVast({ terrain, layers }: Scene): boolean {
  if (terrain.heights.count > VAST_MAP) return true;
  return layers.some((layer) => layer instanceof TileLayer && layer.cells.count > VAST_MAP);
}
