import { withRoom } from '../../math/grow.js';
import type { CellRange } from '../../math/shapes.js';
import type { FloorGraph } from './floor-graph.js';
import { HardSteps, inParts } from './hard-steps.js';
import { EASY, HARD, MIXED, STRAIGHT } from './links.js';
import { IN_PAGE, indexInPage, NONE, PAGE_BITS, PAGE_NODES } from './pages.js';
import type { Page } from './pages.js';
import type { Steps } from './steps.js';

/** The flags of links that only the table reads. */
const HAS_STRAIGHT = 0x400;
const LINKED = 0x800;
const LISTED = 0x1000;

/** Until it has had so many queries, nothing is worked out that would pay only later. */
const COLD_QUERIES = 24;

/**
 * The steps that one way of walking allows from each node, without `stepCost`. They are worked out
 * when first asked for. All that speeds a search up is derived from these, and not from the cells.
 */
export class StepTable {
  readonly graph: FloorGraph;
  /** The directions that a walker may take. */
  readonly directions: number;
  /** How many queries have used it. A long one counts for several. */
  queries = 0;
  private links = new Uint16Array(0);
  private rates = new Float64Array(0);
  private readonly hard: (HardSteps | undefined)[] = [];

  constructor(public steps: Steps) {
    this.graph = steps.graph;
    this.directions = steps.rules.neighbors === 4 ? STRAIGHT : EASY;
  }

  get isWarm(): boolean {
    return this.queries > COLD_QUERIES;
  }

  warmUp(): void {
    this.queries += COLD_QUERIES + 1;
  }

  linksOf(node: number): number {
    const links = node < this.links.length ? this.links[node] : 0;
    return links >= LINKED ? links : this.link(node);
  }

  /** What an easy step from a node costs for each cell that it goes. */
  rateOf(node: number): number {
    return this.rates[node];
  }

  /** For a node whose links are `HARD`. */
  hardStepsOf(node: number): HardSteps {
    if ((this.links[node] & LISTED) === 0) this.list(node);
    return this.hard[node >> PAGE_BITS] as HardSteps;
  }

  dropPage({ start }: Page): void {
    this.links.fill(0, start, start + PAGE_NODES);
    if (this.hard[start >> PAGE_BITS]) this.hard[start >> PAGE_BITS] = undefined;
  }

  /** Forgets the steps of some cells of a page, and tells of each node that had any. */
  unlink(page: Page, { minX, minY, maxX, maxY }: CellRange, tell: (node: number) => void): void {
    const { links } = this;
    if (page.start >= links.length) return;
    const hard = this.hard[page.start >> PAGE_BITS];
    for (let y = minY; y <= maxY; y++) {
      for (let x = minX; x <= maxX; x++) {
        const index = indexInPage(x, y);
        const node = page.start + index;
        if (links[node] === 0) continue;
        if (hard && links[node] & LISTED) hard.unused += hard.ends[index] - hard.firsts[index];
        links[node] = 0;
        tell(node);
      }
    }
    if (hard && hard.unused > PAGE_NODES + hard.count / 2) this.compact(page, hard);
  }

  private compact({ start }: Page, old: HardSteps): void {
    const hard = (this.hard[start >> PAGE_BITS] = new HardSteps());
    for (let index = 0; index < PAGE_NODES; index++) {
      if ((this.links[start + index] & LISTED) === 0) continue;
      hard.firsts[index] = hard.count;
      for (let i = old.firsts[index]; i < old.ends[index]; i++) {
        hard.add(old.targets[i], old.costs[i], old.bounds[i]);
      }
      hard.ends[index] = hard.count;
    }
  }

  private link(node: number): number {
    const { graph, steps } = this;
    graph.effort++;
    if (!graph.has(node) || graph.isLoose(node) || !steps.unit.fits(node)) {
      return this.store(node, LINKED);
    }
    const isInTheOpen = steps.unit.isInTheOpen(node);
    let links = isInTheOpen ? this.store(node, EASY | LINKED) : this.straightOf(node);
    this.rates[node] = steps.unit.costOn(node);
    if (isInTheOpen) return links;
    for (let first = 0; first < 4; first++) {
      if (this.isEasyDiagonal(node, links, first)) links |= 0x10 << first;
    }
    return this.store(node, links | this.findHardSteps(node, links, null) | LINKED);
  }

  /** Its easy straight steps. Diagonal ones need those of the nodes around, so these come first. */
  private straightOf(node: number): number {
    const known = node < this.links.length ? this.links[node] : 0;
    if (known !== 0) return known;
    const { graph, steps } = this;
    if (steps.unit.isInTheOpen(node)) return STRAIGHT;
    const { storey } = graph.pageOf(node);
    let links = HAS_STRAIGHT;
    for (let direction = 0; direction < 4; direction++) {
      let next = graph.beside(node, direction);
      for (let up = storey; up > 0 && next !== NONE; up--) next = graph.above(next);
      if (next !== NONE && steps.isEven(node, next, direction)) links |= 1 << direction;
    }
    return this.store(node, links);
  }

  /** Of the diagonal between the straight direction `first` and the next. */
  private isEasyDiagonal(node: number, links: number, first: number): boolean {
    const { graph, steps } = this;
    const second = (first + 1) & 3;
    if ((links & (1 << first)) === 0 || (links & (1 << second)) === 0) return false;
    const side = graph.alongside(node, first);
    if ((this.straightOf(side) & (1 << second)) === 0) return false;
    const other = graph.alongside(node, second);
    if ((this.straightOf(other) & (1 << first)) === 0) return false;
    if (!steps.clearsCorner(side, first, second)) return false;
    if (!steps.clearsCorner(other, second, first)) return false;
    return steps.isEven(node, graph.alongside(side, second), first + 4);
  }

  private list(node: number): void {
    const hard = (this.hard[node >> PAGE_BITS] ??= new HardSteps());
    hard.firsts[node & IN_PAGE] = hard.count;
    this.findHardSteps(node, this.links[node], hard);
    hard.ends[node & IN_PAGE] = hard.count;
    this.links[node] |= LISTED;
  }

  /** Returns those of `HARD` and `MIXED` that apply. With no list to fill, it stops at the first. */
  private findHardSteps(node: number, easy: number, list: HardSteps | null): number {
    const { graph, steps } = this;
    let flags = 0;
    for (let direction = 0; direction < steps.rules.neighbors; direction++) {
      const twin = easy & (1 << direction) ? graph.alongside(node, direction) : NONE;
      for (let next = graph.beside(node, direction); next !== NONE; next = graph.above(next)) {
        if (next === twin) continue;
        flags |= MIXED;
        graph.effort++;
        const cost = steps.usualCost(node, next, direction);
        if (cost === Infinity && !steps.leadsBack(node, next, direction)) continue;
        flags |= HARD;
        if (list === null) return flags;
        list.add(next, cost, inParts(steps.leastEitherWay(node, next, direction)));
      }
    }
    return flags;
  }

  private store(node: number, links: number): number {
    if (node >= this.links.length) {
      this.links = withRoom(this.links, this.graph.capacity);
      this.rates = withRoom(this.rates, this.graph.capacity);
    }
    return (this.links[node] = links);
  }
}
