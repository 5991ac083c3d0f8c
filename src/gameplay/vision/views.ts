import { grown, overlap } from '../../math/cell-range.js';
import type { PointLike } from '../../math/points.js';
import type { CellRange, Point2 } from '../../math/shapes.js';
import { ChunkGrid } from '../../scene/cells/chunk-grid.js';
import { SOLID } from '../../scene/changes/change-log.js';
import { ChangeReader } from '../../scene/changes/change-reader.js';
import { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { readSight, survey } from '../sight/field-of-view.js';
import type { Sight, SightOptions } from '../sight/field-of-view.js';
import { overhangOf } from '../world/tile-rules.js';
import { wallsBeside } from './walls.js';

/** What one eye sees. */
interface View {
  /** The grid cells on which that depends. */
  readonly range: CellRange;
  /** The x and the y of each cell. */
  readonly cells: Int32Array;
  /** Cells of which it sees only a thin wall. */
  readonly glimpsed: Point2[];
  isStale: boolean;
}

/** The cells that some eyes see. An eye looks again only if it has moved, or something near it has. */
export class Views {
  /** For each cell, how often the views list it. */
  private readonly counts = new ChunkGrid(Uint32Array);
  /** By all that a view depends on, but for the scene. */
  private views = new Map<string, View>();
  private readonly changes: ChangeReader;
  /** Tells entities apart for as long as they live, as ids and places in an order do not. */
  private readonly numbers = new WeakMap<Entity, number>();
  private numbered = 0;

  constructor(private readonly scene: Scene) {
    this.changes = new ChangeReader(scene.changes, SOLID);
  }

  has(x: number, y: number): boolean {
    return this.counts.get(x, y) > 0;
  }

  /** Every cell that is in sight. */
  get cells(): Point2[] {
    const cells: Point2[] = [];
    this.counts.forEach((x, y) => cells.push({ x, y }));
    return cells;
  }

  /** The cells of which only a thin wall may be in sight. */
  get glimpsed(): Point2[] {
    return [...this.views.values()].flatMap(({ glimpsed }) => glimpsed);
  }

  /** Sees with these eyes alone. Gives the cells that may have come into sight, or gone out of it. */
  look(eyes: readonly (Entity | PointLike)[], options: SightOptions): Point2[] {
    const { scene, views: before } = this;
    this.followChanges();
    const views = new Map<string, View>();
    for (const eye of eyes) {
      const sight = readSight(scene, eye, options);
      const { from, radius, height } = sight;
      const unseen = [eye, ...(options.ignore ?? [])].map((each) => this.numberOf(each));
      const key = [from.x, from.y, from.z, radius, height, ...unseen].join();
      const known = views.get(key) ?? before.get(key);
      // What a filter will say cannot be known.
      const holds = known?.isStale === false && options.filter === undefined;
      views.set(key, holds ? known : this.see(sight, options.filter !== undefined));
    }
    const crossed: Point2[] = [];
    for (const [key, view] of views) if (before.get(key) !== view) this.count(view, 1, crossed);
    for (const [key, view] of before) if (views.get(key) !== view) this.count(view, -1, crossed);
    this.views = views;
    return crossed;
  }

  private numberOf(eye: Entity | PointLike): number {
    if (!(eye instanceof Entity)) return 0;
    if (!this.numbers.has(eye)) this.numbers.set(eye, ++this.numbered);
    return this.numbers.get(eye)!;
  }

  private see(sight: Sight, isStale: boolean): View {
    const { scene } = this;
    return survey(scene, sight, 1, (floors, map, range) => {
      const { walls, glimpsed } = wallsBeside(map, range, floors);
      const seen = [...floors, ...walls];
      for (const cell of glimpsed) scene.projection.gridToCell(cell, cell);
      const cells = new Int32Array(2 * seen.length);
      for (const [i, cell] of seen.entries()) {
        scene.projection.gridToCell(cell, cell);
        cells[2 * i] = cell.x;
        cells[2 * i + 1] = cell.y;
      }
      return { range, cells, glimpsed, isStale };
    });
  }

  private count({ cells }: View, change: number, crossed: Point2[]): void {
    const { counts } = this;
    for (let i = 0; i < cells.length; i += 2) {
      const x = cells[i];
      const y = cells[i + 1];
      const before = counts.get(x, y);
      counts.set(x, y, before + change);
      if (before === 0 || before + change === 0) crossed.push({ x, y });
    }
  }

  private followChanges(): void {
    const { changes } = this;
    this.scene.index.followArt();
    const overhang = overhangOf(this.scene);
    let fresh = [...this.views.values()];
    while (fresh.length > 0 && changes.next()) {
      const cells = grown(changes, overhang);
      fresh = fresh.filter((view) => !(view.isStale ||= overlap(cells, view.range)));
    }
    changes.skip();
  }
}
