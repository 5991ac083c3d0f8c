import { withRoom } from '../../math/grow.js';
import type { CellRange } from '../../math/shapes.js';
import { Edges } from './edges.js';
import type { EdgeSink } from './edges.js';
import { HARD, isSubgoal } from './links.js';
import type { Page } from './pages.js';
import { PAUSED } from './runs.js';
import type { Scanner } from './scanner.js';
import { ScannedAreas } from './scanned-areas.js';
import type { StepTable } from './step-table.js';
import type { Subgoals } from './subgoals.js';

/** A subgoal's hard steps lie from its first edge, and its spans follow. An end is 0 until it is known. */
const [FIRST, HARD_END, END, RECORD] = [0, 1, 2, 3];
/** Has the edges that are not kept, until the next call. */
const SCRATCH = 0;
/** So many edges may be out of date in any case. */
const SPARE_EDGES = 4096;

/** The edges between subgoals. Each one's are listed when they are asked for, and kept until a change concerns them. */
export class Network implements EdgeSink {
  edges = new Edges();
  private records = new Int32Array(RECORD);
  /** How many edges are out of date. */
  private unused = 0;
  private readonly areas: ScannedAreas;

  constructor(
    readonly table: StepTable,
    readonly subgoals: Subgoals,
    private readonly scanner: Scanner,
    private readonly onLoss: (subgoal: number) => void,
  ) {
    this.areas = new ScannedAreas((subgoal) => this.forget(subgoal));
  }

  firstOf(list: number): number {
    return this.records[RECORD * list + FIRST];
  }

  endOf(list: number): number {
    return this.records[RECORD * list + END];
  }

  /**
   * The list of all a subgoal's edges, for `firstOf` and `endOf`. It is `PAUSED` if the graph's
   * effort reached `until` first.
   */
  listOf(subgoal: number, window: CellRange, until: number): number {
    const isKnown = RECORD * subgoal < this.records.length && this.endOf(subgoal) !== 0;
    return isKnown ? subgoal : this.list(subgoal, window, until);
  }

  /** As `listOf`, for the spans from a node that is no subgoal. */
  spansFrom(node: number, window: CellRange, until: number): number {
    return this.scan(node, this.edges.count, window, until, SCRATCH);
  }

  /** Where a subgoal's hard steps end. They begin at its `firstOf`, which holds only after this. */
  hardEndOf(subgoal: number): number {
    const at = RECORD * subgoal;
    if (at >= this.records.length) {
      this.records = withRoom(this.records, RECORD * this.subgoals.capacity);
    }
    if (this.records[at + HARD_END] === 0) {
      this.records[at + FIRST] = this.edges.count;
      this.table.listHardSteps(this.subgoals.nodeOf(subgoal), this);
      this.records[at + HARD_END] = this.edges.count;
    }
    return this.records[at + HARD_END];
  }

  /** `Infinity` unless a hard step leads from one node to the other. */
  hardCost(from: number, to: number): number {
    const { subgoals, edges } = this;
    if ((this.table.linksOf(from) & HARD) === 0) return Infinity;
    const subgoal = subgoals.at(from);
    for (let end = this.hardEndOf(subgoal), i = this.firstOf(subgoal); i < end; i++) {
      if (subgoals.nodeOf(edges.targetOf(i)) === to) return edges.costOf(i);
    }
    return Infinity;
  }

  add(node: number, cost: number, bound: number): void {
    this.edges.add(this.subgoals.at(node), cost, bound);
  }

  forget(subgoal: number): void {
    const { records } = this;
    const at = RECORD * subgoal;
    if (at >= records.length || records[at + HARD_END] === 0) return;
    this.unused += Math.max(records[at + HARD_END], records[at + END]) - records[at + FIRST];
    records.fill(0, at, at + RECORD);
    this.onLoss(subgoal);
  }

  /** Notes that the links of some cells of a ground page, and of its storeys, may change. */
  invalidate(ground: Page, cells: CellRange): void {
    this.areas.invalidate(ground, cells);
  }

  /** It must be called between a change and `listOf`. It may replace `edges`. */
  catchUp(): void {
    this.areas.catchUp();
    if (this.unused > SPARE_EDGES + this.edges.count / 2) this.compact();
  }

  dropPage(page: Page): void {
    this.areas.dropPage(page);
    this.subgoals.forEachOn(page, (subgoal) => this.forget(subgoal));
  }

  private list(subgoal: number, window: CellRange, until: number): number {
    const { table, edges } = this;
    const node = this.subgoals.nodeOf(subgoal);
    const hardEnd = this.hardEndOf(subgoal);
    const links = table.linksOf(node);
    if ((links & table.directions) === 0 || !isSubgoal(links)) {
      this.records[RECORD * subgoal + END] = hardEnd;
      return subgoal;
    }
    if (hardEnd !== edges.count) this.moveHardSteps(subgoal, edges);
    return this.scan(node, this.firstOf(subgoal), window, until, subgoal);
  }

  /** To the end of a list, where spans can follow them. */
  private moveHardSteps(subgoal: number, to: Edges): void {
    const { records } = this;
    const at = RECORD * subgoal;
    const first = to.count;
    to.copy(this.edges, records[at + FIRST], records[at + HARD_END]);
    this.unused += to.count - first;
    records[at + FIRST] = first;
    records[at + HARD_END] = to.count;
  }

  private scan(
    node: number,
    first: number,
    window: CellRange,
    until: number,
    list: number,
  ): number {
    const { edges, scanner, records } = this;
    const { count, priceCount } = edges;
    const isDone = scanner.scan(node, window, until, this);
    if (!isDone || scanner.wasCut) list = SCRATCH;
    records[RECORD * list + FIRST] = first;
    records[RECORD * list + END] = edges.count;
    if (list !== SCRATCH) this.areas.add(this.table.graph.pageOf(node), list, scanner.area);
    else [edges.count, edges.priceCount] = [count, priceCount];
    return isDone ? list : PAUSED;
  }

  private compact(): void {
    const { records, edges: old } = this;
    const edges = new Edges();
    for (let subgoal = 1, at = RECORD; at < records.length; subgoal++, at += RECORD) {
      const hardEnd = records[at + HARD_END];
      if (hardEnd === 0) continue;
      this.moveHardSteps(subgoal, edges);
      if (records[at + END] === 0) continue;
      edges.copy(old, hardEnd, records[at + END]);
      records[at + END] = edges.count;
    }
    this.edges = edges;
    this.unused = 0;
  }
}
