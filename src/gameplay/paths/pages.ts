import { includeCells } from '../../math/cell-range.js';
import { FieldError } from '../../math/checks.js';
import type { CellRange } from '../../math/shapes.js';
import { CHUNK_BITS, chunkKey } from '../../scene/cells/chunk-grid.js';
import type { Floor } from '../world/column.js';

/** A node is the number of an open floor: that of its page, then its row, then its column. */
export const NONE = -1;
export const SIDE_BITS = CHUNK_BITS;
export const SIDE = 1 << SIDE_BITS;
export const LAST = SIDE - 1;
export const PAGE_BITS = 2 * SIDE_BITS;
export const PAGE_NODES = 1 << PAGE_BITS;
export const IN_PAGE = PAGE_NODES - 1;
export const MAX_PAGES = 2 ** 15;
export const MAX_NODES = MAX_PAGES * PAGE_NODES;

/** The four straight directions, then the four diagonal ones. `direction ^ 2` is the opposite. */
export const STEP_X = Int8Array.of(1, 0, -1, 0, 1, -1, -1, 1);
export const STEP_Y = Int8Array.of(0, 1, 0, -1, 1, 1, -1, -1);
export const STEP_LENGTH = Float64Array.of(1, 1, 1, 1, ...new Array<number>(4).fill(Math.SQRT2));
/** What a step adds to a node's number, within a page. */
export const STEP_NODES = Int32Array.from(STEP_X, (x, direction) => x + STEP_Y[direction] * SIDE);

const DIRECTIONS = Int8Array.of(6, 3, 7, 2, -1, 0, 5, 1, 4);

/** The direction of a step of −1, 0 or 1 along each axis. */
export function directionOf(dx: number, dy: number): number {
  return DIRECTIONS[3 * dy + dx + 4];
}

/** The lowest direction of a set that has a bit for each. */
export function firstOf(directions: number): number {
  return 31 - Math.clz32(directions & -directions);
}

/** How many straight steps from a node stay on its page. */
export function roomAhead(node: number, direction: number): number {
  const at = (direction & 1 ? node >> SIDE_BITS : node) & LAST;
  return direction < 2 ? LAST - at : at;
}

export function indexInPage(x: number, y: number): number {
  return ((y & LAST) << SIDE_BITS) | (x & LAST);
}

/** One storey of a square of cells: the lowest floor of each, or the second lowest, and so on. */
export class Page {
  x = 0;
  y = 0;
  storey = 0;
  readonly floors = new Array<Floor | null>(PAGE_NODES).fill(null);
  ground: Page = this;
  above: Page | null = null;
  /** The pages of its storey in each direction, as far as they have been asked for. */
  readonly around = new Array<Page | null>(8).fill(null);
  /** The cells that must be surveyed before it is used. Only a ground page has any. */
  stale: CellRange | null = null;

  /** `start` is its first node. */
  constructor(readonly start: number) {}

  get isEmpty(): boolean {
    return this.floors.every((floor) => floor === null);
  }

  /** The part of a block of cells that lies on it. They must overlap. */
  clip({ minX, minY, maxX, maxY }: CellRange): CellRange {
    return {
      minX: Math.max(minX, this.x),
      minY: Math.max(minY, this.y),
      maxX: Math.min(maxX, this.x + LAST),
      maxY: Math.min(maxY, this.y + LAST),
    };
  }

  invalidate(cells: CellRange): void {
    includeCells((this.stale ??= { ...cells }), cells);
  }

  hasFloorsOutside({ minX, minY, maxX, maxY }: CellRange): boolean {
    return this.floors.some((floor, index) => {
      if (floor === null) return false;
      const x = this.x + (index & LAST);
      const y = this.y + (index >> SIDE_BITS);
      return x < minX || x > maxX || y < minY || y > maxY;
    });
  }
}

/** The pages of a graph. The numbers of those that are given back are used again. */
export class Pages {
  /** By number, those that were given back included. */
  readonly all: Page[] = [];
  readonly grounds = new Map<number, Page>();
  private readonly spare: Page[] = [];

  get count(): number {
    return this.all.length - this.spare.length;
  }

  add(x: number, y: number): Page {
    if (this.count === MAX_PAGES) {
      throw new FieldError('maxCost', `the search passed ${MAX_NODES} cells; set one`);
    }
    const page = this.spare.pop() ?? new Page(this.all.length * PAGE_NODES);
    this.all[page.start >> PAGE_BITS] = page;
    page.x = x;
    page.y = y;
    return page;
  }

  /** The next storey, which is added if there is none. */
  above(page: Page): Page {
    if (page.above === null) {
      page.above = this.add(page.x, page.y);
      page.above.storey = page.storey + 1;
      page.above.ground = page.ground;
    }
    return page.above;
  }

  /** The lowest storey over a grid cell. A new one is wholly stale. */
  groundAt(x: number, y: number): Page {
    let page = this.grounds.get(chunkKey(x, y));
    if (page === undefined) {
      page = this.add(x & ~LAST, y & ~LAST);
      page.stale = { minX: page.x, minY: page.y, maxX: page.x + LAST, maxY: page.y + LAST };
      this.grounds.set(chunkKey(x, y), page);
    }
    return page;
  }

  /** The next page of the same storey in a direction. A ground page is added if there is none. */
  beside(page: Page, direction: number): Page {
    let other = page.around[direction];
    if (other !== null) return other;
    other = this.groundAt(page.x + SIDE * STEP_X[direction], page.y + SIDE * STEP_Y[direction]);
    while (other.storey < page.storey) other = other.above as Page;
    other.around[direction ^ 2] = page;
    return (page.around[direction] = other);
  }

  /** Gives back a ground page and its storeys, and returns them. */
  remove(ground: Page): Page[] {
    this.grounds.delete(chunkKey(ground.x, ground.y));
    const storeys = [];
    for (let page: Page | null = ground; page !== null; page = page.above) storeys.push(page);
    for (const page of storeys) {
      page.floors.fill(null);
      for (const [direction, other] of page.around.entries()) {
        if (other !== null) other.around[direction ^ 2] = null;
      }
      page.around.fill(null);
      page.storey = 0;
      page.ground = page;
      page.above = page.stale = null;
      this.spare.push(page);
    }
    return storeys;
  }

  /** Visits the ground pages that there are in a block of cells, each with its part of the block. */
  forEachIn(range: CellRange, visit: (ground: Page, cells: CellRange) => void): void {
    const { minX, minY, maxX, maxY } = range;
    if ((maxX - minX + SIDE) * (maxY - minY + SIDE) > this.grounds.size * PAGE_NODES) {
      for (const page of this.grounds.values()) {
        const { x, y } = page;
        if (x > maxX || y > maxY || x + LAST < minX || y + LAST < minY) continue;
        visit(page, page.clip(range));
      }
      return;
    }
    for (let y = minY & ~LAST; y <= maxY; y += SIDE) {
      for (let x = minX & ~LAST; x <= maxX; x += SIDE) {
        const page = this.grounds.get(chunkKey(x, y));
        if (page) visit(page, page.clip(range));
      }
    }
  }
}
