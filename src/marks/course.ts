import type { Footprint, Point2, Point3 } from '../math/shapes.js';
import type { Entity } from '../scene/entities/entity.js';
import type { Line } from '../scene/marks/line.js';
import type { Scene } from '../scene/scene.js';
import { terrainLevel } from './bed.js';
import { NOISE, outOf } from './polyline.js';
import { grown, overlap } from './quad.js';
import type { Lanes, Traveller } from './routing/lanes.js';
import { Obstacles } from './routing/obstacles.js';
import { routeBetween } from './routing/route.js';

interface Stop extends Point3 {
  entity: Entity | null;
}

/** A point within this many levels of the terrain is on it. */
const FOOTING = 1 / 16;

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

  /** Finds its stops, and its route if they have changed. */
  plan(): void {
    const { line, lanes } = this;
    const { route, closed, width, gap } = line.settings;
    this.stops = line.shown ? this.findStops() : [];
    if (route !== 'grid' || this.stops.length === 0) {
      lanes.delete(this);
      this.route = null;
      this.seen = [];
      return this.forgetRoute();
    }
    const stops = closed ? [...this.stops, this.stops[0]] : this.stops;
    const level = this.drapes ? null : this.level;
    const places = stops.map(({ x, y, entity }) => [x, y, entity?.id, entity?.getBox()]);
    const routedFor = JSON.stringify([places, level, width, gap, line.order]);
    if (routedFor === this.routedFor) return;
    const obstacles = new Obstacles(this.scene, level);
    const legs = stops
      .slice(1)
      .flatMap((to, i) => routeBetween(stops[i], to, line.settings, obstacles));
    this.route = cornersOf(legs);
    this.routedFor = routedFor;
    this.seen = obstacles.seen;
    // The edge of a zone stays where it was put.
    lanes.set(this, closed ? [] : this.route, level);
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
      if (box)
        path = outOf(path, { ...box, ...grown(box, gap), z1: this.drapes ? Infinity : box.z1 });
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
    return given.map((stop) => ({
      ...stop,
      z: (level = stop.z ?? level) ?? terrainLevel(scene, stop) ?? 0,
    }));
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
