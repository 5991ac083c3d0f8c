import { LIMITS } from '../../math/checks.js';
import type { Point2 } from '../../math/shapes.js';
import type { Scene } from '../../scene/scene.js';
import { cellKey } from '../journal/cell-record.js';
import { CORNERS, readCorners, writeCorners } from './corners.js';

/** The corners that meet at one grid point and on one level. At a cliff a point has several. */
export interface Joint extends Point2 {
  readonly before: number;
  level: number;
  isPinned: boolean;
}

/** Levels closer than this are one, whatever sums they came from. */
const NOISE = 1e-7;

/** One change of the terrain's shape, which is worked out in full before any of it is made. */
export class Earthwork {
  private readonly scene: Scene;
  private readonly maxSlope: number;
  /** By grid point. */
  private readonly joints = new Map<number, Joint[]>();
  private readonly moved: Joint[] = [];

  constructor(scene: Scene, maxSlope: number) {
    this.scene = scene;
    this.maxSlope = maxSlope;
  }

  /** Takes a corner of a grid cell to a level, with all that is joined to it. A hole has none. */
  pin(x: number, y: number, corner: number, levelOf: (before: number) => number): void {
    const levels = readCorners(this.scene, x, y);
    if (levels === null) return;
    const joint = this.jointOf(x, y, corner, levels);
    if (joint.isPinned) return;
    joint.isPinned = true;
    joint.level = Math.min(Math.max(levelOf(joint.before), 0), LIMITS.height);
    if (joint.level !== joint.before) this.moved.push(joint);
  }

  /** Returns the cells that changed, or `null` if one of them is fixed, and then none does. */
  finish(isFixed?: (cell: Point2) => boolean): Point2[] | null {
    const { scene, moved } = this;
    const changed = new Map<number, Point2 & { levels: number[] }>();
    // The list grows while it is read, as the change spreads.
    for (const joint of moved) {
      for (const [corner, [dx, dy]] of CORNERS.entries()) {
        const [x, y] = [joint.x - dx, joint.y - dy];
        const levels = readCorners(scene, x, y);
        if (levels === null || this.jointOf(x, y, corner, levels) !== joint) continue;
        const key = cellKey(x, y);
        if (!changed.has(key) && isFixed?.(scene.projection.gridToCell({ x, y }))) return null;
        changed.set(key, { x, y, levels });
        this.pull(joint, this.jointOf(x, y, (corner + 1) & 3, levels));
        this.pull(joint, this.jointOf(x, y, (corner + 3) & 3, levels));
      }
    }
    return Array.from(changed.values(), ({ x, y, levels }) => {
      const cell = scene.projection.gridToCell({ x, y });
      const after = levels.map((_, corner) => this.jointOf(x, y, corner, levels).level);
      writeCorners(scene, cell, after);
      return cell;
    });
  }

  /** An edge that was steeper than the limit may stay so, but gets no steeper. */
  private pull(leader: Joint, other: Joint): void {
    const way = Math.sign(leader.level - leader.before);
    const slack = Math.max(this.maxSlope, way * (leader.before - other.before));
    if (other.isPinned || way * (leader.level - other.level) <= slack + NOISE) return;
    other.level = leader.level - way * slack;
    this.moved.push(other);
  }

  private jointOf(cellX: number, cellY: number, corner: number, levels: number[]): Joint {
    const x = cellX + CORNERS[corner][0];
    const y = cellY + CORNERS[corner][1];
    const before = levels[corner];
    const key = cellKey(x, y);
    let here = this.joints.get(key);
    if (!here) this.joints.set(key, (here = []));
    for (const joint of here) if (Math.abs(joint.before - before) < NOISE) return joint;
    const joint = { x, y, before, level: before, isPinned: false };
    here.push(joint);
    return joint;
  }
}
