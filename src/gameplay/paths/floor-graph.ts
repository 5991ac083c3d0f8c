import { grown } from '../../math/cell-range.js';
import { emptyBox } from '../../math/shapes.js';
import type { CellRange, Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { SOLID } from '../../scene/changes/change-log.js';
import { ChangeReader } from '../../scene/changes/change-reader.js';
import type { Presence } from '../world/block-list.js';
import { takesRoom, yieldsToWalkers } from '../world/block.js';
import { Floor } from '../world/column.js';
import { LayerSummary } from '../world/tile-rules.js';
import { LeastCost } from './least-cost.js';
import { IN_PAGE, indexInPage, LAST, MAX_PAGES, NONE, PAGE_BITS, PAGE_NODES } from './pages.js';
import { directionOf, Pages, SIDE_BITS, STEP_NODES, STEP_X, STEP_Y } from './pages.js';
import type { Page } from './pages.js';
import { survey } from './survey.js';
import { Trials } from './trials.js';

/** The effort after which a search may pause. */
export const TURN = 512;
/** So many spare pages are kept in any case. */
const SPARE_PAGES = 64;

const box = emptyBox();

/** Something that is derived from the graph, and must hear when a part of it goes out of date. */
export interface GraphFollower {
  /** `range` has the cells that have changed, and the ring around them. */
  invalidate(range: CellRange): void;
  dropPage(page: Page): void;
  clear(): void;
}

/**
 * Numbers the open floors of a scene. It is made a page at a time, as searches get there, and
 * a change to the scene invalidates only the cells that it touches. The floors do not depend on the
 * rules; the steps between them do, and are kept by its follower.
 */
export class FloorGraph {
  pages = new Pages();
  readonly leastCost: LeastCost;
  readonly trials = new Trials();
  /** All the work done so far. One is about what it takes to search a cell. */
  effort = 0;
  /** Rises when the scene has changed. */
  revision = 0;
  /** Rises when a node's number may have gone to another cell. */
  numbering = 0;
  /** What the present query leaves out of the scene. */
  private absent: ReadonlySet<Entity> = new Set();
  private opensDoors = false;
  private loosePage: Page | null = null;
  private droppedSinceSweep = 0;
  private readonly changes: ChangeReader;
  /** Whether an entity is there for the present query. */
  readonly counts: Presence = (entity) => {
    if (!takesRoom(entity) || this.absent.has(entity)) return false;
    return this.opensDoors && yieldsToWalkers(entity) ? 'open' : true;
  };

  constructor(
    readonly scene: Scene,
    private readonly follower: GraphFollower,
  ) {
    this.changes = new ChangeReader(scene.changes, SOLID);
    this.leastCost = new LeastCost(scene);
  }

  /** More than any node's number. */
  get capacity(): number {
    return this.pages.all.length * PAGE_NODES;
  }

  /** Catches up with the scene, and gives back what it holds for cells that have been cleared. */
  follow(): void {
    const { changes, pages, scene } = this;
    if (pages.count >= MAX_PAGES) return this.forget();
    if (changes.backlog === 0) return;
    const tileLayers = scene.layers.filter((layer) => layer instanceof TileLayer);
    const reach = Math.max(0, ...tileLayers.map((layer) => LayerSummary.of(layer).overhang));
    const touched = new Set<Page>();
    for (const cells of this.changedCells()) {
      if (cells === null) return this.forget();
      this.revision++;
      this.leastCost.invalidate(cells);
      this.invalidate(cells, reach, touched);
    }
    for (const page of touched) if (this.isCleared(page)) this.drop(page);
    if (4 * this.droppedSinceSweep > pages.count) this.sweep();
  }

  /** Only the entities that differ from the last query's cost anything. */
  leaveOut(absent: ReadonlySet<Entity>, { opensDoors }: { opensDoors: boolean }): void {
    if (opensDoors !== this.opensDoors) {
      for (const door of this.scene.index.doors)
        if (yieldsToWalkers(door)) this.invalidateUnder(door);
    }
    this.opensDoors = opensDoors;
    const before = this.absent;
    if (absent === before) return;
    for (const entity of before) if (!absent.has(entity)) this.invalidateUnder(entity);
    for (const entity of absent) if (!before.has(entity)) this.invalidateUnder(entity);
    this.absent = absent;
  }

  /** A node for a start on no open floor. No step leads to it or from it, and the next replaces it. */
  looseNode({ x, y, z }: Point3): number {
    const page = (this.loosePage ??= this.pages.add(0, 0));
    // After one float, the engine would hold every page's place as one.
    page.x = x | 0;
    page.y = y | 0;
    page.floors[0] = Object.assign(new Floor(), { z });
    return page.start;
  }

  isLoose(node: number): boolean {
    return node === this.loosePage?.start;
  }

  pageOf(node: number): Page {
    return this.pages.all[node >> PAGE_BITS];
  }

  xOf(node: number): number {
    return this.pageOf(node).x + (node & LAST);
  }

  yOf(node: number): number {
    return this.pageOf(node).y + ((node >> SIDE_BITS) & LAST);
  }

  floorOf(node: number): Floor {
    return this.pageOf(node).floors[node & IN_PAGE] as Floor;
  }

  /** Whether a number that was kept from earlier is still that of a floor. */
  has(node: number): boolean {
    this.surveyed(this.pageOf(node).ground);
    return this.floorOf(node) !== null;
  }

  /** The lowest open floor of a grid cell, or `NONE`. */
  lowest(x: number, y: number): number {
    return nodeOn(this.surveyed(this.pages.groundAt(x, y)), indexInPage(x, y));
  }

  /** The next open floor of the same cell, or `NONE`. */
  above(node: number): number {
    const page = this.pageOf(node).above;
    return page === null ? NONE : nodeOn(page, node & IN_PAGE);
  }

  /** The lowest open floor of the next cell in a direction, or `NONE`. */
  beside(node: number, direction: number): number {
    if (leavesPage(node, direction) || this.isLoose(node)) {
      return this.lowest(this.xOf(node) + STEP_X[direction], this.yOf(node) + STEP_Y[direction]);
    }
    const ground = this.surveyed(this.pageOf(node).ground);
    return nodeOn(ground, (node & IN_PAGE) + STEP_NODES[direction]);
  }

  /** The node of the next cell that is on the same storey. There must be one. */
  alongside(node: number, direction: number): number {
    return leavesPage(node, direction)
      ? this.across(node, direction)
      : node + STEP_NODES[direction];
  }

  /** The next ground page in a direction, with its floors. */
  groundBeside(ground: Page, direction: number): Page {
    return this.surveyed(this.pages.beside(ground, direction));
  }

  private across(node: number, direction: number): number {
    const column = (node & LAST) + STEP_X[direction];
    const row = ((node >> SIDE_BITS) & LAST) + STEP_Y[direction];
    const side = directionOf(column >> SIDE_BITS, row >> SIDE_BITS);
    return this.pages.beside(this.pageOf(node), side).start + indexInPage(column, row);
  }

  private surveyed(ground: Page): Page {
    if (ground.stale !== null) this.effort += survey(this.scene, this.counts, this.pages, ground);
    return ground;
  }

  /** The blocks that have changed, with cells in a row as one. `null` stands for everywhere. */
  private *changedCells(): Generator<CellRange | null> {
    const { changes } = this;
    let run: CellRange | null = null;
    while (changes.next()) {
      if (changes.isEverywhere) return yield null;
      // Its cells are invalidated when it comes back.
      if (this.absent.has(changes.subject as Entity)) continue;
      const { minX, minY, maxX, maxY } = changes;
      if (run !== null && minY === run.minY && maxY === run.maxY && minX === run.maxX + 1) {
        run.maxX = maxX;
        continue;
      }
      if (run !== null) yield run;
      run = { minX, minY, maxX, maxY };
    }
    if (run !== null) yield run;
  }

  private invalidateUnder(entity: Entity): void {
    for (let part = 0; part < entity.partCount; part++) {
      const { x0, y0, x1, y1 } = entity.getPartBox(part, box);
      const [minX, minY, maxX, maxY] = [x0, y0, x1, y1].map(Math.floor);
      this.invalidate({ minX, minY, maxX, maxY }, 0);
    }
  }

  /** The ring around the cells is surveyed again too, which ends the trials that lead into them. */
  private invalidate(changed: CellRange, reach: number, touched?: Set<Page>): void {
    const range = grown(changed, reach + 1);
    this.pages.forEachIn(range, (page, cells) => {
      page.invalidate(cells);
      touched?.add(page);
    });
    this.follower.invalidate(range);
  }

  /** Whether a page that had floors is not worth keeping. */
  private isCleared(ground: Page): boolean {
    const stale = ground.stale as CellRange;
    if (ground.hasFloorsOutside(stale) || ground.isEmpty) return false;
    const area = (stale.maxX - stale.minX + 1) * (stale.maxY - stale.minY + 1);
    return area > PAGE_NODES / 2 || this.surveyed(ground).isEmpty;
  }

  private drop(ground: Page): void {
    const { x, y } = ground;
    for (const page of this.pages.remove(ground)) this.follower.dropPage(page);
    this.invalidate({ minX: x, minY: y, maxX: x + LAST, maxY: y + LAST }, 0);
    this.numbering++;
    this.droppedSinceSweep++;
  }

  /** Searches leave empty pages around a map's edges, and no change ever comes to those. */
  private sweep(): void {
    const { pages } = this;
    for (const page of pages.grounds.values()) if (page.isEmpty) this.drop(page);
    this.droppedSinceSweep = 0;
    // Arrays by node cannot shrink in any other way.
    if (pages.all.length > 4 * pages.count + SPARE_PAGES) this.forget();
  }

  private forget(): void {
    this.pages = new Pages();
    this.loosePage = null;
    this.droppedSinceSweep = 0;
    this.follower.clear();
    this.leastCost.forget();
    this.changes.skip();
    this.revision++;
    this.numbering++;
  }
}

function nodeOn(page: Page, index: number): number {
  return page.floors[index] === null ? NONE : page.start + index;
}

function leavesPage(node: number, direction: number): boolean {
  const column = (node & LAST) + STEP_X[direction];
  const row = ((node >> SIDE_BITS) & LAST) + STEP_Y[direction];
  return ((column | row) & ~LAST) !== 0;
}
