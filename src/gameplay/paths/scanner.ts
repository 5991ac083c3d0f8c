import type { CellRange } from '../../math/shapes.js';
import { inParts, MOST_PARTS } from './edges.js';
import type { EdgeSink } from './edges.js';
import { isSubgoal, STRAIGHT } from './links.js';
import { directionOf, NONE, STEP_LENGTH } from './pages.js';
import { PAUSED } from './runs.js';
import type { Runs } from './runs.js';
import type { StepTable } from './step-table.js';

/** Longer than any run. */
const ANY_LENGTH = 2 ** 22;
/** So many runs are about the work of settling a node. */
const RUNS_PER_EFFORT = 16;

/**
 * Finds the _spans_ from a node: the subgoals that it reaches over even ground, by steps in two
 * directions that pass no other subgoal in any order. So a span is the same from either end.
 * A span is walked with its _leading_ steps first: the diagonal ones, or with four neighbours those along x.
 */
export class Scanner {
  /** Whether the last scan would have gone on beyond its window. */
  wasCut = false;
  private wasPaused = false;
  private node = 0;
  private until = 0;
  private found!: EdgeSink;
  private runCount = 0;
  private rate = 0;
  /** The bounds of a straight step and of a leading one. Spans add those, so that two sum to their whole. */
  private straightParts = 0;
  private leadingParts = 0;
  private readonly hasDiagonals: boolean;
  private readonly leadingLength: number;
  /** Cells from the node in each straight direction: to the window's side, that are clear, and that it has looked at. */
  private readonly rooms = new Int32Array(4);
  private readonly clear = new Int32Array(4);
  private readonly seen = new Int32Array(4);

  constructor(
    private readonly table: StepTable,
    private readonly runs: Runs,
  ) {
    this.hasDiagonals = table.directions !== STRAIGHT;
    this.leadingLength = STEP_LENGTH[this.hasDiagonals ? 4 : 0];
  }

  /** The block of cells that the last scan looked at. */
  get area(): CellRange {
    const { seen } = this;
    const { graph } = this.table;
    const [x, y] = [graph.xOf(this.node), graph.yOf(this.node)];
    return { minX: x - seen[2], minY: y - seen[3], maxX: x + seen[0], maxY: y + seen[1] };
  }

  /** False if the graph's effort reached `until` first. What it has learnt then speeds up the next try. */
  scan(node: number, window: CellRange, until: number, found: EdgeSink): boolean {
    const { table, rooms, clear, hasDiagonals } = this;
    const { graph } = table;
    const links = table.linksOf(node);
    rooms[0] = window.maxX - graph.xOf(node);
    rooms[1] = window.maxY - graph.yOf(node);
    rooms[2] = graph.xOf(node) - window.minX;
    rooms[3] = graph.yOf(node) - window.minY;
    this.seen.fill(0);
    this.node = node;
    this.until = until;
    this.wasCut = this.wasPaused = false;
    this.runCount = 0;
    this.rate = table.rateOf(node);
    this.straightParts = inParts(this.rate);
    this.leadingParts = inParts(this.rate * this.leadingLength);
    this.found = found;
    for (let direction = 0; direction < 4; direction++) {
      if (!hasDiagonals && (direction & 1) === 0) continue;
      clear[direction] = this.run(node, links, direction, ANY_LENGTH, 0);
    }
    for (let first = 0; first < 4; first++) {
      if (hasDiagonals) this.lead(4 + first, first, (first + 1) & 3);
      else if ((first & 1) === 0) this.lead(first, 1, 3);
    }
    graph.effort += 1 + Math.floor(this.runCount / RUNS_PER_EFFORT);
    return !this.wasPaused;
  }

  /** The cost of the way between two nodes whose leading steps come first, if it passes no subgoal. */
  costBetween(from: number, to: number): number {
    const { table } = this;
    let [leading, straight] = [0, 0];
    for (let node = from; node !== to;) {
      const direction = this.directionToward(node, to);
      const links = table.linksOf(node);
      if (direction === NONE || (links & (1 << direction)) === 0) return Infinity;
      if (node !== from && isSubgoal(links)) return Infinity;
      if (direction >= 4) leading++;
      else straight++;
      node = table.graph.alongside(node, direction);
    }
    table.graph.effort += (leading + straight) >> 5;
    return table.rateOf(from) * (leading * Math.SQRT2 + straight);
  }

