import { NOISE } from '../world/block.js';
import type { Block } from '../world/block.js';
import type { MoverSettings } from './settings.js';
import { STRIDE } from './surroundings.js';
import type { Surroundings } from './surroundings.js';

/** What the rules of one stride need to know of a body. */
export interface Stance {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly reach: number;
  readonly grounded: boolean;
  readonly pathLevel: number | null;
  readonly isCareful: boolean;
  readonly settings: MoverSettings;
  readonly around: Surroundings;
}

/** As `reach`, for one stride. Going up a ramp, it counts from the body's uphill edge. */
export function reachToward(body: Stance, dx: number, dy: number): number {
  const { around, x, y, grounded } = body;
  const { items, count } = around.blocks;
  let level = body.z;
  for (let i = 0; i < count; i++) {
    const block = items[i];
    if (!block.walkable || !block.risesToward(dx, dy)) continue;
    if (!around.touches(block, x + dx, y + dy)) continue;
    const top = block.topAt(x, y);
    const rise = grounded ? around.riseAcross(block) : block.steepness * STRIDE;
    const edge = Math.min(block.z1, top + rise);
    if (top > Math.max(level, body.reach) + NOISE || edge <= level) continue;
    level = edge;
    // That may bring the next stretch of the slope within reach.
    i = -1;
  }
  return level + body.reach - body.z;
}

/** On a path it keeps out from under the deck that it must get onto. */
export function passesUnder(body: Stance, block: Block, z: number): boolean {
  if (block.z0 < z + body.around.shape.z1 - NOISE) return false;
  return body.pathLevel === null || !block.walkable || block.z0 > body.pathLevel + NOISE;
}

/** How much of a move along one axis is free. */
export function freeShare(body: Stance, dx: number, dy: number, reach: number): number {
  const { around, x, y, z } = body;
  const { items, count } = around.blocks;
  const { shape } = around;
  let share = 1;
  for (let i = 0; i < count; i++) {
    const block = items[i];
    if (passesUnder(body, block, z)) continue;
    const top = block.topAt(x + dx, y + dy);
    const isBelow = block.walkable ? top <= reach + NOISE : top <= z + NOISE;
    if (!isBelow && isOnTheWayUp(around, block, x + dx, y + dy, reach)) continue;
    if (block.closed && isBelow)
      share = Math.min(share, shareBeforePit(body, block, dx, dy, reach));
    else if (!isBelow || (!block.walkable && block.z0 >= z - NOISE)) {
      if (!around.touches(block, x, y)) share = Math.min(share, shareBefore(body, block, dx, dy));
      // What it is inside already does not hold it, but a slope that it may not climb does.
      else if (!isBelow && !block.walkable && block.topAt(x, y) <= z + NOISE) return 0;
      // Nor may its feet go on into ground that has risen beside them.
      else if (!isBelow && block.isGround && block.z0 <= z && goesToward(body, block, dx, dy))
        return 0;
    }
  }
  if (body.settings.fallsIntoHoles && !body.isCareful) return share;
  const lastX = Math.floor(x + dx + shape.x1);
  const lastY = Math.floor(y + dy + shape.y1);
  for (let cellY = Math.floor(y + dy + shape.y0); cellY <= lastY; cellY++) {
    for (let cellX = Math.floor(x + dx + shape.x0); cellX <= lastX; cellX++) {
      const hole = around.holeAt(cellX, cellY);
      if (hole !== null) share = Math.min(share, shareBeforePit(body, hole, dx, dy, reach));
    }
  }
  return share;
}

/** Whether a block that is out of reach is part of the slope that feet at (x, y) go up. */
function isOnTheWayUp(
  around: Surroundings,
  block: Block,
  x: number,
  y: number,
  reach: number,
): boolean {
  return block.walkable
    ? around.leadsTo(block, x, y, reach)
    : around.isUnderFloor(block, x, y, reach);
}

/** Whether a move along one axis brings the feet nearer to a block. */
function goesToward({ x, y }: Stance, block: Block, dx: number, dy: number): boolean {
  if (dx !== 0) return dx > 0 ? x < block.x0 : x >= block.x1;
  return dy > 0 ? y < block.y0 : y >= block.y1;
}

/** How much of a move along one axis comes before a block that it does not touch yet. */
function shareBefore(body: Stance, block: Block, dx: number, dy: number): number {
  const { shape } = body.around;
  const x0 = body.x + shape.x0;
  const y0 = body.y + shape.y0;
  const x1 = body.x + shape.x1;
  const y1 = body.y + shape.y1;
  const { min, max } = Math;
  if (!block.overlaps(x0 + min(dx, 0), y0 + min(dy, 0), x1 + max(dx, 0), y1 + max(dy, 0))) {
    return 1;
  }
  const gapX = dx > 0 ? block.x0 - x1 : x0 - block.x1;
  const gapY = dy > 0 ? block.y0 - y1 : y0 - block.y1;
  const gap = dx === 0 ? gapY : gapX;
  return gap <= NOISE ? 0 : gap / Math.abs(dx + dy);
}

/** Closed ground and holes are walls, up to the first floor that spans them. */
function shareBeforePit(body: Stance, pit: Block, dx: number, dy: number, reach: number): number {
  const { around, x, y } = body;
  if (body.pathLevel !== null || !around.touches(pit, x + dx, y + dy)) return 1;
  if (around.isBridged(pit, x + dx, y + dy, reach)) return 1;
  if (!around.touches(pit, x, y)) return shareBefore(body, pit, dx, dy);
  const goesDeeper = dx * (pit.x0 + pit.x1 - 2 * x) + dy * (pit.y0 + pit.y1 - 2 * y) > 0;
  // It may have been put on the brink, or the pit dug beside it.
  if (goesToward(body, pit, dx, dy)) return 0;
  return around.isBridged(pit, x, y, reach) || (body.isCareful && goesDeeper) ? 0 : 1;
}

export function dropsTooFar(body: Stance, x: number, y: number, reach: number): boolean {
  const { around } = body;
  const maxDrop = body.isCareful ? body.settings.stepHeight : body.settings.maxDrop;
  if (maxDrop === Infinity) return false;
  const slope = around.floor === null ? 0 : around.floor.steepness * STRIDE;
  const ground = around.groundAt(x, y, reach);
  if (ground < around.groundAt(body.x, body.y, reach) - maxDrop - slope - NOISE) return true;
  // A jump may have left its feet past the edge already. From there they go no further out.
  const drop = Math.max(maxDrop, body.settings.stepHeight) + NOISE;
  if (!body.grounded || ground >= body.z - drop) return false;
  const before = around.overhang(body.x, body.y, body.z, reach, drop);
  return around.overhang(x, y, body.z, reach, drop) > before + NOISE;
}

/** Whether it can stand at a higher level without its head entering anything. */
export function hasRoom(body: Stance, x: number, y: number, z: number): boolean {
  const { around } = body;
  const { items, count } = around.blocks;
  for (let i = 0; i < count; i++) {
    const block = items[i];
    if (block.z0 < body.z + around.shape.z1 - NOISE || block.topAt(x, y) <= z + NOISE) continue;
    if (block.z0 < z + around.shape.z1 - NOISE && around.touches(block, x, y)) return false;
  }
  return true;
}
