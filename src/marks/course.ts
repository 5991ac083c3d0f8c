import type { Footprint, Point2, Point3 } from '../math/shapes.js';
import type { Entity } from '../scene/entities/entity.js';
import type { Line } from '../scene/marks/line.js';
import type { Scene } from '../scene/scene.js';
import { terrainLevel } from './bed.js';
import { NOISE, outOf } from './polyline.js';
import { footprintOf, grown, holds, overlap } from './quad.js';
import type { Lanes, Traveller } from './routing/lanes.js';
import { Obstacles } from './routing/obstacles.js';
import { routeBetween } from './routing/route.js';

interface Stop extends Point3 {
  entity: Entity | null;
}

/** A point within this many levels of the terrain is on it. */
const FOOTING = 1 / 16;
/** How far a line from an entity to itself goes out from that. */
const LOOP = 0.75;

/** Whether what has these points, each with a stated level, is draped over the terrain. */
export function isOnSlopes(scene: Scene, points: readonly Point3[]): boolean {
  if (!scene.terrain.isSloped) return false;
  const heights = points.map((point) => point.z - (terrainLevel(scene, point) ?? -Infinity));
  if (points.every(({ z }) => z === points[0].z)) return heights.some((one) => one <= FOOTING);
  return heights.every((one) => Math.abs(one) <= FOOTING);
}

/** The way that one line takes. */
export class Course implements Traveller {
  /** Whether it lies on the terrain. */
  drapes = false;
  /** Where a solid that comes, goes or moves may change its route. */
  private seen: readonly Footprint[] = [];
  private stops: Stop[] = [];
  private route: Point2[] | null = null;
  /** What the route was found for. */
  private routedFor = '';
  /** What the lanes were last given. */
  private given = '';

  constructor(
    private readonly scene: Scene,
    private readonly line: Line,
    private readonly lanes: Lanes,
  ) {}

  get order(): number {
    return this.line.order;
  }

  get width(): number {
    return this.line.settings.width;
  }

  /** That of a route: the highest of its stops. */
  private get level(): number {
    return this.stops.reduce((level, { z }) => Math.max(level, z), -Infinity);
  }

  get isRouted(): boolean {
    return this.route !== null;
  }

  /** Whether a change to something solid in an area may change its route. One to its ends does only if they move. */
  mayMeet(area: Footprint, subject: object | null): boolean {
    const { seen, stops } = this;
    for (let i = 0; i < seen.length; i++) {
      if (!overlap(seen[i], area)) continue;
      return stops.length > 2 || !stops.some(({ entity }) => entity && entity === subject);
    }
    return false;
  }

  /** Has the next `plan` route it afresh. */
  forgetRoute(): void {
    this.routedFor = '';
  }

  /** Finds its stops, and its route if they have changed. Returns true if it has another route. */
  plan(): boolean {
    const { line, lanes } = this;
    const { route, closed, width, gap } = line.settings;
    this.stops = line.shown ? this.findStops() : [];
    if (route !== 'grid' || this.stops.length === 0) {
      lanes.delete(this);
      this.route = null;
      this.seen = [];
      this.routedFor = this.given = '';
      return true;
    }
    const stops = closed ? [...this.stops, this.stops[0]] : this.stops;
    const level = this.drapes ? null : this.level;
    const places = stops.map(({ x, y, entity }) => [x, y, entity?.id, entity?.getBox()]);
    const routedFor = JSON.stringify([places, level, closed, width, gap, line.order]);
    if (routedFor === this.routedFor) return false;
    const obstacles = new Obstacles(this.scene, level);
    const legs = stops
      .slice(1)
      .flatMap((to, i) => routeBetween(stops[i], to, line.settings, obstacles));
    let corners = cornersOf(legs);
    const ends = [stops[0], stops[stops.length - 1]].map(({ entity }) => entity?.getBox());
    // Without the legs within its entities, which would take up lanes.
    for (const box of closed ? [] : ends) {
      while (box && corners.length > 2 && holds(box, corners[1])) corners.shift();
      corners = corners.toReversed();
    }
    this.route = corners;
    this.routedFor = routedFor;
    this.seen = obstacles.seen;
    const given = JSON.stringify([routedFor, corners]);
    if (given === this.given) return false;
    this.given = given;
    // The edge of a zone stays where it was put.
    lanes.set(this, { corners: closed ? [] : corners, level, ends: ends.filter((box) => !!box) });
    return true;
  }

  /** Its points, once the lanes have settled. */
  path(): Point3[] {
    const { stops, route, scene } = this;
    if (stops.length === 0) return [];
    const [first, last] = [stops[0], stops[stops.length - 1]];
    let path: Point3[] = stops;
    if (route !== null) {
      const { level } = this;
      path = this.lanes.place(this, route).map((point) => ({ ...point, z: level }));
      if (!this.drapes && first.z < level) path.unshift({ ...path[0], z: first.z });
      if (!this.drapes && last.z < level) path.push({ ...path[path.length - 1], z: last.z });
    }
    const { closed, gap } = this.line.settings;
    for (const { entity } of closed ? [] : [first, last]) {
      const box = entity?.getBox();
      if (box && path.length > 0) {
        // In a crowd, its lane may pass beside the entity.
        const around = footprintOf([{ x: box.x0, y: box.y0 }, { x: box.x1, y: box.y1 }, path[0]]);
        path = outOf(path, { ...box, ...grown(around, gap), z1: this.drapes ? Infinity : box.z1 });
      }
      path = path.toReversed();
    }
    return path.map(({ x, y, z }) => ({
      x,
      y,
      z: this.drapes ? (terrainLevel(scene, { x, y }) ?? z) : z,
    }));
  }

  /** A point without a level takes that of the one before it. If none has any, they are on the terrain. */
  private findStops(): Stop[] {
    const { scene } = this;
    const given = this.line.settings.points.map((point) => {
      const entity = typeof point === 'string' ? scene.get(point)! : null;
      const [x, y, z] = entity?.position ?? (point as readonly number[]);
      return { x, y, z: z as number | undefined, entity };
    });
    const stated = given.filter((stop): stop is Stop => stop.z !== undefined);
    let level = stated[0]?.z;
    this.drapes = stated.length === 0 || isOnSlopes(scene, stated);
    const stops = given.map((stop) => ({
      ...stop,
      z: (level = stop.z ?? level) ?? terrainLevel(scene, stop) ?? 0,
    }));
    const [first, last] = stops;
    const isLoop = stops.length === 2 && first.entity !== null && first.entity === last.entity;
    return isLoop ? [first, ...this.loopRound(first), last] : stops;
  }

  /** The corners of a way out of an entity and back into it. */
  private loopRound({ x, y, z, entity }: Stop): Stop[] {
    const { x1, y1 } = grown(entity!.getBox(), LOOP + this.line.settings.gap);
    const corners = [
      { x: x1, y },
      { x: x1, y: y1 },
      { x, y: y1 },
    ];
    return corners.map((corner) => ({ ...corner, z, entity: null }));
  }
}

/** Without the points that it runs straight through. */
function cornersOf(points: readonly Point2[]): Point2[] {
  const corners: Point2[] = [];
  for (const { x, y } of points) {
    const [a, b] = [corners.at(-2), corners.at(-1)];
    if (b && Math.abs(x - b.x) + Math.abs(y - b.y) < NOISE) continue;
    if (a && b && (b.x - a.x) * (x - b.x) + (b.y - a.y) * (y - b.y) > NOISE) corners.pop();
    corners.push({ x, y });
  }
  return corners;
}
