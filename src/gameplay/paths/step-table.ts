import { withRoom } from '../../math/grow.js';
import type { CellRange } from '../../math/shapes.js';
import { inParts } from './edges.js';
import type { EdgeSink } from './edges.js';
import type { FloorGraph } from './floor-graph.js';
import { EASY, HARD, HAS_STRAIGHT, isSubgoal, LINKED, MIXED, STRAIGHT } from './links.js';
import { indexInPage, NONE, PAGE_BITS, PAGE_NODES } from './pages.js';
import type { Page } from './pages.js';
import { linkPlain, partOf } from './plain-links.js';
import type { Steps } from './steps.js';

/** Until it has had so many queries, nothing is worked out that would pay only later. */
const COLD_QUERIES = 24;
const FEW_CELLS = 16;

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
  /** For each page, a bit for each part whose plain floors are linked. */
  private plainParts = new Uint16Array(0);
  /** Only for a large unit, which is slow to tell. */
  private rates = new Float64Array(0);
  private readonly isLarge: boolean;

  constructor(public steps: Steps) {
    this.graph = steps.graph;
    this.directions = steps.rules.neighbors === 4 ? STRAIGHT : EASY;
    this.isLarge = steps.rules.width * steps.rules.length > 1;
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

  isSubgoal(node: number): boolean {
    return isSubgoal(this.linksOf(node));
  }

  /** What an easy step from a node that is linked costs for each cell that it goes. */
  rateOf(node: number): number {
    return this.isLarge ? this.rates[node] : (this.graph.floorOf(node)?.cost ?? 0);
  }

  listHardSteps(node: number, sink: EdgeSink): void {
    const links = this.linksOf(node);
    if (links & HARD) this.findHardSteps(node, links, sink);
  }

  dropPage({ start }: Page): void {
    if (start >= this.links.length) return;
    this.links.fill(0, start, start + PAGE_NODES);
    this.plainParts[start >> PAGE_BITS] = 0;
  }

  /** Forgets the steps of some cells of a page, and tells of each node that had any. */
  unlink(page: Page, { minX, minY, maxX, maxY }: CellRange, tell: (node: number) => void): void {
    const { links } = this;
    if (page.start >= links.length) return;
    for (let y = minY; y <= maxY; y++) {
      for (let x = minX; x <= maxX; x++) {
        const node = page.start + indexInPage(x, y);
        if (links[node] === 0) continue;
        links[node] = 0;
        tell(node);
      }
    }
    // A few cells are quicker to link one by one.
    if ((maxX - minX + 1) * (maxY - minY + 1) > FEW_CELLS)
      this.plainParts[page.start >> PAGE_BITS] = 0;
  }

  private link(node: number): number {
    const { graph, steps } = this;
    const isFloor = graph.has(node) && !graph.isLoose(node);
    if (isFloor && !this.isLarge && graph.floorOf(node).isPlain && this.linkPlain(node)) {
      return this.links[node];
    }
    if (!isFloor || !steps.unit.fits(node)) return this.store(node, LINKED);
    graph.effort++;
    let links = this.straightOf(node);
    if (this.isLarge) this.rates[node] = steps.unit.costOn(node);
    for (let first = 0; first < 4; first++) {
      if (this.isEasyDiagonal(node, links, first)) links |= 0x10 << first;
    }
    return this.store(node, links | this.findHardSteps(node, links, null) | LINKED);
  }

  /** Whether that has linked the node. */
  private linkPlain(node: number): boolean {
    const page = this.graph.pageOf(node);
    const part = partOf(node);
    this.makeRoom(node);
    if (page.storey > 0 || this.plainParts[node >> PAGE_BITS] & (1 << part)) return false;
    this.plainParts[node >> PAGE_BITS] |= 1 << part;
    linkPlain(this.graph, page, part, this.links);
    return this.links[node] >= LINKED;
  }

  /** Its easy straight steps. Diagonal ones need those of the nodes around, so these come first. */
  private straightOf(node: number): number {
    const known = node < this.links.length ? this.links[node] : 0;
    if (known !== 0) return known;
    const { graph, steps } = this;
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

  /** Returns those of `HARD` and `MIXED` that apply. With no list to fill, it stops at the first. */
  private findHardSteps(node: number, easy: number, list: EdgeSink | null): number {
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
    this.makeRoom(node);
    return (this.links[node] = links);
  }

  private makeRoom(node: number): void {
    if (node < this.links.length) return;
    this.links = withRoom(this.links, this.graph.capacity);
    this.plainParts = withRoom(this.plainParts, this.links.length >> PAGE_BITS);
    if (this.isLarge) this.rates = withRoom(this.rates, this.links.length);
  }
}
