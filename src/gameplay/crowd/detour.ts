import type { Point2, Point3 } from '../../math/shapes.js';
import type { Glider } from '../movers/glider.js';
import type { Route } from '../movers/route.js';

/** How near a point of its path it must be to leave that point out, in cells. */
const SHORT_CUT = 1.5;
/** Further than this from its next point, it leaves a mark to come back by. */
const TETHER = 3;

/**
 * Keeps a path walkable for a body that leaves it. Wherever the straight way on is lost, the place
 * where it was last known becomes a point of the path, until the way on is straight again.
 */
export class Detour {
  /** Whether it has left the line to its next point since that was last looked at. */
  hasStrayed = false;
  private readonly from: Point2 = { x: 0, y: 0 };

  /** `scout` walks ahead through the same world, but for the movers in it. */
  constructor(
    private readonly body: Glider,
    private readonly scout: Glider,
  ) {}

  /** To be called before the body leaves its line. */
  stray(): void {
    if (this.hasStrayed) return;
    this.hasStrayed = true;
    this.from.x = this.body.x;
    this.from.y = this.body.y;
  }

  review(route: Route): void {
    const { body, hasStrayed } = this;
    this.hasStrayed = false;
    const { after } = route;
    const isNear = route.distanceFrom(body) < SHORT_CUT;
    if (after !== undefined && isNear && this.reaches(after)) route.skip();
    else if (!hasStrayed) return;
    else if (!this.reaches(route.target)) route.goBy(this.from);
    route.isOffLine = true;
  }

  private reaches(point: Point3): boolean {
    const { body, scout } = this;
    const dx = point.x - body.x;
    const dy = point.y - body.y;
    if (dx * dx + dy * dy > TETHER * TETHER) return false;
    if (body.hasOpenWay(0, 0) && body.isOpenBetween(body, point)) {
      return body.isLevelWith(point, body.around.commons.ground.heightAt(point.x, point.y));
    }
    return this.scouts(body, point) && scout.isLevelWith(point);
  }

  /** The level at which the body would end a straight walk, or `null` if it would not get there. */
  levelAfter(from: Point3, to: Point2): number | null {
    return this.scouts(from, to) ? this.scout.z : null;
  }

  private scouts(from: Point3, to: Point2): boolean {
    const { scout } = this;
    scout.standAs(this.body, from);
    scout.sidestep(to.x - from.x, to.y - from.y);
    return scout.grounded && Math.abs(scout.x - to.x) + Math.abs(scout.y - to.y) < 1e-6;
  }
}
