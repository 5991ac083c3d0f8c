import type { Point2, Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { sceneOf } from '../../scene/scene.js';
import { cellsAcross } from '../paths/options.js';
import { BlockList } from '../world/block-list.js';
import { NOISE } from '../world/block.js';
import { Column } from '../world/column.js';
import type { Body } from './body.js';
import { lengthOf } from './directions.js';
import { isCellStep } from './walk.js';

/** How a walk along a path ended. */
export type Arrival = 'arrived' | 'cancelled' | 'blocked';

/** Seconds that it pushes against an obstacle before it gives up. */
const PATIENCE = 0.5;
/** Levels by which a floor may differ from the path's, as one under a large unit does. */
const LEVEL_SLACK = 0.5;

const blocks = new BlockList();
const column = new Column();

interface Waypoint extends Point3 {
  /** Cells from here to the end. */
  rest: number;
}

/** One walk along a path. */
export class Route {
  /** The way to the next point, on the grid. */
  headingX = 0;
  headingY = 0;
  keepsToMiddles = false;
  /** It goes to its next point from somewhere that the path does not vouch for. */
  isOffLine = false;
  /** The points still to reach, the next one last. */
  private readonly ahead: Waypoint[] = [];
  private behind: Point3 | null = null;
  private prepared: Point3 | null = null;
  private readonly isLarge: boolean;
  /** The highest point of the floor that it is bound for. */
  private peak = -Infinity;
  private isCellStep = false;
  private stalled = 0;
  private nearest = Infinity;

  constructor(
    private readonly entity: Entity,
    points: readonly Point3[],
    readonly finish: (arrival: Arrival) => void,
  ) {
    const { x0, y0, x1, y1 } = entity.getBox();
    this.isLarge = cellsAcross(x1 - x0) * cellsAcross(y1 - y0) > 1;
    for (let i = points.length - 1; i >= 0; i--) this.insert(points[i]);
    // It need not go back to the middle of the cell that it is in.
    const [first] = points;
    const isThere = Math.max(Math.abs(first.x - entity.x), Math.abs(first.y - entity.y)) <= 0.5;
    if (isThere && points.length > 1) this.behind = this.ahead.pop()!;
  }

  get target(): Point3 {
    return this.ahead[this.ahead.length - 1];
  }

  /** The point after the next. */
  get after(): Point3 | undefined {
    return this.ahead.length > 1 ? this.ahead[this.ahead.length - 2] : undefined;
  }

  get goal(): Point3 {
    return this.ahead[0];
  }

  distanceFrom({ x, y }: Point2): number {
    const dx = this.target.x - x;
    const dy = this.target.y - y;
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** Cells from a point to the end, by way of the next. */
  lengthFrom(point: Point2): number {
    return this.distanceFrom(point) + this.ahead[this.ahead.length - 1].rest;
  }

  /** Goes by one more point first. */
  insert({ x, y, z }: Point3): void {
    this.ahead.push({ x, y, z, rest: this.ahead.length > 0 ? this.lengthFrom({ x, y }) : 0 });
    this.behind = null;
    this.nearest = Infinity;
  }

  /** Leaves out the next point. */
  skip(): void {
    this.ahead.pop();
    this.behind = null;
    this.nearest = Infinity;
  }

  face(dx: number, dy: number): void {
    if (dx === 0 && dy === 0) return;
    this.headingX = dx;
    this.headingY = dy;
  }

  /** Starts its patience afresh. */
  wait(): void {
    this.stalled = 0;
  }

  isLevelWith(body: Body, { z }: Point3): boolean {
    return this.isLarge || !(Math.abs(body.z - z) > LEVEL_SLACK + NOISE);
  }

  /** Walks for a moment. Returns how the walk ended, if it has. */
  advance(body: Body, seconds: number): Arrival | null {
    const { speed, speedOn, view } = body.settings;
    const { projection } = this.entity.scene;
    let distance = speed * seconds;
    for (;;) {
      if (this.prepared !== this.target && !this.prepareStep(body)) return 'blocked';
      const point = (this.prepared = this.target);
      body.pathLevel = Number.isNaN(point.z) ? body.z : point.z;
      const dx = point.x - body.x;
      const dy = point.y - body.y;
      const left = lengthOf(projection, dx, dy, speedOn, view?.turn);
      if (left > NOISE) {
        if (distance <= 0) return null;
        this.face(dx, dy);
        const share = Math.min(1, distance / left);
        if (this.isOffLine && body.grounded) body.sidestep(dx * share, dy * share);
        else body.slide(dx * share, dy * share);
        const rest = lengthOf(projection, point.x - body.x, point.y - body.y, speedOn, view?.turn);
        if (rest > NOISE) return this.keepTrying(body, rest, seconds);
        distance -= left;
      }
      body.arriveAt(point.x, point.y);
      // A drop is finished first, or it would sail over the cell.
      if (!body.grounded) return body.z > body.abyss ? null : 'blocked';
      // Dropping into a crowd, it may land on somebody.
      const isOnSomebody = body.carrier !== null && body.around.meets?.(body.carrier);
      if (!this.isLevelWith(body, point) && !isOnSomebody) return 'blocked';
      if (this.after === undefined) return 'arrived';
      this.skip();
      this.behind = point;
      this.isOffLine = false;
    }
  }

  /** Hops onto a ledge in its way, and gives up if it gets no nearer. */
  private keepTrying(body: Body, rest: number, seconds: number): Arrival | null {
    if (rest < this.nearest - NOISE) this.stalled = 0;
    else if (body.grounded) this.stalled += seconds;
    this.nearest = Math.min(this.nearest, rest);
    if (this.stalled > PATIENCE) return 'blocked';
    if (body.wasStopped && body.grounded && this.stalled < 2 * seconds) {
      // Away from the middles of cells it may brush a wall, which is not there to be climbed.
      const isPlain = this.keepsToMiddles && body.around.meets === null;
      const isFree = isPlain || (this.isCellStep && !this.isOffLine);
      const highest = isFree ? Infinity : Math.max(body.z, this.peak) + LEVEL_SLACK;
      body.hop(this.headingX, this.headingY, highest);
    }
    return null;
  }

  /** Looks at the next step, since the scene may have changed. False if its floor has gone. */
  private prepareStep(body: Body): boolean {
    const to = this.target;
    const { floors, count } = this.surveyAt(body, to.x, to.y);
    let hasFloor = false;
    const level = Number.isNaN(to.z) ? body.z : to.z;
    this.peak = level;
    for (let i = 0; i < count; i++) {
      const { z, closed, relief } = floors[i];
      const slack = LEVEL_SLACK + relief;
      const isOff = z > to.z + slack || (!this.isLarge && z < to.z - slack);
      hasFloor ||= !closed && !isOff;
      if (Math.abs(z - level) <= slack) this.peak = Math.max(this.peak, z + relief);
    }
    this.isCellStep = this.behind !== null && isCellStep(this.behind, to);
    if (hasFloor && this.behind && !this.isLarge) this.avoidCorner(body, this.behind, to);
    return hasFloor;
  }

  /** A diagonal step that would clip a higher cell goes by the more level of the two beside it. */
  private avoidCorner(body: Body, from: Point3, to: Point3): void {
    if (Number.isNaN(from.z + to.z)) return;
    if (Math.abs(to.x - from.x) < 0.5 || Math.abs(to.y - from.y) < 0.5) return;
    const first = this.levelBetween(body, to.x, from.y, from.z, to.z);
    const second = this.levelBetween(body, from.x, to.y, from.z, to.z);
    const highest = Math.max(first, second);
    if (highest <= Math.max(from.z, to.z) + NOISE || highest === Infinity) return;
    if (this.isSeamless(body, from, to)) return;
    const middle = (from.z + to.z) / 2;
    const isFirst = Math.abs(first - middle) <= Math.abs(second - middle);
    const corner = isFirst ? { x: to.x, y: from.y, z: first } : { x: from.x, y: to.y, z: second };
    this.insert(corner);
  }

  /** Whether the four cells of a diagonal step meet at one level, as those of a hillside do. */
  private isSeamless(body: Body, from: Point3, to: Point3): boolean {
    const cornerX = Math.floor(Math.max(from.x, to.x));
    const cornerY = Math.floor(Math.max(from.y, to.y));
    let level = NaN;
    for (let side = 0; side < 4; side++) {
      const dx = side & 1 ? 1 : -1;
      const dy = side & 2 ? 1 : -1;
      const floor = this.surveyAt(body, cornerX - dx / 2, cornerY - dy / 2).choose(to.z, 0);
      if (floor === undefined || Math.abs(floor.levelToward(dx, dy) - level) > NOISE) return false;
      level = floor.levelToward(dx, dy);
    }
    return true;
  }

  /** Of the floors at a point with room to pass between two levels, the nearest to both. */
  private levelBetween(body: Body, x: number, y: number, fromZ: number, toZ: number): number {
    const { floors, count } = this.surveyAt(body, x, y);
    const middle = (fromZ + toZ) / 2;
    let level = Infinity;
    for (let i = 0; i < count; i++) {
      const { z, ceiling, closed } = floors[i];
      if (closed || ceiling - Math.max(z, fromZ, toZ) < body.around.shape.z1 - NOISE) continue;
      if (Math.abs(z - middle) < Math.abs(level - middle)) level = z;
    }
    return level;
  }

  /** The cell under feet at (x, y), or for a large body under its back corner. */
  private surveyAt({ around }: Body, x: number, y: number): Column {
    const cellX = Math.floor(this.isLarge ? x + around.shape.x0 + NOISE : x);
    const cellY = Math.floor(this.isLarge ? y + around.shape.y0 + NOISE : y);
    blocks.gatherCell(sceneOf(this.entity), cellX, cellY, around.counts);
    return column.survey(blocks, cellX, cellY);
  }
}