  /** Adds the nodes of a span to a list, without the first. Returns its cost. */
  addSpan(from: number, to: number, nodes: number[]): number {
    const { graph } = this.table;
    const [dx, dy] = [graph.xOf(to) - graph.xOf(from), graph.yOf(to) - graph.yOf(from)];
    const [alongX, alongY] = [Math.abs(dx), Math.abs(dy)];
    const length = this.hasDiagonals ? Math.max(alongX, alongY) : alongX + alongY;
    const bend = this.hasDiagonals ? Math.min(alongX, alongY) : alongX;
    const cost = this.table.rateOf(from) * (bend * this.leadingLength + length - bend);
    let direction = NONE;
    for (let i = 0; i < length - 1; i++) {
      if (i === 0 || i === bend) direction = this.directionToward(from, to);
      nodes.push((from = graph.alongside(from, direction)));
    }
    nodes.push(to);
    return cost;
  }

  private directionToward(from: number, to: number): number {
    const { graph } = this.table;
    const dx = Math.sign(graph.xOf(to) - graph.xOf(from));
    const dy = Math.sign(graph.yOf(to) - graph.yOf(from));
    return directionOf(dx, this.hasDiagonals || dx === 0 ? dy : 0);
  }

  /** Takes leading steps, and runs from each to both sides, no further than from the one before. */
  private lead(direction: number, left: number, right: number): void {
    const { table, rooms, hasDiagonals } = this;
    const { graph } = table;
    const room = hasDiagonals ? Math.min(rooms[left], rooms[right]) : rooms[direction];
    let { node } = this;
    let [clearLeft, clearRight] = [this.clear[left], this.clear[right]];
    let links = table.linksOf(node);
    let leading = 0;
    while (links & (1 << direction)) {
      this.wasPaused ||= graph.effort > this.until + leading;
      this.wasCut ||= leading >= room;
      if (this.wasPaused || leading >= room) break;
      node = graph.alongside(node, direction);
      links = table.linksOf(node);
      leading++;
      if (isSubgoal(links)) {
        this.add(node, leading, 0);
        break;
      }
      if (clearLeft > 0) clearLeft = this.run(node, links, left, clearLeft, leading);
      if (clearRight > 0) clearRight = this.run(node, links, right, clearRight, leading);
    }
    this.see(hasDiagonals ? left : direction, leading);
    if (hasDiagonals) this.see(right, leading);
  }

  /** Goes straight on for at most `most` cells. Returns how many it passed that are no subgoals. */
  private run(
    node: number,
    links: number,
    direction: number,
    most: number,
    leading: number,
  ): number {
    if ((links & (1 << direction)) === 0) return 0;
    const { runs } = this;
    const passed = this.hasDiagonals ? leading : 0;
    const room = this.rooms[direction] - passed;
    if (room <= 0) {
      this.wasCut = true;
      return 0;
    }
    const length = runs.lengthFrom(node, direction, Math.min(most, room), this.until);
    if (length === PAUSED) {
      this.wasPaused = true;
      return 0;
    }
    this.runCount += 1 + (length >> 6);
    this.see(direction, passed + length);
    if (runs.isOpen) this.wasCut ||= room < most;
    if (runs.isOpen || !this.table.isSubgoal(runs.end)) return length;
    this.add(runs.end, leading, length);
    return length - 1;
  }

  private see(direction: number, cells: number): void {
    if (cells > this.seen[direction]) this.seen[direction] = cells;
  }

  private add(subgoal: number, leading: number, straight: number): void {
    const cost = this.rate * (leading * this.leadingLength + straight);
    const bound = leading * this.leadingParts + straight * this.straightParts;
    this.found.add(subgoal, cost, Math.min(bound, MOST_PARTS));
  }
}
