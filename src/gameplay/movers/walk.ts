import { checkList } from '../../math/checks.js';
import type { PointLike } from '../../math/points.js';
import type { Point2, Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { checkPointInSpace } from '../checks.js';
import { cellsAcross } from '../paths/options.js';
import { feetOffset } from '../paths/places.js';
import { NOISE } from '../world/block.js';

/** A way to go: grid points for the feet, or else cells. Each has its level. */
export type Walk =
  | { cells: readonly PointLike[]; points?: readonly PointLike[] }
  | { cells?: readonly PointLike[]; points: readonly PointLike[] };

/** A longer leg is walked a cell at a time, so that the floor is looked at on the way. */
const LONGEST_LEG = 1.5;
/** Levels by which a floor may differ from the path's, as one under a large unit does. */
export const LEVEL_SLACK = 0.5;
/** The level of a point that lies on whatever floor leads to it. */
export const ANY_LEVEL = NaN;

/** The points that an entity's feet pass on a walk. */
export function readWalk(entity: Entity, { cells, points }: Walk): Point3[] {
  const read = (field: string, list: unknown): Point3[] =>
    checkList(field, list, 1, 2 ** 30).map((item, i) => checkPointInSpace(`${field}[${i}]`, item));
  if (points !== undefined) return read('path.points', points).flatMap(cutLeg);
  const { x0, y0, x1, y1 } = entity.getBox();
  const offset = feetOffset(entity, cellsAcross(x1 - x0), cellsAcross(y1 - y0));
  return read('path.cells', cells).map((cell) => {
    const [x, y, z] = entity.scene.projection.cellToPosition(cell);
    return { x: x + offset.x, y: y + offset.y, z };
  });
}

export function isSamePoint(a: Point3, b: Point3): boolean {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.z - b.z) <= NOISE;
}

/** Whether a leg is walked in one piece. */
export function isShortLeg(from: Point2, to: Point2): boolean {
  return Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) <= LONGEST_LEG;
}

function cutLeg(to: Point3, index: number, points: Point3[]): Point3[] {
  const from = points[Math.max(0, index - 1)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const count = isShortLeg(from, to) ? 1 : Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)));
  return Array.from({ length: count }, (_, i) => {
    const share = (i + 1) / count;
    return share === 1 ? to : { x: from.x + dx * share, y: from.y + dy * share, z: ANY_LEVEL };
  });
}

/** Whether a leg is one of a path's own steps, from the middle of a cell to that of the next. */
export function isCellStep(from: Point3, to: Point3): boolean {
  const isWhole = (length: number): boolean => length < NOISE || Math.abs(length - 1) < NOISE;
  if (Number.isNaN(from.z + to.z)) return false;
  return isWhole(Math.abs(to.x - from.x)) && isWhole(Math.abs(to.y - from.y));
}

/** Whether a point is on the line from one to another. */
export function liesBetween({ x, y }: Point2, from: Point2, to: Point2): boolean {
  const aside = (x - from.x) * (to.y - from.y) - (y - from.y) * (to.x - from.x);
  const along = (x - from.x) * (to.x - x) + (y - from.y) * (to.y - y);
  return Math.abs(aside) <= NOISE && along >= 0;
}
