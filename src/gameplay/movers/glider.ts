import { emptyBox } from '../../math/shapes.js';
import type { Point2, Point3 } from '../../math/shapes.js';
import { NOISE } from '../world/block.js';
import type { MoverSettings } from './settings.js';
import { STRIDE } from './surroundings.js';
import type { Vicinity } from './vicinity.js';
import { Walker } from './walker.js';

const box = emptyBox();

/** A walker that looks at no block while it is on open ground. It ends where any walker would. */
export class Glider extends Walker {
  declare readonly around: Vicinity;
  /** The block of open cells that it stands within, if `isInTheOpen`. */
  private minX = 0;
  private minY = 0;
  private maxX = 0;
  private maxY = 0;
  private isLevel = false;
  protected isInTheOpen = false;

  // oxlint-disable-next-line no-useless-constructor -- It narrows the type.
  constructor(around: Vicinity, settings: MoverSettings) {
    super(around, settings);
  }

  /** Stands at a point, and is like another. */
  standAs(other: Glider, at: Point3): void {
    this.x = at.x;
    this.y = at.y;
    this.z = at.z;
    this.grounded = true;
    this.isInTheOpen = false;
    this.settings = other.settings;
    this.around.imitate(other.around);
  }

  /** Whether all that its box could touch between two points is one piece of open ground. */
  isOpenBetween(from: Point2, to: Point2): boolean {
    const { shape, commons } = this.around;
    return commons.ground.isOpen(
      Math.floor(Math.min(from.x, to.x) + shape.x0 + NOISE),
      Math.floor(Math.min(from.y, to.y) + shape.y0 + NOISE),
      Math.floor(Math.max(from.x, to.x) + shape.x1 - NOISE),
      Math.floor(Math.max(from.y, to.y) + shape.y1 - NOISE),
    );
  }

  /** Whether it stands on open ground, which goes on as far as a move of (dx, dy) takes it. */
  hasOpenWay(dx: number, dy: number): boolean {
    if (!this.grounded) return false;
    const { around, x, y } = this;
    const { shape } = around;
    const minX = Math.floor(x + shape.x0 + Math.min(dx, 0) + NOISE);
    const minY = Math.floor(y + shape.y0 + Math.min(dy, 0) + NOISE);
    const maxX = Math.floor(x + shape.x1 + Math.max(dx, 0) - NOISE);
    const maxY = Math.floor(y + shape.y1 + Math.max(dy, 0) - NOISE);
    const isKnown =
      minX >= this.minX && minY >= this.minY && maxX <= this.maxX && maxY <= this.maxY;
    return (isKnown && this.isInTheOpen) || this.enter(minX, minY, maxX, maxY);
  }

  override arriveAt(x: number, y: number): void {
    const isOpen = this.hasOpenWay(x - this.x, y - this.y);
    if (isOpen) return this.glideTo(x, y);
    this.lookAbout();
    super.arriveAt(x, y);
  }

  protected override strideBy(dx: number, dy: number): void {
    if (this.hasOpenWay(dx, dy) && this.glideBy(dx, dy)) return;
    this.lookAbout();
    this.strideAmongBlocks(dx, dy);
  }

  /** Makes ready for the rules that go by blocks. */
  protected lookAbout(): void {
    const { around, x, y, z } = this;
    around.lookAround(x, y);
    if (this.isInTheOpen) around.floorUnder(x, y, z, this.reach);
    this.isInTheOpen = false;
  }

  private enter(minX: number, minY: number, maxX: number, maxY: number): boolean {
    const { around } = this;
    const { ground } = around.commons;
    if (!ground.isOpen(minX, minY, maxX, maxY)) return false;
    if (!this.isInTheOpen && Math.abs(ground.heightAt(this.x, this.y) - this.z) > NOISE)
      return false;
    this.minX = minX;
    this.minY = minY;
    this.maxX = maxX;
    this.maxY = maxY;
    this.isLevel = ground.isLevel;
    // It will not be told of changes to the blocks that it leaves behind.
    around.forget();
    around.floor = null;
    if (!this.isInTheOpen) this.land(ground.heightAt(this.x, this.y));
    return (this.isInTheOpen = true);
  }

  /** False, and no move, if its neighbours are more than boxes beside it. */
  private glideBy(dx: number, dy: number): boolean {
    const { around, x, y, z } = this;
    const { neighbours, shape } = around;
    let shareX = 1;
    let shareY = 1;
    neighbours?.watch(x, y, STRIDE);
    if (neighbours !== null && neighbours.count > 0) {
      around.widen(x, y, 0, box);
      box.z0 = z;
      box.z1 = z + shape.z1;
      if (dx !== 0) shareX = neighbours.freeShare(box, dx, 0);
      box.x0 += dx * shareX;
      box.x1 += dx * shareX;
      if (dy !== 0) shareY = neighbours.freeShare(box, 0, dy);
      if (Number.isNaN(shareX + shareY)) return false;
      if (shareX + shareY < 2) this.wasStopped = true;
    }
    this.glideTo(x + dx * shareX, y + dy * shareY);
    return true;
  }

  private glideTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
    if (!this.isLevel) this.z = this.around.commons.ground.heightAt(x, y);
  }
}
