import { includeCell } from '../../math/cell-range.js';
import type { CellRange } from '../../math/shapes.js';
import type { Estimate } from './estimate.js';
import type { Start } from './start.js';

/** To go a cell beyond the block that holds its ends makes a way at least so many cells longer. */
const DETOUR = 2 * (Math.SQRT2 - 1);
const LEAST_MARGIN = 32;

/** The cells around a search's ends. Without such a limit, a scan of open ground would go to the map's edges. */
export class SearchWindow implements CellRange {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
  private margin = 0;
  /** No way costs less. */
  private readonly least: number;
  private readonly perCell: number;

  constructor({ steps, node, exits }: Start, estimate: Estimate) {
    const { graph } = steps;
    ({ minX: this.minX, minY: this.minY, maxX: this.maxX, maxY: this.maxY } = estimate);
    this.perCell = estimate.perCell;
    this.least = Infinity;
    for (const source of [node, ...exits.keys()]) {
      const [x, y] = [graph.xOf(source), graph.yOf(source)];
      includeCell(this, x, y);
      this.least = Math.min(this.least, estimate.from(x, y));
    }
    this.grow(LEAST_MARGIN + (Math.max(this.maxX - this.minX, this.maxY - this.minY) >> 2));
  }

  /** Whether every way that costs no more lies within it. */
  holdsAllUpTo(cost: number): boolean {
    return this.marginFor(cost) <= this.margin;
  }

  /** Makes it four times as wide around the ends, or if that is less, wide enough for a cost. */
  widen(cost: number): void {
    this.grow(Math.min(this.marginFor(cost), 4 * this.margin) - this.margin);
  }

  private marginFor(cost: number): number {
    return Math.ceil((cost - this.least) / (DETOUR * this.perCell));
  }

  private grow(by: number): void {
    this.margin += by;
    this.minX -= by;
    this.minY -= by;
    this.maxX += by;
    this.maxY += by;
  }
}
