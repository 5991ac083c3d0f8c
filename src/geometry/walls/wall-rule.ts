// Which walls a card lies against, and on which side. docs/depth.md has the rule.
import type { Projection } from '../../math/projection.js';
import { sortRange } from '../../math/sort-range.js';
import type { Cuts } from '../cutaway/cuts.js';
import { snap } from '../surface/piece.js';
import { DEPTH_STEP, FLOOR_LIFT } from '../surface/sample.js';
import type { WallChain } from '../surface/wall-chain.js';
import { adjoin } from './wall.js';
import type { Wall, WallFinder } from './wall.js';

/** Walls further than this from a card's feet, in cells, are left out. */
const MOST_REACH = 16;
/** A card lies as far off a plain wall as it does off the floor. */
const CLEARANCE = FLOOR_LIFT / 2;

/** A wall as it stands to some feet. On their right, x and y change places. */
class Neighbor {
  wall!: Wall;
  /** As far as it is shown. */
  top = 0;
  isOnLeft = false;
  /** How far the feet are past its face, and short of its end. At most one is below 0. */
  past = 0;
  short = 0;
  distance = 0;
  hides = false;
}

/** A card, and the walls round it. */
export class WallRule {
  /** Its feet in the turned grid, and the level of its top. */
  x = 0;
  y = 0;
  z = 0;
  top = 0;
  /** How far it reaches across the screen from its feet, in art pixels. */
  halfWidth = 0;
  private readonly projection: Projection;
  /** The art of a wall seldom ends exactly on its box. In cells. */
  private readonly artClearance: number;
  private readonly neighbors: Neighbor[] = [];
  private readonly spare: Neighbor[] = [];
  private count = 0;
  private reach = 0;

  constructor(projection: Projection) {
    this.projection = projection;
    this.artClearance = snap(Math.max(1 / 32, 1 / projection.halfHeight));
  }

  /** How far the edges of a card are from its feet, along x and along y. */
  reachOf(halfWidth: number): number {
    return Math.min(halfWidth / this.projection.tileWidth + this.artClearance, MOST_REACH / 2);
  }

  /** The walls that it would reach into. The same walls give the same chain. */
  findWalls(walls: WallFinder, cuts: Cuts): WallChain | null {
    const { neighbors } = this;
    const reach = (this.reach = this.reachOf(this.halfWidth));
    if (!this.gather(walls, cuts)) return null;
    sortRange(neighbors, this.spare, this.count, nearerFirst);
    let chain: WallChain | null = null;
    for (let i = 0; i < this.count; i++) {
      const { past, short } = neighbors[i];
      const hides = (neighbors[i].hides = this.standsBehind(i));
      if (!hides && past < reach && past + short < 2 * reach)
        chain = this.link(neighbors[i], chain);
    }
    // Where it lies against one wall, it may reach another that it would not have.
    const reachBehind = chain === null ? reach : 2 * reach;
    for (let i = 0; i < this.count; i++) {
      const { past, short, hides } = neighbors[i];
      if (hides && short < reachBehind && past + short < 2 * reach)
        chain = this.link(neighbors[i], chain);
    }
    return chain;
  }

  /** Returns whether it found any. */
  private gather(walls: WallFinder, cuts: Cuts): boolean {
    const { z } = this;
    const cellX = Math.floor(this.x) | 0;
    const cellY = Math.floor(this.y) | 0;
    // Each list has the walls of three cells each way.
    const more = 3 * (Math.ceil((2 * this.reach + 2) / 3) - 1);
    this.count = 0;
    for (let y = cellY - more; y <= cellY + more; y += 3) {
      for (let x = cellX - more; x <= cellX + more; x += 3) {
        const list = walls.around(x, y);
        for (let i = 0; i < list.length && list[i].z1 > z; i++) this.consider(list[i], cuts);
      }
    }
    return this.count > 0;
  }

  private consider(wall: Wall, cuts: Cuts): void {
    const { x, y, neighbors } = this;
    const isOnLeft = wall.x0 < x && wall.y1 > y;
    const isOnRight = wall.y0 < y && wall.x1 > x;
    if (isOnLeft === isOnRight) return;
    const past = isOnLeft ? x - wall.x1 : y - wall.y1;
    const short = isOnLeft ? wall.y0 - y : wall.x0 - x;
    const distance = Math.max(past, short);
    if (distance >= 2 * this.reach || !wall.isUpright || wall.z0 >= this.top) return;
    const top = cuts.isOn ? cuts.topOfWall(wall) : wall.z1;
    if (top <= this.z || top <= wall.z0) return;
    for (let i = 0; i < this.count; i++) if (neighbors[i].wall === wall) return;
    const neighbor = (neighbors[this.count++] ??= new Neighbor());
    neighbor.wall = wall;
    neighbor.top = top;
    neighbor.isOnLeft = isOnLeft;
    neighbor.past = past;
    neighbor.short = short;
    neighbor.distance = distance;
  }

  /** Of one of the neighbours, given the same for those that are nearer. */
  private standsBehind(place: number): boolean {
    const { neighbors } = this;
    const { wall, isOnLeft, past, short, distance } = neighbors[place];
    if (past < 0 || short < 0) return past < 0;
    if (wall.axis !== null) return (wall.axis === 'x') === isOnLeft;
    // A block is a part of the highest nearer one that it adjoins.
    let joined: Neighbor | null = null;
    for (let i = 0; neighbors[i].distance < distance; i++) {
      const other = neighbors[i];
      const isHigher = joined === null || other.top > joined.top;
      if (isHigher && other.isOnLeft === isOnLeft && adjoin(other.wall, wall)) joined = other;
    }
    return joined?.hides ?? short >= past;
  }

  private link({ wall, top, hides }: Neighbor, next: WallChain | null): WallChain {
    const { rise } = this.projection;
    const isOverArt = !hides && wall.artTop !== null;
    const level = isOverArt && top === wall.z1 ? (wall.artTop as number) : top;
    const lift = snap(level * rise) + FLOOR_LIFT + DEPTH_STEP;
    const chains = (wall.chains[Number(hides)] ??= new Map<WallChain | null, WallChain>());
    let chain = chains.get(next);
    if (chain?.top === lift) return chain;
    const off = isOverArt ? this.artClearance : CLEARANCE;
    const { x0, y0, x1, y1, z0 } = wall;
    // prettier-ignore
    chain = { x0: x0 - off, y0: y0 - off, x1: x1 + off, y1: y1 + off, bottom: snap(z0 * rise), top: lift, hides, next };
    chains.set(next, chain);
    return chain;
  }
}

/** Where that does not decide, the one whose end is further off comes first. */
function nearerFirst(a: Neighbor, b: Neighbor): number {
  return a.distance - b.distance || b.short - a.short || b.past - a.past;
}
