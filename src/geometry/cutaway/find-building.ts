import type { Footprint } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { GAP, overlapInX, overlapInY } from '../walls/wall.js';
import type { Wall, WallFinder } from '../walls/wall.js';
import { Building, holds, isSlab } from './building.js';

/** A building is followed this many cells each way from whoever is in it. */
export const BUILDING_REACH = 64;
/** In levels: a ceiling is at least this far above the feet, and its walls end no further below it. */
const HEADROOM = 0.5;
/** Under a stairwell, the floor round it is the ceiling. In cells. */
const STAIRWELL = 1;
// prettier-ignore
const DIRECTIONS = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/** The lowest floor or roof over an entity. */
export function findCeiling(walls: WallFinder, entity: Entity): Wall | null {
  const { x, y, z } = entity;
  const around = walls.around(Math.floor(x), Math.floor(y));
  let ceiling: Wall | null = null;
  let isUnderOne = false;
  for (let i = 0; i < around.length; i++) {
    const wall = around[i];
    if (wall.z0 <= z + HEADROOM || !isSlab(wall) || !isBuilt(wall, entity)) continue;
    const isOverhead = holds(wall, x, y, 0);
    const isFloorBeside = (wall.entity?.walkable ?? true) && holds(wall, x, y, STAIRWELL);
    isUnderOne ||= isOverhead;
    if ((isOverhead || isFloorBeside) && wall.z0 < (ceiling?.z0 ?? Infinity)) ceiling = wall;
  }
  return isUnderOne ? ceiling : null;
}

/** The level of the floor that lies under an entity, if that is an upper one. */
export function findFloor(walls: WallFinder, entity: Entity): number {
  const { x, y, z } = entity;
  const around = walls.around(Math.floor(x), Math.floor(y));
  for (let i = 0; i < around.length; i++) {
    const wall = around[i];
    const isThin = wall.z1 - wall.z0 <= 2 * HEADROOM && wall.z0 > 2 * HEADROOM;
    if (wall.z1 <= z + GAP && isThin && !wall.isRamp && holds(wall, x, y)) return wall.z1;
  }
  return -Infinity;
}

/** The first wall in each direction along the grid that is as high as an entity, if there are at least three. */
export function findEnclosure(walls: WallFinder, entity: Entity, found: Wall[]): Wall[] {
  const { x, y, z } = entity;
  const head = headOf(entity);
  found.length = 0;
  for (const [alongX, alongY] of DIRECTIONS) {
    let first: Wall | null = null;
    let least = BUILDING_REACH;
    for (let step = 0; step < least + 1; step += 3) {
      const around = walls.around(Math.floor(x) + step * alongX, Math.floor(y) + step * alongY);
      for (let i = 0; i < around.length && around[i].z1 >= head; i++) {
        const wall = around[i];
        const isInLine = alongX === 0 ? wall.x0 <= x && x <= wall.x1 : wall.y0 <= y && y <= wall.y1;
        const away = alongX * (wall.x0 + wall.x1 - 2 * x) + alongY * (wall.y0 + wall.y1 - 2 * y);
        if (!isInLine || away < 0 || away / 2 >= least || !isBuilt(wall, entity)) continue;
        if (wall.z0 < head + (head - z)) [first, least] = [wall, away / 2];
      }
    }
    if (first) found.push(first);
  }
  if (found.length < 3) found.length = 0;
  return found;
}

/** All that is joined to a ceiling or a wall, without passing below `lowest`. */
export function findBuilding(
  walls: WallFinder,
  entity: Entity,
  start: Wall,
  ceiling: number,
): Building {
  const lowest = ceiling === Infinity ? headOf(entity) : ceiling - HEADROOM;
  const [x, y] = [Math.round(entity.x), Math.round(entity.y)];
  const reach = {
    x0: x - BUILDING_REACH,
    y0: y - BUILDING_REACH,
    x1: x + BUILDING_REACH,
    y1: y + BUILDING_REACH,
  };
  // A wall comes once for each chunk that it lies in, so it is known by its box.
  const members = new Map([[nameOf(start), start]]);
  const seen = new Set([start]);
  for (const member of members.values()) {
    forEachAround(walls, member, reach, (wall) => {
      if (wall.z1 < lowest || seen.has(wall) || !isBuilt(wall, entity) || !meet(wall, member))
        return;
      seen.add(wall);
      if (!members.has(nameOf(wall))) members.set(nameOf(wall), wall);
    });
  }
  return new Building(members, ceiling, reach);
}

export function headOf(entity: Entity): number {
  return entity.scene.index.topOf(entity);
}

function forEachAround(
  walls: WallFinder,
  own: Footprint,
  reach: Footprint,
  visit: (wall: Wall) => void,
): void {
  const [x1, y1] = [Math.min(own.x1, reach.x1), Math.min(own.y1, reach.y1)];
  for (let y = Math.floor(Math.max(own.y0, reach.y0)); y - 1 <= y1; y += 3) {
    for (let x = Math.floor(Math.max(own.x0, reach.x0)); x - 1 <= x1; x += 3) {
      walls.around(x, y).forEach(visit);
    }
  }
}

function isBuilt({ entity, layer }: Wall, followed: Entity): boolean {
  return layer !== null || (entity !== null && entity !== followed && entity.parent !== followed);
}

function meet(a: Wall, b: Wall): boolean {
  const overlapInZ = Math.min(a.z1, b.z1) - Math.max(a.z0, b.z0);
  return overlapInX(a, b) >= -GAP && overlapInY(a, b) >= -GAP && overlapInZ >= -HEADROOM;
}

function nameOf({ x0, y0, z0, x1, y1, z1 }: Wall): string {
  return `${x0} ${y0} ${z0} ${x1} ${y1} ${z1}`;
}
