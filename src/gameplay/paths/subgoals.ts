import { withRoom } from '../../math/grow.js';
import { HARD } from './links.js';
import { IN_PAGE, LAST, PAGE_BITS, PAGE_NODES, SIDE, SIDE_BITS } from './pages.js';
import type { Page } from './pages.js';
import type { StepTable } from './step-table.js';

/** Numbers are taken in batches, so that neighbours lie together in memory. */
const BATCH = 16;
/** Hard steps come in patches, so their nodes take a batch for each square of 4 × 4. The rest share theirs. */
const SQUARES = PAGE_NODES / BATCH;

class Register {
  /** By node, or 0. */
  readonly subgoals = new Int32Array(PAGE_NODES);
  /** For each square and then for the rest, the next number of its batch. */
  readonly nexts = new Int32Array(SQUARES + 1);
  readonly all: number[] = [];
}

/**
 * Numbers the subgoals of a chart closely, as they are met. 0 is none. A node keeps its number until
 * its page is dropped, also if an edit makes it a subgoal no more.
 */
export class Subgoals {
  /** More than any number. */
  capacity = BATCH;
  /** For each its node, and its cell's x and y. */
  private places = new Int32Array(3 * BATCH);
  private readonly registers: (Register | undefined)[] = [];
  private readonly spareBatches: number[] = [];

  constructor(private readonly table: StepTable) {}

  nodeOf(subgoal: number): number {
    return this.places[3 * subgoal];
  }

  xOf(subgoal: number): number {
    return this.places[3 * subgoal + 1];
  }

  yOf(subgoal: number): number {
    return this.places[3 * subgoal + 2];
  }

  /** A node's number, or 0 if it has none yet. */
  find(node: number): number {
    const page = node >> PAGE_BITS;
    const register = page < this.registers.length ? this.registers[page] : undefined;
    return register === undefined ? 0 : register.subgoals[node & IN_PAGE];
  }

  at(node: number): number {
    return this.find(node) || this.add(node);
  }

  forEachOn({ start }: Page, visit: (subgoal: number) => void): void {
    this.registers[start >> PAGE_BITS]?.all.forEach((subgoal) => visit(subgoal));
  }

  /** Visits one of each batch. */
  sample(visit: (subgoal: number) => void): void {
    for (let first = BATCH; first < this.capacity; first += BATCH) {
      if (this.find(this.nodeOf(first)) === first) visit(first);
    }
  }

  dropPage(page: Page): void {
    this.forEachOn(page, (subgoal) => subgoal % BATCH === 0 && this.spareBatches.push(subgoal));
    if (this.registers[page.start >> PAGE_BITS])
      this.registers[page.start >> PAGE_BITS] = undefined;
  }

  private add(node: number): number {
    const { registers, table } = this;
    const { graph } = table;
    const page = node >> PAGE_BITS;
    while (registers.length <= page) registers.push(undefined);
    const { subgoals, nexts, all } = (registers[page] ??= new Register());
    const group = table.linksOf(node) & HARD ? squareOf(node) : SQUARES;
    if (nexts[group] % BATCH === 0) nexts[group] = this.spareBatches.pop() ?? this.addBatch();
    const subgoal = (subgoals[node & IN_PAGE] = nexts[group]++);
    all.push(subgoal);
    this.places[3 * subgoal] = node;
    this.places[3 * subgoal + 1] = graph.xOf(node);
    this.places[3 * subgoal + 2] = graph.yOf(node);
    return subgoal;
  }

  private addBatch(): number {
    this.capacity += BATCH;
    this.places = withRoom(this.places, 3 * this.capacity);
    return this.capacity - BATCH;
  }
}

function squareOf(node: number): number {
  const [column, row] = [node & LAST, (node >> SIDE_BITS) & LAST];
  return (row >> 2) * (SIDE >> 2) + (column >> 2);
}
