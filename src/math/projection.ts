import { checkSpelling } from './keys.js';
import { xOf, yOf, zOf } from './points.js';
import type { PointLike } from './points.js';
import { numberIn, oneOf, orNull, recordOf } from './rules.js';
import type { Checks } from './rules.js';
import { floorSnapped } from './shapes.js';
import type { Box, CellRange, Edges, Point2, Point3, Rect } from './shapes.js';
import { opposite, turnedX, turnedY, turnPoint } from './turn.js';
import type { Turn } from './turn.js';

/** A staggered map shifts every other row (axis `y`) or column (axis `x`) by half a tile. */
export interface Stagger {
  axis: 'x' | 'y';
  /** Which rows or columns are shifted. */
  index: 'odd' | 'even';
}

export interface ProjectionOptions {
  /** The width of a cell's diamond, in art pixels. Default 64. */
  tileWidth?: number;
  /** The height of a cell's diamond. Default half of `tileWidth`. */
  tileHeight?: number;
  /** The pixels that one level rises. Default half of `tileHeight`. */
  unitZ?: number;
  stagger?: Stagger | null;
}

/** The camera's default pitch, in radians. */
export const DEFAULT_PITCH: number = Math.atan(0.5);

const MAX_TILE_SIDE = 16_384;

/** @internal */
export const PROJECTION_CHECKS: Checks<Required<ProjectionOptions>> = {
  tileWidth: numberIn(1, MAX_TILE_SIDE),
  tileHeight: numberIn(0.5, MAX_TILE_SIDE),
  unitZ: numberIn(0.25, MAX_TILE_SIDE),
  stagger: orNull(
    recordOf<Stagger>({ axis: oneOf(['x', 'y']), index: oneOf(['odd', 'even']) }, [
      'axis',
      'index',
    ]),
  ),
};

/**
 * Converts between grid, screen and world space. Grid space is always the diamond grid. Cells are
 * the same numbers, except on a staggered map, where they are its columns and rows.
 *
 * Each conversion writes into `target` if given one, and then allocates nothing.
 */
export class Projection {
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly unitZ: number;
  readonly stagger: Readonly<Stagger> | null;
  /** @internal */
  readonly halfWidth: number;
  /** @internal */
  readonly halfHeight: number;
  /** @internal One level, in half tile heights. */
  readonly rise: number;

  constructor(options: ProjectionOptions = {}) {
    const checks = PROJECTION_CHECKS;
    checkSpelling(options, Object.keys(checks));
    const { tileWidth = 64, tileHeight, unitZ, stagger } = options;
    this.tileWidth = checks.tileWidth('tileWidth', tileWidth);
    this.tileHeight = checks.tileHeight('tileHeight', tileHeight ?? tileWidth / 2);
    this.unitZ = checks.unitZ('unitZ', unitZ ?? this.tileHeight / 2);
    this.stagger = checks.stagger('stagger', stagger || null);
    this.halfWidth = this.tileWidth / 2;
    this.halfHeight = this.tileHeight / 2;
    this.rise = this.unitZ / this.halfHeight;
  }

  /** Grid to screen, for a view with this `turn`. */
  toScreen(point: PointLike, target: Point2 = { x: 0, y: 0 }, turn: Turn = 0): Point2 {
    const x = turnedX(turn, xOf(point), yOf(point));
    const y = turnedY(turn, xOf(point), yOf(point));
    target.x = this.screenX(x, y);
    target.y = this.screenY(x, y, zOf(point) ?? 0);
    return target;
  }

  /** Screen to the grid point at height `z`. */
  toGrid(screen: PointLike, z = 0, target: Point3 = { x: 0, y: 0, z: 0 }, turn: Turn = 0): Point3 {
    const u = xOf(screen) / this.halfWidth;
    const v = (yOf(screen) + z * this.unitZ) / this.halfHeight;
    target.x = (v + u) / 2;
    target.y = (v - u) / 2;
    target.z = z;
    return turnPoint(opposite(turn), target);
  }

  /** Screen to the cell at height `z`. */
  toCell(screen: PointLike, z = 0, target: Point2 = { x: 0, y: 0 }, turn: Turn = 0): Point2 {
    return this.gridToCell(this.toGrid(screen, z, scratch, turn), target);
  }

  /** The cell that holds a grid point. */
  gridToCell(point: PointLike, target: Point2 = { x: 0, y: 0 }): Point2 {
    const x = floorSnapped(xOf(point));
    const y = floorSnapped(yOf(point));
    const axis = this.stagger?.axis;
    target.x = axis === 'y' ? (x - y - this.shiftOf(x + y)) / 2 : axis === 'x' ? x - y : x;
    target.y = axis === 'y' ? x + y : axis === 'x' ? (x + y - this.shiftOf(x - y)) / 2 : y;
    return target;
  }

  /** The grid point at a cell's top vertex. */
  cellToGrid(cell: PointLike, target: Point2 = { x: 0, y: 0 }): Point2 {
    const x = xOf(cell);
    const y = yOf(cell);
    target.x = this.gridX(x, y);
    target.y = this.gridY(x, y);
    return target;
  }

  /** The middle of a cell, as an entity's `position`. */
  cellToPosition(cell: PointLike): [number, number, number] {
    const x = floorSnapped(xOf(cell));
    const y = floorSnapped(yOf(cell));
    return [this.gridX(x, y) + 0.5, this.gridY(x, y) + 0.5, zOf(cell) ?? 0];
  }

