import FlatQueue from 'flatqueue';
import { FieldError } from '../../math/checks.js';
import { withRoom } from '../../math/grow.js';
import type { CellRange } from '../../math/shapes.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import type { Scene } from '../../scene/scene.js';
import { Enclosure } from './enclosure.js';
import { LAST, NONE, PAGE_BITS, SIDE, SIDE_BITS } from './floor-graph.js';
import { STEP_X, STEP_Y } from './floor-graph.js';
import type { FloorGraph } from './floor-graph.js';
import type { Goals } from './goals.js';
import type { Start } from './start.js';
import type { Steps } from './steps.js';

const OFFSETS = Int32Array.from(STEP_X, (x, direction) => x + STEP_Y[direction] * SIDE);
/** Of equal paths, this tries the one nearest the goal first. It is far too small to matter else. */
const TIE_BREAK = 1 + 2 ** -32;
/** A sum of steps that should equal `maxCost` may come out just over it. */
const COST_NOISE = 1e-9;
/** For every so many nodes searched, the flood from the goal gets so many. */
const [SEARCH_TURN, FLOOD_TURN] = [512, 16];
/** A map of more cells cannot be searched whole, so a search with no bound is stopped early there. */
const [VAST_MAP, VAST_SEARCH] = [2 ** 24, 2 ** 19];
/** Beyond any cell. */
const FAR = 2 ** 20;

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
  private isBackward = false;
  /** How many more nodes it may settle, or -1 for any number. */
  private allowance = -1;
  /** The block of grid cells that holds the goals. */
  private minX = 0;
  private minY = 0;
  private maxX = 0;
  private maxY = 0;
  /** The least that a cell of distance can cost, and what a diagonal adds to that. */
  private perCell = 0;
  private perDiagonal = 0;

  constructor(private readonly graph: FloorGraph) {}

  readonly isReached = (node: number): boolean => this.marks[node] >= this.reached;

  /** Whether the last search found the cheapest way to a node. */
  isSettled(node: number): boolean {
    return this.marks[node] > this.reached;
  }

  /** The nodes from one that is settled to where the search began. */
  trailOf(node: number): number[] {
    const nodes = [];
    for (; node !== NONE; node = this.parents[node]) nodes.push(node);
    return nodes;
  }

  /** The goal that is cheapest to reach, or `NONE`. */
  findCheapest(steps: Steps, start: Start, goals: Goals): number {
    this.begin(steps, this.cellsOf(goals.keys()), steps.rules.maxCost, false);
    this.leave(start);
    const enclosure = new Enclosure(steps, goals.keys(), this.isReached);
    for (let count = 1, node = this.next(); node !== NONE; count++, node = this.next()) {
      if (this.isAmongGoals(node) && goals.has(node)) return node;
      if (count % SEARCH_TURN === 0 && enclosure.isSealed(FLOOD_TURN)) break;
      this.expand(steps, node);
    }
    return NONE;
  }

  /**
   * Settles the nodes that cost at most `limit`, until `isDone` says so of one. It leans toward
   * `aims`, and with none goes cheapest first.
   */
  run(
    steps: Steps,
    start: Start,
    aims: readonly CellRange[],
    limit: number,
    isDone: (node: number) => boolean,
  ): void {
    this.begin(steps, aims, limit, false);
    this.leave(start);
    for (let node = this.next(); node !== NONE; node = this.next()) {
      this.expand(steps, node);
      if (isDone(node)) return;
    }
  }

  /** Spreads from the goals until it has settled every start. Each node's parent is its next step. */
  findBackward(steps: Steps, goals: Goals, starts: ReadonlySet<number>): void {
    const { graph } = this;
    this.begin(steps, this.cellsOf(starts), steps.rules.maxCost, true);
    for (const goal of goals.keys()) this.offer(goal, NONE, 0, graph.xOf(goal), graph.yOf(goal));
    for (let left = starts.size; left > 0;) {
      const node = this.next();
      if (node === NONE) return;
      if (this.isAmongGoals(node) && starts.has(node)) left--;
      this.expand(steps, node);
    }
  }

  private cellsOf(nodes: Iterable<number>): CellRange[] {
    return Array.from(nodes, (node) => {
      const [x, y] = [this.graph.xOf(node), this.graph.yOf(node)];
      return { minX: x, minY: y, maxX: x, maxY: y };
    });
  }

  private aimAt({ rules }: Steps, aims: readonly CellRange[]): void {
    this.minX = this.minY = FAR;
    this.maxX = this.maxY = -FAR;
    for (const { minX, minY, maxX, maxY } of aims) {
      this.minX = Math.max(-FAR, Math.min(this.minX, minX));
      this.minY = Math.max(-FAR, Math.min(this.minY, minY));
      this.maxX = Math.min(FAR, Math.max(this.maxX, maxX));
      this.maxY = Math.min(FAR, Math.max(this.maxY, maxY));
    }
    const isOwn = rules.stepCost !== undefined;
    const least = aims.length === 0 ? 0 : isOwn ? rules.leastStepCost : this.graph.leastCost.value;
    this.perCell = TIE_BREAK * least;
    const diagonal = rules.neighbors === 4 ? 2 : isOwn ? 1 : Math.SQRT2;
    this.perDiagonal = this.perCell * (diagonal - 1);
  }

  private isAmongGoals(node: number): boolean {
    const x = this.graph.xOf(node);
    if (x < this.minX || x > this.maxX) return false;
    const y = this.graph.yOf(node);
    return y >= this.minY && y <= this.maxY;
  }

  private begin(steps: Steps, aims: readonly CellRange[], limit: number, backward: boolean): void {
    if (this.reached > 2 ** 29) {
      this.marks.fill(0);
      this.reached = 0;
    }
    this.reached += 2;
    this.aimAt(steps, aims);
    this.limit = Math.min(limit + COST_NOISE, Number.MAX_VALUE);
    this.isBackward = backward;
    this.allowance = limit === Infinity && isVast(this.graph.scene) ? VAST_SEARCH : -1;
    this.queue.clear();
  }

  private leave(start: Start): void {
    const { graph } = this;
    this.offer(start.node, NONE, 0, graph.xOf(start.node), graph.yOf(start.node));
    for (const [node, { cost }] of start.exits) {
      this.offer(node, start.node, cost, graph.xOf(node), graph.yOf(node));
    }
  }

  private next(): number {
    const { queue, marks, reached } = this;
    while (queue.length > 0) {
      const node = queue.pop()!;
      if (marks[node] !== reached) continue;
      if (this.allowance > 0 && --this.allowance === 0) {
        throw new FieldError('maxCost', `the search passed ${VAST_SEARCH} cells; set one`);
      }
      marks[node]++;
      return node;
    }
    return NONE;
  }

  private expand(steps: Steps, node: number): void {
    const { graph } = this;
    const links = graph.linksOf(node);
    const allowed = steps.rules.neighbors === 4 ? 0xf : 0xff;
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
        if (this.isBackward && !steps.unit.fits(next)) continue;
        const step = this.isBackward
          ? steps.cost(next, node, direction ^ 2)
          : steps.cost(node, next, direction);
        this.offer(next, node, soFar + step, nextX, nextY);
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
    const length = this.graph.capacity;
    this.costs = withRoom(this.costs, length);
    this.parents = withRoom(this.parents, length);
    this.marks = withRoom(this.marks, length);
  }
}

function isVast({ terrain, layers }: Scene): boolean {
  if (terrain.heights.count > VAST_MAP) return true;
  return layers.some((layer) => layer instanceof TileLayer && layer.cells.count > VAST_MAP);
}
