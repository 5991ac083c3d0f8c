import { includeCells, noCells, overlap } from '../../math/cell-range.js';
import type { CellRange } from '../../math/shapes.js';
import type { Page } from './pages.js';

/** Changes wait until a search needs the spans, or until they are on so many pages. */
const MOST_PENDING = 256;

interface Area {
  subgoal: number;
  cells: CellRange;
}

/** The areas of one page's subgoals, and a block that holds them. */
interface Group {
  areas: Area[];
  cells: CellRange;
}

/** Knows which cells each subgoal's scan looked at, and tells of those that a change concerns. */
export class ScannedAreas {
  private readonly groups = new Map<Page, Group>();
  private readonly pending = new Map<Page, CellRange>();

  constructor(private readonly onChange: (subgoal: number) => void) {}

  add(page: Page, subgoal: number, cells: CellRange): void {
    let group = this.groups.get(page);
    if (group === undefined) this.groups.set(page, (group = { areas: [], cells: noCells() }));
    group.areas.push({ subgoal, cells });
    includeCells(group.cells, cells);
  }

  invalidate(ground: Page, cells: CellRange): void {
    if (this.groups.size === 0) return;
    const known = this.pending.get(ground);
    if (known === undefined) this.pending.set(ground, { ...cells });
    else includeCells(known, cells);
    if (this.pending.size > MOST_PENDING) this.catchUp();
  }

  catchUp(): void {
    if (this.pending.size === 0) return;
    const changes = [...this.pending.values()];
    this.pending.clear();
    for (const [page, group] of this.groups) {
      const near = changes.filter((cells) => overlap(cells, group.cells));
      if (near.length === 0) continue;
      group.areas = group.areas.filter((area) => {
        const isChanged = near.some((cells) => overlap(cells, area.cells));
        if (isChanged) this.onChange(area.subgoal);
        return !isChanged;
      });
      if (group.areas.length === 0) this.groups.delete(page);
    }
  }

  dropPage(page: Page): void {
    // The page will be used again elsewhere.
    if (this.pending.has(page)) this.catchUp();
    this.groups.delete(page);
  }
}