  /** Where a grid point lies within its cell, from 0 to 1 along each grid axis. */
  withinCell(point: PointLike, target: Point2 = { x: 0, y: 0 }): Point2 {
    target.x = Math.max(0, xOf(point) - floorSnapped(xOf(point)));
    target.y = Math.max(0, yOf(point) - floorSnapped(yOf(point)));
    return target;
  }

  /** The cells that share an edge with `cell`, and with `count` 8 those that share a corner. */
  neighbors(cell: PointLike, count: 4 | 8 = 4): Point2[] {
    const { x, y } = this.cellToGrid(cell);
    return NEIGHBORS.slice(0, count).map(([dx, dy]) => this.gridToCell({ x: x + dx, y: y + dy }));
  }

  /** The height of one level in three.js units, under a camera of this pitch. */
  levelHeight(pitch: number = DEFAULT_PITCH): number {
    return (this.rise * Math.tan(pitch)) / Math.SQRT2;
  }

  /** Grid to three.js world space. `target` may be a `Vector3`. */
  toWorld(point: PointLike, target: Point3 = { x: 0, y: 0, z: 0 }, pitch?: number): Point3 {
    const y = yOf(point);
    target.x = xOf(point);
    target.y = (zOf(point) ?? 0) * this.levelHeight(pitch);
    target.z = y;
    return target;
  }

  /** three.js world space to grid. */
  fromWorld(
    world: Point3 | readonly [number, number, number],
    target: Point3 = { x: 0, y: 0, z: 0 },
    pitch?: number,
  ): Point3 {
    const y = yOf(world);
    target.x = xOf(world);
    target.y = zOf(world) ?? 0;
    target.z = y / this.levelHeight(pitch);
    return target;
  }

  /** A block that holds every cell which a screen rectangle shows at a height within `heights`. */
  cellRange(rect: Rect, heights: { min: number; max: number } = { min: 0, max: 0 }): CellRange {
    const u0 = rect.x / this.halfWidth;
    const u1 = (rect.x + rect.width) / this.halfWidth;
    const v0 = (rect.y + heights.min * this.unitZ) / this.halfHeight;
    const v1 = (rect.y + rect.height + heights.max * this.unitZ) / this.halfHeight;
    if (this.stagger === null) {
      return {
        minX: floorSnapped((v0 + u0) / 2),
        minY: floorSnapped((v0 - u1) / 2),
        maxX: lastBefore((v1 + u1) / 2),
        maxY: lastBefore((v1 - u0) / 2),
      };
    }
    // A diamond with its top vertex at (u, v) spans u ± 1 and v to v + 2.
    const [left, right] = [floorSnapped(u0), lastBefore(u1) + 1];
    const [top, bottom] = [floorSnapped(v0) - 1, lastBefore(v1)];
    const round = this.stagger.index === 'odd' ? Math.floor : Math.ceil;
    const halve = (value: number): number => round(value / 2) + 0;
    return this.stagger.axis === 'y'
      ? { minX: halve(left), minY: top, maxX: halve(right), maxY: bottom }
      : { minX: left, minY: halve(top), maxX: right, maxY: halve(bottom) };
  }

  /** Visits a block of cells from back to front: screen rows downward, each from left to right. */
  walkBackToFront(range: CellRange, visit: (x: number, y: number) => void): void {
    const { minX, minY, maxX, maxY } = range;
    if (this.stagger === null) {
      for (let row = minX + minY; row <= maxX + maxY; row++) {
        const last = Math.min(maxX, row - minY);
        for (let x = Math.max(minX, row - maxY); x <= last; x++) visit(x, row - x);
      }
      return;
    }
    const upperParity = this.stagger.index === 'odd' ? 0 : 1;
    for (let y = minY; y <= maxY; y++) {
      if (this.stagger.axis === 'y') {
        for (let x = minX; x <= maxX; x++) visit(x, y);
      } else {
        for (let x = minX + ((minX + upperParity) & 1); x <= maxX; x += 2) visit(x, y);
        for (let x = minX + ((minX + upperParity + 1) & 1); x <= maxX; x += 2) visit(x, y);
      }
    }
  }

  /** @internal `toScreen` for the hot path, an axis at a time. */
  screenX(x: number, y: number): number {
    return (x - y) * this.halfWidth;
  }

  /** @internal */
  screenY(x: number, y: number, z: number): number {
    return (x + y) * this.halfHeight - z * this.unitZ;
  }

  /** @internal The grid x of a cell's top vertex. */
  gridX(x: number, y: number): number {
    if (this.stagger === null) return x;
    return this.stagger.axis === 'y'
      ? x + (y + this.shiftOf(y)) / 2
      : y + (x + this.shiftOf(x)) / 2;
  }

  /** @internal The grid y of a cell's top vertex. */
  gridY(x: number, y: number): number {
    if (this.stagger === null) return y;
    return this.stagger.axis === 'y' ? y - this.gridX(x, y) : this.gridX(x, y) - x;
  }

  /** @internal The screen bounds of a box. */
  silhouette(box: Box, target: Edges): Edges {
    target.left = this.screenX(box.x0, box.y1);
    target.right = this.screenX(box.x1, box.y0);
    target.top = this.screenY(box.x0, box.y0, box.z1);
    target.bottom = this.screenY(box.x1, box.y1, box.z0);
    return target;
  }

  /** How many half tiles a row or column lies beyond number 0. */
  private shiftOf(line: number): number {
    return this.stagger?.index === 'odd' ? line & 1 : 0 - (line & 1);
  }
}

const scratch: Point3 = { x: 0, y: 0, z: 0 };

// prettier-ignore
const NEIGHBORS = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

function lastBefore(value: number): number {
  return -1 - floorSnapped(-value);
}
