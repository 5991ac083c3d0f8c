import { emptyBox } from '../../math/shapes.js';
import type { Box, Footprint } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { HOLE } from '../../scene/cells/terrain.js';
import { SOLID } from '../../scene/changes/change-log.js';
import { ChangeReader } from '../../scene/changes/change-reader.js';
import type { Scene } from '../../scene/scene.js';
import { BlockList } from '../world/block-list.js';
import type { Presence } from '../world/block-list.js';
import { belongsTo, Block, NOISE, takesRoom } from '../world/block.js';

/** The longest move between two looks at the ground, in cells. */
export const STRIDE = 0.125;
/** A body is at least this wide and high, or it could not touch anything. */
export const MIN_SIDE = 1 / 256;

export const NOBODY: readonly Entity[] = [];

/** The blocks around one body, and how its box would meet them with its feet at some point. */
export class Surroundings {
  /** Its box, from its feet. */
  shape: Box = emptyBox();
  readonly blocks = new BlockList();
  /** Entities that it passes through. */
  ignored = NOBODY;
  /** What the last `floorUnder` found. */
  floor: Block | null = null;
  /** Entities that are not among its blocks, whatever they are. */
  passes: ((entity: Entity) => boolean) | null = null;
  /** How it finds the others, if not as they are. */
  presence: Presence | null = null;
  private hasSlopes = false;
  private readonly area = emptyBox();
  /** `null` until the blocks have been gathered. */
  private changes: ChangeReader | null = null;
  readonly counts: Presence = (other) =>
    this.isObstacle(other) && !this.passes?.(other) && (this.presence?.(other) ?? true);

  /** It never meets `owner`, whose box it is. */
  constructor(
    private readonly scene: Scene,
    private owner: Entity | null,
  ) {}

  /** It needs more than one cell. */
  get isLarge(): boolean {
    const { x0, y0, x1, y1 } = this.shape;
    return Math.max(x1 - x0, y1 - y0) > 1 + NOISE;
  }

  isObstacle(other: Entity): boolean {
    const { owner, ignored } = this;
    if (!takesRoom(other) || (owner !== null && belongsTo(other, owner))) return false;
    for (let i = 0; i < ignored.length; i++) if (belongsTo(other, ignored[i])) return false;
    return true;
  }

  measure(entity: Entity): void {
    measureShape(entity, this.shape);
  }

  /** Takes the place of another's: it has that box, and meets the same scenery. */
  imitate(other: Surroundings): void {
    this.shape = other.shape;
    this.owner = other.owner;
    this.ignore(other.ignored);
  }

  /** Writes its footprint with its feet at (x, y), and a margin all round. */
  widen(x: number, y: number, margin: number, target: Footprint): Footprint {
    const { shape } = this;
    target.x0 = x + shape.x0 - margin;
    target.y0 = y + shape.y0 - margin;
    target.x1 = x + shape.x1 + margin;
    target.y1 = y + shape.y1 + margin;
    return target;
  }

  ignore(entities: readonly Entity[]): void {
    this.ignored = entities;
    this.forget();
  }

  /** Makes the next look gather the blocks afresh. */
  forget(): void {
    this.area.x0 = NaN;
  }

  /** Makes sure that it holds every block within a stride of the body at (x, y). */
  lookAround(x: number, y: number): void {
    const { scene, shape, area, blocks } = this;
    const x0 = Math.floor(x + shape.x0 - 2 * STRIDE);
    const y0 = Math.floor(y + shape.y0 - 2 * STRIDE);
    const x1 = Math.ceil(x + shape.x1 + 2 * STRIDE);
    const y1 = Math.ceil(y + shape.y1 + 2 * STRIDE);
    const isSameArea = x0 === area.x0 && y0 === area.y0 && x1 === area.x1 && y1 === area.y1;
    if (isSameArea && !this.hasChanged()) return;
    area.x0 = x0;
    area.y0 = y0;
    area.x1 = x1;
    area.y1 = y1;
    blocks.clear().addMap(scene, x0, y0, x1 - 1, y1 - 1);
    this.addEntities(area);
    const { items, count } = blocks;
    this.hasSlopes = false;
    for (let i = 0; i < count; i++) {
      const block = items[i];
      if (block.slope === null) continue;
      this.hasSlopes = true;
      if (!block.closed || !this.pokesThroughFloor(block)) continue;
      block.closed = false;
      block.walkable = true;
    }
  }

  protected addEntities(area: Footprint): void {
    (this.changes ??= new ChangeReader(this.scene.changes, SOLID)).skip();
    this.blocks.addEntities(this.scene, area, this.counts);
  }

