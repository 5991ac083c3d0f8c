import FlatQueue from 'flatqueue';
import { Enclosure } from './enclosure.js';
import { LAST, NONE, PAGE_BITS, SIDE, SIDE_BITS } from './floor-graph.js';
import { STEP_X, STEP_Y, UNLINKED } from './floor-graph.js';
import type { FloorGraph } from './floor-graph.js';
import type { Start } from './start.js';
import type { Steps } from './steps.js';

const OFFSETS = Int32Array.from(STEP_X, (x, direction) => x + STEP_Y[direction] * SIDE);
/** Of equal paths, this tries the one nearest the goal first. It is far too small to matter else. */
const TIE_BREAK = 1 + 2 ** -32;
/** A sum of steps that should equal `maxCost` may come out just over it. */
const COST_NOISE = 1e-9;
/** For every so many nodes searched, the flood from the goal gets so many. */
const [SEARCH_TURN, FLOOD_TURN] = [512, 16];

/** A* over a floor graph. Its arrays are kept between queries, and never cleared. */
export class Search {
  /** For each node that the last search reached: the cost of getting there, and the node before. */
  costs = new Float64Array(0);
  parents = new Int32Array(0);
  /** `reached` for a node that this search has reached, and one more once that is final. */
  private marks = new Uint32Array(0);
  private reached = 0;
  private readonly queue = new FlatQueue<number>();
  private limit = 0;
  /** The block of grid cells that holds the goals. */
  private minX = 0;
  private minY = 0;
  private maxX = 0;
  private maxY = 0;
  /** The least that a cell of distance can cost, and what a diagonal adds to that. */
  private perCell = 0;
  private perDiagonal = 0;

  constructor(private readonly graph: FloorGraph) {}

  /** The goal that is cheapest to reach, or `NONE`. */
  findNearest(steps: Steps, start: Start, goals: ReadonlySet<number>): number {
    this.aimAt(steps, goals);
    this.begin(start.node, steps.rules.maxCost);
    const enclosure = new Enclosure(steps, goals, (node) => this.marks[node] >= this.reached);
    for (let count = 1, node = this.next(); node !== NONE; count++, node = this.next()) {
      if (this.isAmongGoals(node) && goals.has(node)) return node;
      if (count % SEARCH_TURN === 0 && enclosure.isSealed(FLOOD_TURN)) break;
      this.expand(steps, node, node === start.node ? start.exits : 0xff);
    }
    return NONE;
  }

  /** Every node that costs at most `limit` to reach, cheapest first. */
  findAll(steps: Steps, start: Start, limit: number): number[] {
    this.perCell = this.perDiagonal = 0;
    this.begin(start.node, limit);
    const nodes = [];
    for (let node = this.next(); node !== NONE; node = this.next()) {
      nodes.push(node);
      this.expand(steps, node, node === start.node ? start.exits : 0xff);
    }
    return nodes;
  }

  private aimAt({ rules }: Steps, goals: ReadonlySet<number>): void {
    const { graph } = this;
    this.minX = this.minY = 2 ** 29;
    this.maxX = this.maxY = -(2 ** 29);
    for (const goal of goals) {
      this.minX = Math.min(this.minX, graph.xOf(goal));
      this.maxX = Math.max(this.maxX, graph.xOf(goal));
      this.minY = Math.min(this.minY, graph.yOf(goal));
      this.maxY = Math.max(this.maxY, graph.yOf(goal));
    }
    const isOwn = rules.stepCost !== undefined;
    this.perCell = TIE_BREAK * (isOwn ? rules.leastStepCost : graph.leastCost.value);
    const diagonal = rules.neighbors === 4 ? 2 : isOwn ? 1 : Math.SQRT2;
    this.perDiagonal = this.perCell * (diagonal - 1);
  }

  private isAmongGoals(node: number): boolean {
    const x = this.graph.xOf(node);
    if (x < this.minX || x > this.maxX) return false;
    const y = this.graph.yOf(node);
    return y >= this.minY && y <= this.maxY;
  }

  private begin(start: number, limit: number): void {
    if (this.reached > 2 ** 29) {
      this.marks.fill(0);
      this.reached = 0;
    }
    this.reached += 2;
    this.limit = Math.min(limit + COST_NOISE, Number.MAX_VALUE);
    this.queue.clear();
    this.offer(start, NONE, 0, 0, 0);
  }

  private next(): number {
    const { queue, marks, reached } = this;
    while (queue.length > 0) {
      const node = queue.pop()!;
      if (marks[node] !== reached) continue;
      marks[node]++;
      return node;
    }
    return NONE;
  }

  private expand(steps: Steps, node: number, exits: number): void {
    const { graph } = this;
    const links = graph.links[node] === UNLINKED ? graph.link(node) : graph.links[node];
    const allowed = steps.rules.neighbors === 4 ? exits & 0xf : exits;
    const page = graph.pages[node >> PAGE_BITS];
    const column = node & LAST;
    const row = (node >> SIDE_BITS) & LAST;
    const x = page.x + column;
    const y = page.y + row;
    const soFar = this.costs[node];

    let easy = steps.trustsLinks ? links & allowed : 0;
    let hard = (links | (links >> 8)) & allowed & ~easy;
    const isInner = column > 0 && column < LAST && row > 0 && row < LAST;
    const { cost } = graph.floorOf(node);
    for (; easy !== 0; easy &= easy - 1) {
      const direction = 31 - Math.clz32(easy & -easy);
      const nextX = x + STEP_X[direction];
      const nextY = y + STEP_Y[direction];
      const next = isInner ? node + OFFSETS[direction] : graph.lowest(nextX, nextY);
      const total = soFar + (direction < 4 ? cost : Math.SQRT2 * cost);
      // Most offers lose, and are cheaper to refuse here.
      if (this.marks[next] >= this.reached && total >= this.costs[next]) continue;
      this.offer(next, node, total, nextX, nextY);
    }
    for (; hard !== 0; hard &= hard - 1) {
      const direction = 31 - Math.clz32(hard & -hard);
      const nextX = x + STEP_X[direction];
      const nextY = y + STEP_Y[direction];
      for (let next = graph.lowest(nextX, nextY); next !== NONE; next = graph.above(next)) {
        if (next < this.marks.length && this.marks[next] > this.reached) continue;
        this.offer(next, node, soFar + steps.cost(node, next, direction), nextX, nextY);
      }
    }
  }

  private offer(node: number, parent: number, cost: number, x: number, y: number): void {
    if (node >= this.marks.length) this.grow();
    const mark = this.marks[node];
    if (mark > this.reached || (mark === this.reached && cost >= this.costs[node])) return;
    if (cost > this.limit) return;
    this.marks[node] = this.reached;
    this.costs[node] = cost;
    this.parents[node] = parent;
    const dx = Math.max(this.minX - x, x - this.maxX, 0);
    const dy = Math.max(this.minY - y, y - this.maxY, 0);
    const guess = Math.max(dx, dy) * this.perCell + Math.min(dx, dy) * this.perDiagonal;
    this.queue.push(node, cost + guess);
  }

  private grow(): void {
    const { costs, parents, marks } = this;
    const { length } = this.graph.links;
    this.costs = new Float64Array(length);
    this.parents = new Int32Array(length);
    this.marks = new Uint32Array(length);
    this.costs.set(costs);
    this.parents.set(parents);
    this.marks.set(marks);
  }
}
