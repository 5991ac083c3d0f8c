import type { CellRange } from '../../math/shapes.js';
import type { Page } from './pages.js';
import { StepTable } from './step-table.js';
import type { Steps } from './steps.js';
import { kindOf } from './trials.js';

/** Rules that keep changing would otherwise fill the memory. */
const MAX_TABLES = 16;

/** A table for each way of walking that has been asked about lately. */
export class StepTables {
  /** The one that was used last comes last. */
  private readonly byKind = new Map<string, StepTable>();

  /** The table of some steps. From now on it asks them what it does not know. */
  of(steps: Steps): StepTable {
    const { byKind } = this;
    const { neighbors, maxClimb, maxDrop, climbCost } = steps.rules;
    const body = kindOf(steps.rules, steps.footing.entity);
    const kind = `${neighbors},${maxClimb},${maxDrop},${climbCost},${body}`;
    const table = byKind.get(kind) ?? new StepTable(steps);
    if (table.steps !== steps) table.queries++;
    table.steps = steps;
    byKind.delete(kind);
    byKind.set(kind, table);
    if (byKind.size > MAX_TABLES) byKind.delete(byKind.keys().next().value!);
    return table;
  }

  /** `range` has the cells that have changed, and the ring around them. */
  invalidate(range: CellRange): void {
    for (const table of this.byKind.values()) table.invalidate(range);
  }

  dropPage(page: Page): void {
    for (const table of this.byKind.values()) table.dropPage(page);
  }

  clear(): void {
    this.byKind.clear();
  }
}
