import type { CellRange } from '../../math/shapes.js';
import type { GraphFollower } from './floor-graph.js';
import { Landmarks } from './landmarks.js';
import { grown } from './pages.js';
import type { Page } from './pages.js';
import { Regions } from './regions.js';
import { Runs } from './runs.js';
import { StepTable } from './step-table.js';
import type { Steps } from './steps.js';
import { kindOf } from './trials.js';

/** Rules that keep changing would otherwise fill the memory. */
const MAX_CHARTS = 16;

/** What is kept between queries for one way of walking: its steps, and what is derived from them. */
export class Chart {
  readonly table: StepTable;
  readonly runs: Runs;
  readonly regions: Regions;
  readonly landmarks: Landmarks;

  constructor(steps: Steps) {
    this.table = new StepTable(steps);
    this.runs = new Runs(this.table);
    this.regions = new Regions(this.table);
    this.landmarks = new Landmarks(this.table);
  }

  invalidate({ minX, minY, maxX, maxY }: CellRange): void {
    const { table, runs, regions, landmarks } = this;
    // A large unit reaches into the cells from further back.
    const { width, length } = table.steps.rules;
    const range = { minX: minX - width + 1, minY: minY - length + 1, maxX, maxY };
    table.graph.pages.forEachIn(range, (ground, cells) => {
      for (let page: Page | null = ground; page !== null; page = page.above) {
        table.unlink(page, cells, (node) => landmarks.invalidate(node));
        regions.invalidate(page);
      }
    });
    // Where a run ends depends on the steps from the cell before, too.
    table.graph.pages.forEachIn(grown(range, 1), (ground) => {
      for (let page: Page | null = ground; page !== null; page = page.above) runs.invalidate(page);
    });
  }

  dropPage(page: Page): void {
    this.table.dropPage(page);
    this.runs.invalidate(page);
    this.regions.invalidate(page);
    this.landmarks.dropPage(page);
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
