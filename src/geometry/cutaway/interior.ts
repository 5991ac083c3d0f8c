import type { ClockListener } from '../../scene/changes/clock.js';
import type { Cutaway } from '../../scene/cutaway.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Drawable } from '../pieces/drawable.js';
import { wallsOf } from '../walls/wall-map.js';
import type { WallMap } from '../walls/wall-map.js';
import { overlapInX, overlapInY } from '../walls/wall.js';
import type { Wall } from '../walls/wall.js';
import { holds } from './building.js';
import type { Building } from './building.js';
import { BUILDING_REACH, findBuilding, findCeiling, findEnclosure } from './find-building.js';
import { findFloor, headOf } from './find-building.js';
import { Section } from './section.js';

const SECONDS = 0.25;
const NO_SECTIONS: readonly Section[] = [];
const interiors = new WeakMap<Drawable, Interior>();

/** What the scene's cut-away takes from the buildings that its entity is in, or has just left. */
export function interiorOf(scene: Drawable): Interior | null {
  const { cutaway } = scene;
  if (!cutaway?.follow) return null;
  let interior = interiors.get(scene);
  if (interior?.cutaway !== cutaway) {
    interiors.set(scene, (interior = new Interior(scene, cutaway, cutaway.follow)));
    scene.clock.listeners.add(interior);
  }
  return interior.follow();
}

/**
 * Follows an entity in and out of buildings. A change is eased as the scene's time passes, and is made at once
 * while it does not. Nothing is kept for any view, so all agree.
 */
export class Interior implements ClockListener {
  readonly cutaway: Readonly<Cutaway>;
  /** Their shares add up to at most 1. What is left stands for nothing being cut. */
  sections = NO_SECTIONS;
  /** Rises when they change. */
  revision = 0;
  private readonly scene: Drawable;
  private readonly entity: Entity;
  /** What they are changing to. */
  private target: Section | null = null;
  /** The last that was found, whether or not the entity is in it, and from where. */
  private building: Building | null = null;
  private readonly foundAt = { x: 0, y: 0, head: 0, place: 0 };
  private readonly enclosure: Wall[] = [];
  private sceneRevision = -1;
  private time: number;
  private isTimePassing = false;

  constructor(scene: Drawable, cutaway: Readonly<Cutaway>, entity: Entity) {
    this.scene = scene;
    this.cutaway = cutaway;
    this.entity = entity;
    this.time = scene.time;
  }

  get due(): number {
    return this.scene.cutaway !== this.cutaway || this.follow().isSettled ? Infinity : this.time;
  }

  follow(): this {
    const { revision } = this.scene.changes;
    if (revision === this.sceneRevision) return this;
    this.target = this.findSection();
    this.sceneRevision = this.scene.changes.revision;
    if (!this.isTimePassing) this.ease(1);
    return this;
  }

  /** Last, since other listeners may move the entity. */
  lateTick(): void {
    const { scene } = this;
    if (scene.cutaway !== this.cutaway) return void scene.clock.listeners.delete(this);
    const passed = scene.time - this.time;
    const { seconds = SECONDS } = this.cutaway;
    this.time = scene.time;
    this.isTimePassing = passed > 0 && seconds > 0;
    if (this.follow().isSettled) return;
    this.ease(this.isTimePassing ? passed / seconds : 1);
    scene.changes.touch();
  }

  private get isSettled(): boolean {
    const { sections, target } = this;
    return target === null ? sections.length === 0 : target.share === 1 && sections[0] === target;
  }

  /** Hands a share from all the others to the target. */
  private ease(step: number): void {
    if (this.isSettled) return;
    const { target } = this;
    const others = this.sections.filter((section) => section !== target);
    const total = (sections: readonly Section[]): number =>
      sections.reduce((sum, { share }) => sum + share, 0);
    const left = target ? 1 - total(this.sections) + total(others) : total(others);
    const kept = left - step < 1e-9 ? 0 : (left - step) / left;
    for (const section of others) section.share *= kept;
    if (target) target.share = 1 - left * kept;
    this.sections = [...(target ? [target] : []), ...(kept > 0 ? others : [])];
    this.revision++;
  }

  private findSection(): Section | null {
    const { entity, target } = this;
    const walls = wallsOf(this.scene, 0);
    const building = walls.hasWalls() ? this.findBuildingAround(walls) : null;
    if (building === null) return null;
    const floor = findFloor(walls, entity);
    const isSame =
      target?.building === building &&
      (this.cutaway.nearWalls === undefined || target.holdsFor(entity, floor));
    return isSame ? target : new Section(building, entity, floor);
  }

  private findBuildingAround(walls: WallMap): Building | null {
    const { entity, enclosure } = this;
    const ceiling = findCeiling(walls, entity);
    if (ceiling) return this.buildingWith(walls, ceiling, ceiling.z0);
    // Without a roof, only the walls have anything to give way.
    if (this.cutaway.nearWalls === undefined) return null;
    findEnclosure(walls, entity, enclosure);
    // Any three have one of the first two.
    for (let i = 0; i < Math.min(enclosure.length, 2); i++) {
      const building = this.buildingWith(walls, enclosure[i], Infinity);
      const joined = enclosure.filter((wall) => hasMember(building, wall));
      if (joined.length >= 3 && holds(building.bounds, entity.x, entity.y)) return building;
    }
    return null;
  }

  private buildingWith(walls: WallMap, member: Wall, ceiling: number): Building {
    const { entity, building: last, foundAt } = this;
    const isNear =
      Math.abs(entity.x - foundAt.x) + Math.abs(entity.y - foundAt.y) < BUILDING_REACH / 4;
    const isAlike =
      last?.ceiling === ceiling && (ceiling < Infinity || foundAt.head === headOf(entity));
    if (!last || !isNear || !isAlike || !hasMember(last, member) || this.hasChanged(walls, last)) {
      const found = findBuilding(walls, entity, member, ceiling);
      if (found.signature !== last?.signature) this.building = found;
      Object.assign(foundAt, { x: entity.x, y: entity.y, head: headOf(entity) });
    }
    foundAt.place = walls.log.end;
    return this.building as Building;
  }

  private hasChanged({ log }: WallMap, { bounds, ceiling }: Building): boolean {
    if (!log.knowsSince(this.foundAt.place)) return true;
    const lowest = ceiling < Infinity ? ceiling - 1 : this.foundAt.head;
    for (let place = this.foundAt.place; place < log.end; place++) {
      const box = log.at(place);
      if (box.z1 >= lowest && overlapInX(box, bounds) > -1 && overlapInY(box, bounds) > -1)
        return true;
    }
    return false;
  }
}

function hasMember(building: Building, { x0, y0, z0, x1, y1, z1 }: Wall): boolean {
  const { bounds } = building;
  const x = Math.min(Math.max((x0 + x1) / 2, bounds.x0), bounds.x1);
  const y = Math.min(Math.max((y0 + y1) / 2, bounds.y0), bounds.y1);
  return building
    .near(x, y)
    .some(
      (one) =>
        one.x0 === x0 &&
        one.y0 === y0 &&
        one.z0 === z0 &&
        one.x1 === x1 &&
        one.y1 === y1 &&
        one.z1 === z1,
    );
}