  /** A floor opens the closed ground that it spans, and with it a slope's end that comes through. */
  private pokesThroughFloor(slope: Block): boolean {
    const { items, count } = this.blocks;
    const x = (slope.x0 + slope.x1) / 2;
    const y = (slope.y0 + slope.y1) / 2;
    for (let i = 0; i < count; i++) {
      const floor = items[i];
      if (floor.entity === null && floor.layer === null) continue;
      if (!floor.walkable || !floor.spans(slope)) continue;
      const top = floor.topAt(x, y);
      if (top >= slope.topAt(x, y) - NOISE && top < slope.z1) return true;
    }
    return false;
  }

  touches(block: Block, x: number, y: number): boolean {
    const { shape } = this;
    return block.overlaps(x + shape.x0, y + shape.y0, x + shape.x1, y + shape.y1);
  }

  /** The share of a move from (x, y) after which the box overlaps a block by just `margin`. */
  shareOver(block: Block, x: number, y: number, dx: number, dy: number, margin: number): number {
    const { shape } = this;
    const alongX = dx > 0 ? block.x1 - shape.x0 - x : x + shape.x1 - block.x0;
    const alongY = dy > 0 ? block.y1 - shape.y0 - y : y + shape.y1 - block.y0;
    return Math.min((alongX - margin) / Math.abs(dx), (alongY - margin) / Math.abs(dy));
  }

  /**
   * The level that feet at `z` rest on: the highest top under the footprint, or `-Infinity`.
   * Floors count up to `reach`, and the tops of other things up to `z`.
   */
  floorUnder(x: number, y: number, z: number, reach: number): number {
    const { items, count } = this.blocks;
    let level = -Infinity;
    this.floor = null;
    for (let i = 0; i < count; i++) {
      const block = items[i];
      if (!this.touches(block, x, y)) continue;
      const top = block.topAt(x, y);
      if (top > (block.walkable ? reach : z) + NOISE || top < level - NOISE) continue;
      if (this.leadsTo(block, x, y, reach)) continue;
      // Of two tops on one level, the one under the feet carries the body.
      if (top <= level + NOISE && this.floor?.covers(x, y) && !block.covers(x, y)) continue;
      level = Math.max(level, top);
      this.floor = block;
    }
    return level;
  }

  /** The lowest underside that is over the head of a body at `z`. */
  ceilingOver(x: number, y: number, z: number): number {
    const { items, count } = this.blocks;
    let level = Infinity;
    for (let i = 0; i < count; i++) {
      const { z0 } = items[i];
      if (z0 >= z + this.shape.z1 - NOISE && this.touches(items[i], x, y)) {
        level = Math.min(level, z0);
      }
    }
    return level;
  }

  /** The highest top right under the feet, up to `reach`. */
  groundAt(x: number, y: number, reach: number): number {
    const { items, count } = this.blocks;
    let level = -Infinity;
    for (let i = 0; i < count; i++) {
      const top = items[i].topAt(x, y);
      if (items[i].covers(x, y) && top <= reach + NOISE) level = Math.max(level, top);
    }
    return level;
  }

  /** How far feet at (x, y, z) are out over a ledge that is higher than `drop`. */
  overhang(x: number, y: number, z: number, reach: number, drop: number): number {
    const { items, count } = this.blocks;
    let nearest: Block | null = null;
    for (let i = 0; i < count; i++) {
      const top = items[i].topAt(x, y);
      if (top < z - drop || top > reach + NOISE) continue;
      if (!nearest || distanceTo(items[i], x, y) < distanceTo(nearest, x, y)) nearest = items[i];
    }
    if (nearest === null) return Infinity;
    // Down stairs or a ramp the feet may be far over the ground, and yet there is no ledge.
    const pastX = Math.min(Math.max(x, nearest.x0 - NOISE), nearest.x1 + NOISE);
    const pastY = Math.min(Math.max(y, nearest.y0 - NOISE), nearest.y1 + NOISE);
    const ledge = nearest.topAt(x, y) - this.groundAt(pastX, pastY, reach);
    return ledge > drop ? distanceTo(nearest, x, y) : 0;
  }

  /** Whether a floor, no higher than `reach`, lies between the body and closed ground or a hole. */
  isBridged(pit: Block, x: number, y: number, reach: number): boolean {
    const { shape } = this;
    const x0 = Math.max(pit.x0, x + shape.x0);
    const y0 = Math.max(pit.y0, y + shape.y0);
    const x1 = Math.min(pit.x1, x + shape.x1);
    const y1 = Math.min(pit.y1, y + shape.y1);
    const { items, count } = this.blocks;
    for (let i = 0; i < count; i++) {
      const block = items[i];
      if (!block.walkable || !block.overlaps(x0, y0, x1, y1)) continue;
      const isAbove = block.z1 > pit.z1 + (block.entity === null ? NOISE : -NOISE);
      if (isAbove && block.topAt(x, y) <= reach + NOISE) return true;
    }
    return false;
  }

  /** A grid cell as a bottomless pit, if the terrain has no column there. */
  holeAt(x: number, y: number): Block | null {
    if (this.scene.terrain.heights.get(x, y) !== HOLE) return null;
    hole.x0 = x;
    hole.y0 = y;
    hole.x1 = x + 1;
    hole.y1 = y + 1;
    hole.z0 = hole.z1 = -Infinity;
    return hole;
  }

