import { FieldError } from '../../math/checks.js';
import { withRoom } from '../../math/grow.js';
import type { CellRange, Footprint, Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { SOLID } from '../../scene/changes/change-log.js';
import { ChangeReader } from '../../scene/changes/change-reader.js';
import { BlockList } from '../world/block-list.js';
import { takesRoom } from '../world/block.js';
import { Column, Floor } from '../world/column.js';
import { LayerSummary } from '../world/tile-rules.js';
import { LeastCost } from './least-cost.js';
import { Trials } from './trials.js';

export const NONE = -1;
export const SIDE_BITS = 5;
export const SIDE = 1 << SIDE_BITS;
export const LAST = SIDE - 1;
export const PAGE_BITS = 2 * SIDE_BITS;
const PAGE_NODES = 1 << PAGE_BITS;
const MAX_PAGES = 2 ** 15;
export const MAX_NODES = MAX_PAGES * PAGE_NODES;

/** The four straight directions, then the four diagonal ones. */
export const STEP_X = Int8Array.of(1, 0, -1, 0, 1, -1, -1, 1);
export const STEP_Y = Int8Array.of(0, 1, 0, -1, 1, 1, -1, -1);
/** No direction is both easy and hard, so this is not a real value of `links`. */
const UNLINKED = 0xffff;

/** One storey of a square of cells: the lowest floor of each, or the second lowest, and so on. */
export interface Page {
  /** Its first node. */
  readonly start: number;
  x: number;
  y: number;
  readonly floors: (Floor | null)[];
  above: Page | null;
  /** The cells that must be surveyed before it is used. */
  stale: CellRange | null;
}

export const NOBODY_ABSENT: ReadonlySet<Entity> = new Set();

/**
 * Numbers the open floors of a scene. It is made a page at a time, as searches get there, and
 * a change to the scene invalidates only the cells that it touches. Nothing in it depends on the
 * rules.
 */
export class FloorGraph {
  readonly pages: Page[] = [];
  /**
   * For each node, a bit for each direction. The low byte has the easy steps, which any unit of one
   * cell may take at the cost of the floor that it is on. The high byte has those that need thought.
   */
  private links = new Uint16Array(0);
  readonly leastCost: LeastCost;
  readonly trials = new Trials();
  private readonly groundPages = new Map<number, Page>();
  private readonly things = new BlockList();
  private readonly blocks = new BlockList();
  private readonly column = new Column();
  /** What the present query leaves out of the scene. */
  private absent = NOBODY_ABSENT;
  private loosePage: Page | null = null;
  private readonly changes: ChangeReader;
  /** Whether an entity is there for the present query. */
  readonly counts = (entity: Entity): boolean => takesRoom(entity) && !this.absent.has(entity);

  constructor(readonly scene: Scene) {
    this.changes = new ChangeReader(scene.changes, SOLID);
    this.leastCost = new LeastCost(scene);
  }

  /** Catches up with the scene. */
  follow(): void {
    const { changes } = this;
    if (this.pages.length >= MAX_PAGES) return this.forget();
    if (changes.backlog === 0) return;
    const tileLayers = this.scene.layers.filter((layer) => layer instanceof TileLayer);
    const reach = Math.max(0, ...tileLayers.map((layer) => LayerSummary.of(layer).overhang));
    while (changes.next()) {
      if (changes.isEverywhere) return this.forget();
      const { minX, minY, maxX, maxY } = changes;
      this.leastCost.cellChanged(minX, minY);
      this.invalidate(minX - reach, minY - reach, maxX + reach, maxY + reach);
    }
  }

  private forget(): void {
    this.pages.length = 0;
    this.groundPages.clear();
    this.loosePage = null;
    this.leastCost.forget();
    this.changes.skip();
  }

  leaveOut(absent: ReadonlySet<Entity>): void {
    if (absent === this.absent) return;
    for (const entity of [...this.absent, ...absent]) {
      for (let part = 0; part < entity.partCount; part++) {
        this.invalidateUnder(entity.getPartBox(part, this.blocks.clear().add()));
      }
    }
    this.absent = absent;
  }

  /** A node for a start on no open floor. No step leads to it or from it, and the next replaces it. */
  looseNode({ x, y, z }: Point3): number {
    const page = (this.loosePage ??= this.addPage(x, y));
    page.x = x;
    page.y = y;
    page.floors[0] = Object.assign(new Floor(), { z });
    this.links[page.start] = 0;
    return page.start;
  }

  isLoose(node: number): boolean {
    return node === this.loosePage?.start;
  }

  /** More than any node's number. */
  get capacity(): number {
    return this.links.length;
  }

  xOf(node: number): number {
    return this.pages[node >> PAGE_BITS].x + (node & LAST);
  }

  yOf(node: number): number {
    return this.pages[node >> PAGE_BITS].y + ((node >> SIDE_BITS) & LAST);
  }

  floorOf(node: number): Floor {
    return this.pages[node >> PAGE_BITS].floors[node & (PAGE_NODES - 1)] as Floor;
  }

  /** The lowest open floor of a grid cell, or `NONE`. */
  lowest(x: number, y: number): number {
    const page = this.groundPages.get(keyOf(x, y)) ?? this.addGroundPage(x, y);
    if (page.stale !== null) this.survey(page, page.stale);
    const index = ((y & LAST) << SIDE_BITS) | (x & LAST);
    return page.floors[index] === null ? NONE : page.start + index;
  }

  /** The next open floor of the same cell, or `NONE`. */
  above(node: number): number {
    const page = this.pages[node >> PAGE_BITS].above;
    const index = node & (PAGE_NODES - 1);
    return page === null || page.floors[index] === null ? NONE : page.start + index;
  }

  /** The lowest open floor of the next cell in a direction, or `NONE`. */
  beside(node: number, direction: number): number {
    return this.lowest(this.xOf(node) + STEP_X[direction], this.yOf(node) + STEP_Y[direction]);
  }

  linksOf(node: number): number {
    return this.links[node] === UNLINKED ? this.link(node) : this.links[node];
  }

  private link(node: number): number {
    const floor = this.floorOf(node);
    const isSimple = floor.isPlain && this.lowest(this.xOf(node), this.yOf(node)) === node;
    let open = 0;
    let level = 0;
    let easy = 0;
    for (let direction = 0; direction < 8; direction++) {
      const sides = direction < 4 ? 0 : (1 << (direction - 4)) | (1 << ((direction - 3) & 3));
      if ((open & sides) !== sides) continue;
      const next = this.beside(node, direction);
      if (next === NONE) continue;
      open |= 1 << direction;
      const other = this.floorOf(next);
      if (!isSimple || !other.isPlain || other.z !== floor.z) continue;
      level |= 1 << direction;
      if (other.cost === floor.cost && (level & sides) === sides) easy |= 1 << direction;
    }
    return (this.links[node] = easy | ((open & ~easy) << 8));
  }

  private invalidateUnder({ x0, y0, x1, y1 }: Footprint): void {
    this.invalidate(Math.floor(x0), Math.floor(y0), Math.floor(x1), Math.floor(y1));
  }

  /** The ring around the cells is invalidated too, since its links lead into them. */
  private invalidate(minX: number, minY: number, maxX: number, maxY: number): void {
    const range = { minX: minX - 1, minY: minY - 1, maxX: maxX + 1, maxY: maxY + 1 };
    if ((maxX - minX + SIDE) * (maxY - minY + SIDE) > this.groundPages.size * PAGE_NODES) {
      for (const page of this.groundPages.values()) invalidatePage(page, range);
      return;
    }
    for (let y = range.minY & ~LAST; y <= range.maxY; y += SIDE) {
      for (let x = range.minX & ~LAST; x <= range.maxX; x += SIDE) {
        const page = this.groundPages.get(keyOf(x, y));
        if (page) invalidatePage(page, range);
      }
    }
  }

  private survey(ground: Page, { minX, minY, maxX, maxY }: CellRange): void {
    const { scene, things, blocks, column } = this;
    const area = { x0: minX, y0: minY, x1: maxX + 1, y1: maxY + 1 };
    things.clear().addEntities(scene, area, this.counts);
    let shared: Floor | null = null;
    for (let y = minY; y <= maxY; y++) {
      for (let x = minX; x <= maxX; x++) {
        blocks.clear().addMap(scene, x, y, x, y);
        for (let i = 0; i < things.count; i++) {
          if (things.items[i].overlaps(x, y, x + 1, y + 1)) blocks.add().copy(things.items[i]);
        }
        column.survey(blocks, x, y);

        const index = ((y & LAST) << SIDE_BITS) | (x & LAST);
        for (let page: Page | null = ground; page !== null; page = page.above) {
          page.floors[index] = null;
          this.links[page.start + index] = UNLINKED;
        }
        let page: Page | null = null;
        for (let i = 0; i < column.count; i++) {
          const floor = column.floors[i];
          if (floor.closed || floor.ceiling === floor.z) continue;
          page = page === null ? ground : this.pageAbove(page);
          if (shared === null || !shared.equals(floor)) shared = floor.clone();
          page.floors[index] = shared;
        }
      }
    }
    ground.stale = null;
  }

  private pageAbove(page: Page): Page {
    return (page.above ??= this.addPage(page.x, page.y));
  }

  private addGroundPage(cellX: number, cellY: number): Page {
    const page = this.addPage(cellX & ~LAST, cellY & ~LAST);
    page.stale = { minX: page.x, minY: page.y, maxX: page.x + LAST, maxY: page.y + LAST };
    this.groundPages.set(keyOf(cellX, cellY), page);
    return page;
  }

  private addPage(x: number, y: number): Page {
    if (this.pages.length === MAX_PAGES) {
      throw new FieldError('maxCost', `the search passed ${MAX_NODES} cells; set one`);
    }
    const start = this.pages.length * PAGE_NODES;
    this.links = withRoom(this.links, start + PAGE_NODES);
    this.links.fill(UNLINKED, start, start + PAGE_NODES);
    const floors = new Array<Floor | null>(PAGE_NODES).fill(null);
    const page = { start, x, y, floors, above: null, stale: null };
    this.pages.push(page);
    return page;
  }
}

function keyOf(x: number, y: number): number {
  return (((y >> SIDE_BITS) & 0x7fff) << 15) | ((x >> SIDE_BITS) & 0x7fff);
}

function invalidatePage(page: Page, range: CellRange): void {
  const minX = Math.max(range.minX, page.x);
  const minY = Math.max(range.minY, page.y);
  const maxX = Math.min(range.maxX, page.x + LAST);
  const maxY = Math.min(range.maxY, page.y + LAST);
  if (minX > maxX || minY > maxY) return;
  const stale = (page.stale ??= { minX, minY, maxX, maxY });
  stale.minX = Math.min(stale.minX, minX);
  stale.minY = Math.min(stale.minY, minY);
  stale.maxX = Math.max(stale.maxX, maxX);
  stale.maxY = Math.max(stale.maxY, maxY);
}
