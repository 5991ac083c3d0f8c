import { emptyBox } from '../../math/shapes.js';
import type { Box, Footprint } from '../../math/shapes.js';
import { adjoin, GAP, overlapInX, overlapInY, runsAlongX, runsAlongY } from '../walls/wall.js';
import type { Wall } from '../walls/wall.js';

/** A box that is at least this wide each way can be a floor or a roof. In cells. */
const LEAST_SLAB = 0.5;
const NO_WALLS: Wall[] = [];

/** A wall of the storey that is seen, and the ways that it runs. A corner runs both. */
export interface StoreyWall {
  readonly wall: Wall;
  readonly alongX: boolean;
  readonly alongY: boolean;
}

export function isSlab({ x0, y0, x1, y1 }: Footprint): boolean {
  return Math.min(x1 - x0, y1 - y0) >= LEAST_SLAB;
}

export function holds({ x0, y0, x1, y1 }: Footprint, x: number, y: number, margin = GAP): boolean {
  return x >= x0 - margin && x <= x1 + margin && y >= y0 - margin && y <= y1 + margin;
}

/** The boxes that make up a building from one storey up, in grid space. */
export class Building {
  /** The level of that storey's ceiling, or `Infinity` if it has none. */
  readonly ceiling: number;
  readonly bounds: Box = emptyBox();
  /** The same for two that have the same boxes. */
  readonly signature: string;
  readonly walls = new Map<Wall, StoreyWall>();
  private readonly byCell = new Map<number, Wall[]>();

  /** `reach` is the block of cells beyond which it is not followed. */
  constructor(members: ReadonlyMap<string, Wall>, ceiling: number, reach: Footprint) {
    const { bounds } = this;
    this.ceiling = ceiling;
    this.signature = `${ceiling};${[...members.keys()].sort().join(';')}`;
    bounds.x0 = bounds.y0 = bounds.z0 = Infinity;
    bounds.x1 = bounds.y1 = bounds.z1 = -Infinity;
    for (const member of members.values()) {
      for (const low of ['x0', 'y0', 'z0'] as const)
        bounds[low] = Math.min(bounds[low], member[low]);
      for (const high of ['x1', 'y1', 'z1'] as const)
        bounds[high] = Math.max(bounds[high], member[high]);
      this.file(member, reach);
    }
    for (const wall of members.values()) {
      if (this.isOfStorey(wall)) this.walls.set(wall, this.runsOf(wall));
    }
  }

  /** The members that lie in or beside the cell of a point. */
  near(x: number, y: number): readonly Wall[] {
    return this.byCell.get(keyOfCell(Math.floor(x), Math.floor(y))) ?? NO_WALLS;
  }

  /** Whether any member is over or under a point. */
  covers(x: number, y: number): boolean {
    const near = this.near(x, y);
    for (let i = 0; i < near.length; i++) if (holds(near[i], x, y)) return true;
    return false;
  }

  private file(member: Wall, reach: Footprint): void {
    const [x1, y1] = [Math.min(member.x1, reach.x1), Math.min(member.y1, reach.y1)];
    for (let y = Math.floor(Math.max(member.y0, reach.y0)) - 1; y < y1 + 1; y++) {
      for (let x = Math.floor(Math.max(member.x0, reach.x0)) - 1; x < x1 + 1; x++) {
        const members = this.byCell.get(keyOfCell(x, y));
        if (members) members.push(member);
        else this.byCell.set(keyOfCell(x, y), [member]);
      }
    }
  }

  private isOfStorey(wall: Wall): boolean {
    return wall.z0 < this.ceiling - GAP && !wall.isRamp;
  }

  /** A block runs toward the walls that it adjoins. */
  private runsOf(wall: Wall): StoreyWall {
    if (runsAlongX(wall) || runsAlongY(wall))
      return { wall, alongX: runsAlongX(wall), alongY: runsAlongY(wall) };
    const others = this.near((wall.x0 + wall.x1) / 2, (wall.y0 + wall.y1) / 2).filter(
      (other) => other !== wall && this.isOfStorey(other) && adjoin(wall, other),
    );
    const alongX = others.some((other) => overlapInX(wall, other) <= GAP);
    const alongY = others.some((other) => overlapInY(wall, other) <= GAP);
    return { wall, alongX: alongX || !alongY, alongY: alongY || !alongX };
  }
}

function keyOfCell(x: number, y: number): number {
  return ((y & 0x7fff) << 15) | (x & 0x7fff);
}