  /** How much a slope rises between the feet and a stride past the body's edge. */
  riseAcross(block: Block): number {
    const { shape } = this;
    const alongX = block.steepnessX * (Math.max(shape.x1, -shape.x0) + STRIDE);
    return alongX + block.steepnessY * (Math.max(shape.y1, -shape.y0) + STRIDE);
  }

  /**
   * Whether the ground leads up to a block from feet at (x, y), with no ledge. To stand on it already
   * would make stairs of a slope. A ramp's landing is stepped onto, so that the box stays out of it.
   */
  leadsTo(block: Block, x: number, y: number, reach: number): boolean {
    if (!this.hasSlopes) return false;
    const { items, count } = this.blocks;
    const edgeX = Math.min(Math.max(x, block.x0), block.x1);
    const edgeY = Math.min(Math.max(y, block.y0), block.y1);
    const level = block.topAt(x, y);
    const distance = distanceTo(block, x, y);
    for (let i = 0; i < count; i++) {
      const before = items[i];
      if (!before.walkable || distanceTo(before, x, y) >= distance) continue;
      if (!meetsAt(before, edgeX, edgeY, level)) continue;
      if (before.isRamp && !this.slopesOn(before, edgeX, edgeY, level)) continue;
      if (before.topAt(x, y) <= reach + NOISE || this.leadsTo(before, x, y, reach)) return true;
    }
    return false;
  }

  /**
   * Whether an obstacle is under a floor that feet at (x, y) are on their way up to. On a slope the
   * box is lower than the ground ahead, so it dips into whatever holds that ground up.
   */
  isUnderFloor(obstacle: Block, x: number, y: number, reach: number): boolean {
    if (!this.hasSlopes || obstacle.z1 === obstacle.z0) return false;
    const { items, count } = this.blocks;
    const edgeX = Math.min(Math.max(x, obstacle.x0), obstacle.x1);
    const edgeY = Math.min(Math.max(y, obstacle.y0), obstacle.y1);
    const top = obstacle.topAt(x, y);
    for (let i = 0; i < count; i++) {
      const floor = items[i];
      // A wall on an edge stands out a little from under its landing.
      if (!floor.walkable || distanceTo(floor, edgeX, edgeY) > STRIDE + NOISE) continue;
      if (!floor.overlapsFootprint(obstacle) || floor.topAt(edgeX, edgeY) < top - NOISE) continue;
      if (floor.topAt(x, y) <= reach + NOISE || this.leadsTo(floor, x, y, reach)) return true;
    }
    return false;
  }

  /** Whether another slope goes on from a point of a ramp. */
  private slopesOn(ramp: Block, x: number, y: number, level: number): boolean {
    const { items, count } = this.blocks;
    const slope = ramp.slope!;
    for (let i = 0; i < count; i++) {
      const next = items[i];
      if (next.slope === null || next === ramp || !meetsAt(next, x, y, level)) continue;
      const isNextStretch = next.risesToward(slope.slopeX(0), slope.slopeY(0));
      if (!next.isRamp || (isNextStretch && next.slope.low > level - NOISE)) return true;
    }
    return false;
  }

  /** Whether anything that takes up room has changed near the blocks since they were gathered. */
  protected hasChanged(): boolean {
    const { changes, area } = this;
    if (changes?.backlog === 0) return false;
    // Reading a long log is slower than looking again, and a tile may reach beyond its cell.
    if (!changes || changes.backlog > 32 || this.scene.layers.length > 0) return true;
    return changes.touches(area.x0, area.y0, area.x1 - 1, area.y1 - 1);
  }
}

const hole = new Block();

/** Writes an entity's box, from its feet, which it always holds. */
export function measureShape(entity: Entity, shape: Box): Box {
  entity.getBox(shape);
  shape.x0 = Math.min(shape.x0 - entity.feetX, -MIN_SIDE);
  shape.x1 = Math.max(shape.x1 - entity.feetX, MIN_SIDE);
  shape.y0 = Math.min(shape.y0 - entity.feetY, -MIN_SIDE);
  shape.y1 = Math.max(shape.y1 - entity.feetY, MIN_SIDE);
  shape.z0 = 0;
  shape.z1 = Math.max(shape.z1 - entity.feetZ, MIN_SIDE);
  return shape;
}

/** How far a point is from a block's footprint, along the two axes together. */
function distanceTo({ x0, y0, x1, y1 }: Block, x: number, y: number): number {
  return Math.max(x0 - x, x - x1, 0) + Math.max(y0 - y, y - y1, 0);
}

function meetsAt(block: Block, x: number, y: number, level: number): boolean {
  return distanceTo(block, x, y) <= NOISE && Math.abs(block.topAt(x, y) - level) <= NOISE;
}
