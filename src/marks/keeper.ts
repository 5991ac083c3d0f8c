import { statesShape } from '../geometry/pieces/entities/entity-pieces.js';
import type { Footprint } from '../math/shapes.js';
import { SLOPE, SOLID } from '../scene/changes/change-log.js';
import { ChangeReader } from '../scene/changes/change-reader.js';
import { Entity } from '../scene/entities/entity.js';
import { SlotReader } from '../scene/entities/slot-log.js';
import { Line } from '../scene/marks/line.js';
import type { Mark, MarkKeeper } from '../scene/marks/mark.js';
import type { Scene } from '../scene/scene.js';
import { isFloor, NEAR } from './bed.js';
import type { Course } from './course.js';
import { Followed } from './followed.js';
import { LineLayout, TextLayout } from './layouts.js';
import type { Layout } from './layouts.js';
import { overlap } from './quad.js';
import { Lanes } from './routing/lanes.js';

/** @internal Has a scene's lines and texts laid out from now on, if it has any. */
export function keepMarks(scene: Scene): Scene {
  if (scene.lines.size + scene.texts.size > 0) scene.marks ??= new Keeper(scene);
  return scene;
}

/** Lays out a scene's lines and texts when it is next looked at, and then only those that a change concerns. */
class Keeper implements MarkKeeper {
  private readonly layouts = new Map<Mark, Layout>();
  private readonly stale = new Set<Layout>();
  /** Those whose routes a solid may have changed. */
  private readonly doubted = new Set<Layout>();
  /** Those that have a route, by their courses. */
  private readonly routed = new Map<unknown, Layout>();
  /** By the level that they lie at, in steps of `NEAR`. */
  private readonly levels = new Map<number, Set<Layout>>();
  private readonly lanes = new Lanes();
  private readonly followed: Followed<Layout>;
  private readonly solids: ChangeReader;
  private readonly slotLogs: SlotReader[];
  /** How things were at the last update. */
  private revision = -1;
  private wasSloped = false;
  private typesetter: Scene['typesetter'] = null;
  private fonts: number | undefined;

  constructor(private readonly scene: Scene) {
    this.followed = new Followed(scene);
    this.solids = new ChangeReader(scene.changes, SOLID | SLOPE);
    this.slotLogs = [new SlotReader(scene.index.moves), new SlotReader(scene.index.changes)];
    for (const mark of [...scene.lines.values(), ...scene.texts.values()]) this.note(mark);
  }

  note(mark: Mark): void {
    const { scene, layouts } = this;
    if (!layouts.has(mark) && !mark.removed) {
      const isLine = mark instanceof Line;
      layouts.set(
        mark,
        isLine ? new LineLayout(scene, mark, this.lanes) : new TextLayout(scene, mark),
      );
    }
    if (layouts.has(mark)) this.stale.add(layouts.get(mark)!);
  }

  update(): void {
    const { scene, stale, doubted } = this;
    this.followFonts();
    scene.index.followArt();
    if (scene.changes.revision === this.revision && stale.size === 0) return;
    this.followed.findChanged(this.invalidate);
    this.followSolids();
    for (const log of this.slotLogs) this.followFloors(log);
    for (const layout of doubted) if (layout.course!.plan()) stale.add(layout);
    if (doubted.size > 0) doubted.clear();
    if (stale.size > 0) this.layOut();
    this.revision = scene.changes.revision;
  }

  pathOf(mark: Mark): [number, number, number][] {
    this.update();
    return this.layouts.get(mark)?.path.map(({ x, y, z }) => [x, y, z]) ?? [];
  }

  private layOut(): void {
    const { stale, routed, levels } = this;
    for (const layout of stale) {
      const { course } = layout;
      course?.plan();
      if (course?.isRouted) routed.set(course, layout);
      else routed.delete(course);
    }
    this.lanes.settle((course) => stale.add(routed.get(course)!));
    for (const layout of stale) {
      const { mark, laid: before } = layout;
      const level = before && levels.get(keyOf(before.level));
      if (level?.delete(layout) && level.size === 0) levels.delete(keyOf(before!.level));
      layout.update();
      const { laid } = layout;
      if (laid)
        levels.set(keyOf(laid.level), (levels.get(keyOf(laid.level)) ?? new Set()).add(layout));
      const floors = laid?.floors.map(({ id }) => id) ?? [];
      this.followed.set(layout, mark.removed ? [] : [...mark.followed, ...floors]);
      if (mark.removed) this.layouts.delete(mark);
    }
    stale.clear();
    // They now hold only the carriers.
    for (const log of this.slotLogs) log.skip();
  }

  private followFonts(): void {
    const { typesetter, texts } = this.scene;
    if (texts.size === 0) return;
    const fonts = typesetter?.revision;
    if (typesetter === this.typesetter && fonts === this.fonts) return;
    this.typesetter = typesetter;
    this.fonts = fonts;
    for (const text of texts.values()) this.note(text);
  }

  private followSolids(): void {
    const { solids, layouts, routed } = this;
    const { isSloped } = this.scene.terrain;
    if (isSloped !== this.wasSloped) layouts.forEach(this.invalidate);
    this.wasSloped = isSloped;
    while (solids.next()) {
      const { minX, minY, maxX, maxY, subject, what } = solids;
      // A little more than its cells, for what lies on their edges.
      const area = { x0: minX - NEAR, y0: minY - NEAR, x1: maxX + 1 + NEAR, y1: maxY + 1 + NEAR };
      for (const layout of routed.values()) {
        const course = layout.course as Course;
        if (!course.mayMeet(area, subject)) continue;
        course.forgetRoute();
        this.doubted.add(layout);
      }
      if (!(subject instanceof Entity) || what & SLOPE) this.invalidateIn(area, layouts.values());
    }
  }

  /** Finds the entities that have come to lie under a mark. Those that lay under one are followed. */
  private followFloors(log: SlotReader): void {
    const { index } = this.scene;
    for (let i = log.read(index.slotCount) - 1; i >= 0; i--) {
      const entity = index.entities[log.slots[i]];
      // A card is no floor, and there may be a great many.
      if (!entity || (entity.art !== null && !statesShape(entity)) || !isFloor(entity)) continue;
      const box = entity.getBox();
      this.invalidateIn(box, this.levels.get(keyOf(box.z1)) ?? []);
    }
  }

  private invalidateIn(area: Footprint, layouts: Iterable<Layout>): void {
    for (const layout of layouts) {
      if (layout.laid && overlap(layout.laid.area, area)) this.stale.add(layout);
    }
  }

  private readonly invalidate = (layout: Layout): void => void this.stale.add(layout);
}

function keyOf(level: number): number {
  return Math.round(level / NEAR) + 0;
}
