import { emptyBox } from '../../math/shapes.js';
import type { Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { STEP_X, STEP_Y } from '../paths/pages.js';
import { BlockMap } from '../sight/block-map.js';
import type { Presence } from '../world/block-list.js';
import { NOISE } from '../world/block.js';
import type { Block } from '../world/block.js';
import { Column, KERB } from '../world/column.js';
import type { Floor } from '../world/column.js';
import { LEAST_GIRTH, meetsAny, reachesMiddle, sweep } from '../world/fences.js';
import { LEDGE } from './enclosers.js';

export const SECTOR_BITS = 4;
const SIDE = 1 << SECTOR_BITS;
/** With the ring of cells round it. */
const WIDTH = SIDE + 2;
/** A floor with less room over it is within a wall, and a lower gap is no way through. In levels. */
const HEADROOM = 1;

/** The floors of one sector that are joined within it. */
export class Patch {
  readonly spots: Spot[] = [];
  /** The floors of other sectors that it joins. */
  readonly exits: Point3[] = [];
  /** The floors that it drops to. */
  readonly drops: Point3[] = [];
  readonly doors = new Set<Entity>();
  /** It reaches the edge of the map, or a hole. */
  leaks = false;
}

/** One floor of a grid cell. */
export interface Spot extends Point3 {
  readonly floor: Floor;
  patch: Patch | null;
}

const map = new BlockMap();
const column = new Column();
const swept = emptyBox();
const NO_SPOTS: Spot[] = [];

/** A square of the grid, whose floors are sorted into patches. An edit has only its own sectors made again. */
export class Sector {
  readonly patches: Patch[] = [];
  private readonly minX: number;
  private readonly minY: number;
  /** Row by row, the ring included. */
  private readonly cells: Spot[][] = [];

  /** `across` and `down` count sectors. */
  constructor(scene: Scene, counts: Presence, across: number, down: number) {
    const minX = (this.minX = across * SIDE);
    const minY = (this.minY = down * SIDE);
    map.gather(
      scene,
      { minX: minX - 1, minY: minY - 1, maxX: minX + SIDE, maxY: minY + SIDE },
      counts,
    );
    this.findSpots();
    for (const spot of this.cells.flat()) {
      if (spot.patch === null && this.holds(spot)) this.patches.push(this.flood(spot));
    }
  }

  /** The floor that feet at a level are on or over, in one of its grid cells. */
  spotUnder(x: number, y: number, z: number): Spot | undefined {
    const spot = this.spotsAt(x, y).findLast(({ floor }) => floor.z - floor.relief - KERB <= z);
    return spot && z < spot.floor.ceiling ? spot : undefined;
  }

  /** The patch of exactly this floor. */
  patchAt({ x, y, z }: Point3): Patch | null {
    return this.spotsAt(x, y).find((spot) => spot.z === z)?.patch ?? null;
  }

  private spotsAt(x: number, y: number): Spot[] {
    return this.cells[(y - this.minY + 1) * WIDTH + x - this.minX + 1];
  }

  private holds({ x, y }: Point3): boolean {
    return x >= this.minX && x < this.minX + SIDE && y >= this.minY && y < this.minY + SIDE;
  }

  private findSpots(): void {
    let shared: Floor | null = null;
    for (let y = this.minY - 1; y <= this.minY + SIDE; y++) {
      for (let x = this.minX - 1; x <= this.minX + SIDE; x++) {
        const { floors, count } = column.survey(map.over(x, y), x, y);
        const spots: Spot[] = [];
        for (const floor of floors.slice(0, count)) {
          if (floor.ceiling - floor.z < HEADROOM - NOISE) continue;
          if (floor.closed && blocksOver(x, y).some(({ wall }) => wall > 0)) continue;
          if (shared === null || !shared.equals(floor)) shared = floor.clone();
          spots.push({ x, y, z: floor.z, floor: shared, patch: null });
        }
        this.cells.push(spots.length > 0 ? spots : NO_SPOTS);
      }
    }
  }

  private flood(start: Spot): Patch {
    const patch = (start.patch = new Patch());
    const { spots } = patch;
    spots.push(start);
    for (let i = 0; i < spots.length; i++) {
      const spot = spots[i];
      for (let direction = 0; direction < 4; direction++) {
        const [dx, dy] = [STEP_X[direction], STEP_Y[direction]];
        let isJoined = false;
        for (const next of this.spotsAt(spot.x + dx, spot.y + dy)) {
          if (!joins(spot.floor, next.floor, dx, dy)) continue;
          isJoined = true;
          if (!this.holds(next)) patch.exits.push(next);
          else if (next.patch === null) {
            next.patch = patch;
            spots.push(next);
          }
        }
        if (!isJoined) this.noteBound(patch, spot, dx, dy);
      }
    }
    return patch;
  }

  /** Finds why no floor joins a spot on one side. */
  private noteBound(patch: Patch, { x, y, floor }: Spot, dx: number, dy: number): void {
    const level = floor.levelToward(dx, dy);
    const own = sweep(LEAST_GIRTH, dx, dy, swept);
    const [x0, x1] = [x + own.x0 + Math.min(dx, 0) / 2, x + own.x1 + Math.max(dx, 0) / 2];
    const [y0, y1] = [y + own.y0 + Math.min(dy, 0) / 2, y + own.y1 + Math.max(dy, 0) / 2];
    const [edgeX, edgeY] = [x + (1 + dx) / 2, y + (1 + dy) / 2];
    const isWall = (block: Block): boolean =>
      block.overlaps(x0, y0, x1, y1) &&
      block.z0 < level + HEADROOM - NOISE &&
      block.topAt(edgeX, edgeY) + block.wall > level + NOISE;
    const walls = [...blocksOver(x, y), ...blocksOver(x + dx, y + dy)].filter(isWall);
    for (const { entity } of walls) if (entity?.structure === 'door') patch.doors.add(entity);
    if (walls.length > 0) return;
    const beyond = this.spotsAt(x + dx, y + dy);
    const below = beyond.findLast((next) => next.floor.levelToward(-dx, -dy) < level - LEDGE);
    if (below) patch.drops.push(below);
    else patch.leaks ||= isVoid(x + dx, y + dy, level);
  }
}

function blocksOver(x: number, y: number): Block[] {
  const { items, count } = map.over(x, y);
  return items.slice(0, count);
}

/** Whether nothing in the middle of a cell holds a level up. */
function isVoid(x: number, y: number, level: number): boolean {
  return !blocksOver(x, y).some((block) => block.z0 <= level + NOISE && reachesMiddle(block, x, y));
}

function joins(from: Floor, to: Floor, dx: number, dy: number): boolean {
  if (from === to && from.isPlain) return true;
  const leaves = from.levelToward(dx, dy);
  const arrives = to.levelToward(-dx, -dy);
  const level = Math.max(leaves, arrives);
  if (Math.abs(arrives - leaves) > LEDGE + NOISE) return false;
  if (Math.min(from.ceiling, to.ceiling) - level < HEADROOM - NOISE) return false;
  return !isFenced(from, dx, dy, level) && !isFenced(to, -dx, -dy, level);
}

function isFenced(floor: Floor, dx: number, dy: number, level: number): boolean {
  sweep(LEAST_GIRTH, dx, dy, swept);
  swept.z0 = floor.levelToward(dx, dy);
  swept.z1 = level + HEADROOM;
  return meetsAny(floor.fences, swept, level);
}
