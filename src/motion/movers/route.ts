import { checkList } from '../../math/checks.js';
import type { Point3 } from '../../math/shapes.js';
import type { Entity } from '../../entities/entity.js';
import { sceneOf } from '../../scene/scene.js';
import { checkCoordinate, checkFinite, checkSpot } from '../checks.js';
import { cellsAcross } from '../paths/options.js';
import { BlockList } from '../world/block-list.js';
import { NOISE } from '../world/block.js';
import { Column } from '../world/column.js';
import type { Body } from './body.js';
import { lengthOf } from './directions.js';

/** How a walk along a path ended. */
export type Arrival = 'arrived' | 'cancelled' | 'blocked';

/** Seconds that it pushes against an obstacle before it gives up. */
const PATIENCE = 0.5;
/** Levels by which a floor may differ from the path's, as one under a large unit does. */
const LEVEL_SLACK = 0.5;

const blocks = new BlockList();
const column = new Column();

/** One walk along a path. */
export class Route {
  /** The way to the next cell, on the grid. */
  headingX = 0;
  headingY = 0;
  private readonly points: Point3[];
  private readonly isLarge: boolean;
  private next = 0;
  private checked = -1;
  private stalled = 0;
  private nearest = Infinity;

  constructor(
    private readonly entity: Entity,
    cells: readonly Point3[],
    readonly finish: (arrival: Arrival) => void,
  ) {
    const { x0, y0, x1, y1 } = entity.getBox();
    const [width, length] = [cellsAcross(x1 - x0), cellsAcross(y1 - y0)];
    const toFeetX = width / 2 + entity.x - (x0 + x1) / 2;
    const toFeetY = length / 2 + entity.y - (y0 + y1) / 2;
    this.isLarge = width * length > 1;
    this.points = checkList('path.cells', cells, 1, 2 ** 30).map((cell, i) => {
      const field = `path.cells[${i}]`;
      const { x, y, z } = checkSpot(field, cell);
      const corner = entity.scene.projection.cellToGrid({
        x: Math.floor(checkCoordinate(`${field}.x`, x)),
        y: Math.floor(checkCoordinate(`${field}.y`, y)),
      });
      return { x: corner.x + toFeetX, y: corner.y + toFeetY, z: checkFinite(`${field}.z`, z) };
    });
    // It need not go back to the middle of the cell that it is in.
    const [first] = this.points;
    const isThere = Math.max(Math.abs(first.x - entity.x), Math.abs(first.y - entity.y)) <= 0.5;
    if (isThere && this.points.length > 1) this.next = 1;
  }

  /** Walks for a moment. Returns how the walk ended, if it has. */
  advance(body: Body, seconds: number): Arrival | null {
    const { speed, speedOn } = body.settings;
    const { projection } = this.entity.scene;
    let distance = speed * seconds;
    while (this.next < this.points.length) {
      if (this.checked < this.next && !this.prepareStep(body)) return 'blocked';
      this.checked = this.next;
      const point = this.points[this.next];
      body.pathLevel = point.z;
      const dx = point.x - body.x;
      const dy = point.y - body.y;
      const left = lengthOf(projection, dx, dy, speedOn);
      if (left > NOISE) {
        if (distance <= 0) return null;
        this.headingX = dx;
        this.headingY = dy;
        const share = Math.min(1, distance / left);
        body.slide(dx * share, dy * share);
        const rest = lengthOf(projection, point.x - body.x, point.y - body.y, speedOn);
        if (rest > NOISE) return this.keepTrying(body, rest, seconds);
        distance -= left;
      }
      body.arriveAt(point.x, point.y);
      // A drop is finished first, or it would sail over the cell.
      if (!body.grounded) return null;
      if (!this.isLarge && Math.abs(body.z - point.z) > LEVEL_SLACK + NOISE) return 'blocked';
      this.next++;
      this.nearest = Infinity;
    }
    return 'arrived';
  }

  /** Hops onto a ledge in its way, and gives up if it gets no nearer. */
  private keepTrying(body: Body, rest: number, seconds: number): Arrival | null {
    if (rest < this.nearest - NOISE) this.stalled = 0;
    else if (body.grounded) this.stalled += seconds;
    this.nearest = Math.min(this.nearest, rest);
    if (this.stalled > PATIENCE) return 'blocked';
    if (body.wasStopped && body.grounded && this.stalled < 2 * seconds) {
      body.hop(this.headingX, this.headingY);
    }
    return null;
  }

  /** Looks at the next step, since the scene may have changed. False if its floor has gone. */
  private prepareStep(body: Body): boolean {
    const to = this.points[this.next];
    const { floors, count } = this.surveyAt(body, to.x, to.y);
    let hasFloor = false;
    for (let i = 0; i < count; i++) {
      const { z, closed } = floors[i];
      hasFloor ||= !closed && z <= to.z + LEVEL_SLACK && (this.isLarge || z >= to.z - LEVEL_SLACK);
    }
    if (hasFloor && this.next > 0 && !this.isLarge) this.avoidCorner(body, to);
    return hasFloor;
  }

  /** A diagonal step that would clip a higher cell goes by the more level of the two beside it. */
  private avoidCorner(body: Body, to: Point3): void {
    const from = this.points[this.next - 1];
    if (Math.abs(to.x - from.x) < 0.5 || Math.abs(to.y - from.y) < 0.5) return;
    const first = this.levelBetween(body, to.x, from.y, from.z, to.z);
    const second = this.levelBetween(body, from.x, to.y, from.z, to.z);
    const highest = Math.max(first, second);
    if (highest <= Math.max(from.z, to.z) + NOISE || highest === Infinity) return;
    const middle = (from.z + to.z) / 2;
    const isFirst = Math.abs(first - middle) <= Math.abs(second - middle);
    const corner = isFirst ? { x: to.x, y: from.y, z: first } : { x: from.x, y: to.y, z: second };
    this.points.splice(this.next, 0, corner);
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

  /** The cell under the body's back corner, with its feet at (x, y). */
  private surveyAt({ around }: Body, x: number, y: number): Column {
    const cellX = Math.floor(x + around.shape.x0 + NOISE);
    const cellY = Math.floor(y + around.shape.y0 + NOISE);
    blocks.gatherCell(sceneOf(this.entity), cellX, cellY, around.counts);
    return column.survey(blocks, cellX, cellY);
  }
}
