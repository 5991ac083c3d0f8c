import type { CellRange } from '../../math/shapes.js';
import type { GraphFollower } from './floor-graph.js';
import { Landmarks } from './landmarks.js';
import { Network } from './network.js';
import type { Page } from './pages.js';
import { Regions } from './regions.js';
import { Runs } from './runs.js';
import { Scanner } from './scanner.js';
import { StepTable } from './step-table.js';
import type { Steps } from './steps.js';
import { Subgoals } from './subgoals.js';
import { kindOf } from './trials.js';

/** Rules that keep changing would otherwise fill the memory. */
const MAX_CHARTS = 16;

/** What is kept between queries for one way of walking: its steps, and what is derived from them. */
export class Chart {
  readonly table: StepTable;
  readonly scanner: Scanner;
  readonly subgoals: Subgoals;
  readonly network: Network;
  readonly regions: Regions;
  readonly landmarks: Landmarks;
  private readonly runs: Runs;

  constructor(steps: Steps) {
    const table = (this.table = new StepTable(steps));
    const subgoals = (this.subgoals = new Subgoals(table));
    this.runs = new Runs(table);
    this.scanner = new Scanner(table, this.runs);
    const onLoss = (subgoal: number): void => this.landmarks.invalidate(subgoal);
    this.network = new Network(table, subgoals, this.scanner, onLoss);
    this.landmarks = new Landmarks(this.network);
    this.regions = new Regions(this.network);
  }

  invalidate({ minX, minY, maxX, maxY }: CellRange): void {
    const { table, runs, subgoals, network, regions } = this;
    // A large unit reaches into the cells from further back.
    const { width, length } = table.steps.rules;
    const range = { minX: minX - width + 1, minY: minY - length + 1, maxX, maxY };
    table.graph.pages.forEachIn(range, (ground, cells) => {
      for (let page: Page | null = ground; page !== null; page = page.above) {
        table.unlink(page, cells, (node) => network.forget(subgoals.find(node)));
        runs.invalidate(page);
        regions.invalidate(page);
      }
      network.invalidate(ground, cells);
    });
  }

  dropPage(page: Page): void {
    this.table.dropPage(page);
    this.runs.invalidate(page);
    this.network.dropPage(page);
    this.regions.invalidate(page);
    this.landmarks.dropPage(page);
    this.subgoals.dropPage(page);
  }
}

/** A chart for each way of walking that has been asked about lately. */
export class Charts implements GraphFollower {
  /** The one that was used last comes last. */
  private readonly byKind = new Map<string, Chart>();
  private latest: Chart | null = null;

  /** The chart of a query's steps. From now on it asks them what it does not know. */
  of(steps: Steps): Chart {
    return this.latest?.table.steps === steps ? this.latest : this.lookUp(steps);
  }

  /** As `of`, for steps whose entity may have changed its size since they were last used. */
  lookUp(steps: Steps): Chart {
    const { byKind } = this;
    const { neighbors, maxClimb, maxDrop, climbCost } = steps.rules;
    const body = kindOf(steps.rules, steps.footing.entity);
    const kind = `${neighbors},${maxClimb},${maxDrop},${climbCost},${body}`;
    const chart = byKind.get(kind) ?? new Chart(steps);
    if (chart.table.steps !== steps) chart.table.queries++;
    chart.table.steps = steps;
    steps.table = chart.table;
    byKind.delete(kind);
    byKind.set(kind, chart);
    if (byKind.size > MAX_CHARTS) byKind.delete(byKind.keys().next().value!);
    return (this.latest = chart);
  }

  invalidate(range: CellRange): void {
    for (const chart of this.byKind.values()) chart.invalidate(range);
  }

  dropPage(page: Page): void {
    for (const chart of this.byKind.values()) chart.dropPage(page);
  }

  clear(): void {
    this.byKind.clear();
    this.latest = null;
  }
}
