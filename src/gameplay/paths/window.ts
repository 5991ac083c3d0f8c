import { grown, includeCell } from '../../math/cell-range.js';
import type { CellRange } from '../../math/shapes.js';
import type { Estimate } from './estimate.js';
import type { Start } from './start.js';

/** To go a cell beyond the block that holds its ends makes a way at least so many cells longer. */
const DETOUR = 2 * (Math.SQRT2 - 1);
const LEAST_MARGIN = 32;

/** The cells around a search's ends. Without such a limit, a scan of open ground would go to the map's edges. */
export class SearchWindow {
  private readonly ends: CellRange;
  private margin: number;
  /** No way costs less. */
  private readonly least: number = Infinity;
  private readonly perCell: number;

  constructor({ steps: { graph }, node, exits }: Start, estimate: Estimate) {
    const ends = (this.ends = grown(estimate, 0));
    for (const source of [node, ...exits.keys()]) {
      const [x, y] = [graph.xOf(source), graph.yOf(source)];
      includeCell(ends, x, y);
      this.least = Math.min(this.least, estimate.from(x, y));
    }
    this.perCell = estimate.perCell;
    this.margin = LEAST_MARGIN + (Math.max(ends.maxX - ends.minX, ends.maxY - ends.minY) >> 2);
  }

  get cells(): CellRange {
    return grown(this.ends, this.margin);
  }

  /** Whether every way that costs no more lies within it. */
  holdsAllUpTo(cost: number): boolean {
    return this.marginFor(cost) <= this.margin;
  }

  /** Makes its margin four times as wide, or if that is less, wide enough for a cost. */
  widen(cost: number): void {
    this.margin = Math.min(this.marginFor(cost), 4 * this.margin);
  }

  private marginFor(cost: number): number {
    return Math.ceil((cost - this.least) / (DETOUR * this.perCell));
  }
}
