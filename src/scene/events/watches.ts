import { LIMITS } from '../../math/checks.js';
import { emptyBox } from '../../math/shapes.js';
import type { Point2 } from '../../math/shapes.js';
import { tell } from '../changes/listeners.js';
import { BOX, BoxGrid, X0, X1, Y0, Y1 } from '../entities/box-grid.js';
import { Entity } from '../entities/entity.js';
import type { Scene } from '../scene.js';
import { RegionSearch } from './region.js';
import type { Region } from './region.js';

export interface RegionListener {
  enter?: (entity: Entity) => void;
  /** Also when the entity is removed. */
  leave?: (entity: Entity) => void;
}

interface Watch {
  readonly order: number;
  readonly search: RegionSearch;
  readonly listener: RegionListener;
  /** The entity whose box it follows. */
  readonly owner: Entity | null;
  inside: Set<Entity>;
  isOn: boolean;
  /** The number of its box in the grid, or -1 while it can hold nobody. */
  id: number;
}

/** Feet this near a region's edge may count as inside. */
const MARGIN = 1e-6;

const box = emptyBox();

/** The regions that are watched. One is searched again only when something has changed within it. */
export class Watches {
  private readonly grid = new BoxGrid();
  private readonly filed: (Watch | null)[] = [];
  private readonly freeIds: number[] = [];
  /** Nothing else holds the watch of a removed entity, so it waits for an undo at no cost. */
  private owned = new WeakMap<Entity, Set<Watch>>();
  private readonly due = new Set<Watch>();
  private readonly found: number[] = [];
  private added = 0;
  /** Those before it were cleared, even if a call of theirs is still to come. */
  private firstLive = 0;
  /** The changes of this frame. With more of them than regions, to search every region is quicker. */
  private lookups = 0;

  constructor(private readonly scene: Scene) {}

  /** Returns a function that stops it. */
  add(region: Region, listener: RegionListener): () => void {
    const search = new RegionSearch(this.scene, region);
    const owner = region instanceof Entity ? region : null;
    const inside = new Set(search.find());
    const watch = { order: this.added++, search, listener, owner, inside, isOn: true, id: -1 };
    if (owner !== null) this.owned.set(owner, (this.owned.get(owner) ?? new Set()).add(watch));
    this.file(watch);
    // Somebody who is inside now may leave no trace by the next frame.
    if (inside.size > 0) this.due.add(watch);
    return () => this.stop(watch);
  }

  clear(): void {
    for (const watch of this.filed) if (watch !== null) this.stop(watch);
    this.due.clear();
    this.owned = new WeakMap();
    this.firstLive = this.added;
  }

  /** An entity has changed, come or gone. It was last seen at `from`. */
  note(entity: Entity, from: Point2): void {
    if (this.added === 0) return;
    for (const watch of this.owned.get(entity) ?? []) this.due.add(watch);
    if (++this.lookups > this.filed.length) return;
    this.noteAt(from);
    this.noteAt(entity);
  }

  /** Adds the calls that tell who has come and gone, by the order of the watches. */
  gatherCrossings(calls: (() => void)[]): void {
    const { due, filed } = this;
    if (this.lookups > filed.length) for (const watch of filed) if (watch !== null) due.add(watch);
    this.lookups = 0;
    for (const watch of [...due].sort((a, b) => a.order - b.order)) {
      const { inside: before, listener } = watch;
      const now = (watch.inside = new Set(watch.search.find()));
      const call = (hear: RegionListener['enter'], entity: Entity): unknown =>
        hear && calls.push(() => watch.isOn && watch.order >= this.firstLive && tell(hear, entity));
      for (const entity of before) if (!now.has(entity)) call(listener.leave, entity);
      for (const entity of now) if (!before.has(entity)) call(listener.enter, entity);
      this.file(watch);
    }
    due.clear();
  }

  private noteAt({ x, y }: Point2): void {
    box.x0 = x - MARGIN;
    box.y0 = y - MARGIN;
    box.x1 = x + MARGIN;
    box.y1 = y + MARGIN;
    const count = this.grid.search(box, this.found);
    for (let i = 0; i < count; i++) this.due.add(this.filed[this.found[i]]!);
  }

  private file(watch: Watch): void {
    const { grid, filed } = this;
    if (watch.owner !== null && watch.owner.slot < 0) return this.unfile(watch);
    if (watch.id < 0) watch.id = this.freeIds.pop() ?? filed.length;
    filed[watch.id] = watch;
    grid.reserve(watch.id);
    const { x0, y0, x1, y1 } = watch.search.bounds;
    const at = watch.id * BOX;
    grid.boxes[at + X0] = withinScene(x0);
    grid.boxes[at + Y0] = withinScene(y0);
    grid.boxes[at + X1] = withinScene(Math.max(x0, x1) + MARGIN);
    grid.boxes[at + Y1] = withinScene(Math.max(y0, y1) + MARGIN);
    grid.file(watch.id, false);
  }

  private unfile(watch: Watch): void {
    if (watch.id < 0) return;
    this.grid.remove(watch.id);
    this.filed[watch.id] = null;
    this.freeIds.push(watch.id);
    watch.id = -1;
  }

  private stop(watch: Watch): void {
    watch.isOn = false;
    this.unfile(watch);
    this.due.delete(watch);
    if (watch.owner !== null) this.owned.get(watch.owner)?.delete(watch);
  }
}

function withinScene(value: number): number {
  return Math.min(Math.max(value, -2 * LIMITS.coordinate), 2 * LIMITS.coordinate);
}
