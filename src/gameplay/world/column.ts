import { emptyBox } from '../../math/shapes.js';
import type { BlockList } from './block-list.js';
import { NOISE } from './block.js';
import type { Block } from './block.js';
import { areSameFences, fenceOf, NO_FENCES, reachesMiddle } from './fences.js';
import type { Fence } from './fences.js';

/** A floor that pokes into a cell without reaching its middle is stepped over up to this height. */
export const KERB = 0.5;

type Blocks = Pick<BlockList, 'items' | 'count'>;

const cell = emptyBox();

const FLAT: readonly number[] = [];

/** A floor covers only part of its cell, or something pokes through it. */
const ROUGH = 1;
export const UNEVEN = 2;
export const COVERED = 4;
/** It has `fences`. */
export const FENCED = 8;

/**
 * Whether the levels and ceilings of some floors, with these `traits` between them, leave in doubt
 * who fits. On uneven ground, a head may reach a ceiling anywhere between two middles.
 */
export function isDoubtful(traits: number): boolean {
  if (traits & ROUGH) return true;
  return (traits & UNEVEN) !== 0 && (traits & (COVERED | FENCED)) !== 0;
}

export function isSmooth(traits: number): boolean {
  return (traits & (ROUGH | UNEVEN)) === 0;
}

export function isLevelAndBare(traits: number): boolean {
  return (traits & (ROUGH | UNEVEN | FENCED)) === 0;
}

/** One level of one cell. */
export class Floor {
  /** Its height in the middle of the cell. */
  z = 0;
  /** Its heights at the corners, the middles of the edges and the middle, row by row. */
  levels = FLAT;
  /** The thin solids on it and over it, which keep out of its middle. */
  fences = NO_FENCES;
  /** The underside of the first thing over its middle. It is `z` when something stands there. */
  ceiling = Infinity;
  /** The underside of the next floor. */
  roof = Infinity;
  cost = 1;
  closed = false;
  /** Those of `ROUGH`, `UNEVEN`, `COVERED` and `FENCED` that it is. */
  traits = 0;
  /** It is a ramp with an underside, which a wide body lower down the slope could meet. */
  isRaisedRamp = false;

  get isFlat(): boolean {
    return this.levels === FLAT;
  }

  /** Flat, bare, and under the open sky. */
  get isPlain(): boolean {
    return this.traits === 0;
  }

  /** How much it rises across the cell. */
  get slopeX(): number {
    return this.levelToward(1, 0) - this.levelToward(-1, 0);
  }

  get slopeY(): number {
    return this.levelToward(0, 1) - this.levelToward(0, -1);
  }

  /** The most by which any of it lies above or below its middle. */
  get relief(): number {
    let most = 0;
    for (const level of this.levels) most = Math.max(most, Math.abs(level - this.z));
    return most;
  }

  /** Its height where a step of (dx, dy) leaves the cell. */
  levelToward(dx: number, dy: number): number {
    return this.isFlat ? this.z : this.levels[3 * dy + dx + 4];
  }

  /** Its height at a point, given from the middle of the cell. */
  levelAt(x: number, y: number): number {
    const [alongX, alongY] = [2 * Math.abs(x), 2 * Math.abs(y)];
    const [dx, dy] = [Math.sign(x), Math.sign(y)];
    const edge = alongX > alongY ? this.levelToward(dx, 0) : this.levelToward(0, dy);
    const toEdge = (edge - this.z) * Math.max(alongX, alongY);
    return this.z + toEdge + (this.levelToward(dx, dy) - edge) * Math.min(alongX, alongY);
  }

  /** A small whole number, which equal floors share. */
  get hash(): number {
    let hash = 64 * this.z + 5 * this.cost + this.traits;
    for (let i = 0; i < this.levels.length; i += 2) hash = (31 * hash + 16 * this.levels[i]) | 0;
    return hash & 0x3fffffff;
  }

  /** Whether no walker could tell them apart. */
  equals(other: Floor): boolean {
    return (
      this.z === other.z &&
      this.cost === other.cost &&
      this.ceiling === other.ceiling &&
      this.traits === other.traits &&
      this.isRaisedRamp === other.isRaisedRamp &&
      (this.levels === other.levels || areSameLevels(this.levels, other.levels)) &&
      areSameFences(this.fences, other.fences)
    );
  }

  clone(): Floor {
    const floor = new Floor();
    floor.z = this.z;
    floor.levels = this.levels;
    floor.fences = this.fences;
    floor.ceiling = this.ceiling;
    floor.roof = this.roof;
    floor.cost = this.cost;
    floor.closed = this.closed;
    floor.traits = this.traits;
    floor.isRaisedRamp = this.isRaisedRamp;
    return floor;
  }
}

/** The floors of one cell, lowest first. Only the first `count` are meant, until the next survey. */
export class Column {
  readonly floors: Floor[] = [];
  count = 0;

  /** Finds the floors among the blocks over grid cell (x, y). */
  survey(blocks: Blocks, x: number, y: number): this {
    this.count = 0;
    for (let i = 0; i < blocks.count; i++) {
      const block = blocks.items[i];
      if (block.isGround && block.covers(x + 0.5, y + 0.5)) this.addTop(block, blocks, x, y);
    }
    return this;
  }

  /** The floor nearest to `z`. Without one, the lowest that is open and `height` below the next. */
  choose(z: number | undefined, height: number): Floor | undefined {
    const floors = this.floors.slice(0, this.count);
    if (z === undefined) {
      return floors.find((floor) => !floor.closed && floor.roof - floor.z >= height - NOISE);
    }
    return floors.reduce<Floor | undefined>(
      (best, floor) => (best && Math.abs(best.z - z) <= Math.abs(floor.z - z) ? best : floor),
      undefined,
    );
  }

  private addTop(block: Block, blocks: Blocks, x: number, y: number): void {
    const middleX = x + 0.5;
    const middleY = y + 0.5;
    const z = block.topAt(middleX, middleY);
    let ceiling = Infinity;
    let roof = Infinity;
    const levels = block.steepness === 0 ? FLAT : levelsOf(block, x, y);
    const lowest = levels === FLAT ? z : Math.min(...levels);
    cell.x0 = x;
    cell.y0 = y;
    cell.x1 = x + 1;
    cell.y1 = y + 1;
    let isRough = !block.spans(cell);
    let fences: Fence[] | null = null;
    for (let i = 0; i < blocks.count; i++) {
      const other = blocks.items[i];
      if (other === block) continue;
      const top = other.topAt(middleX, middleY);
      const startsAbove = other.z0 > z + NOISE;
      const isOverhead = other.z0 > z + KERB;
      const isBelow = other.walkable ? top <= z + KERB : top <= z + NOISE && other.z0 < z - NOISE;
      const isFence = !isBelow && !reachesMiddle(other, x, y);
      if (!isFence || other.isGround) isRough ||= other.z1 > lowest + NOISE && !isOverhead;
      if (isFence) {
        (fences ??= []).push(fenceOf(other, x, y));
        continue;
      }
      if (other.isGround && other.covers(middleX, middleY)) {
        if (top <= z + NOISE) continue;
        if (!startsAbove) return;
        roof = Math.min(roof, other.z0);
      } else if (isBelow) continue;
      ceiling = Math.min(ceiling, startsAbove ? other.z0 : z);
    }

    const before = this.count;
    const floor = this.floorAt(z);
    // Of floors on one level, an entity replaces the ground; a tile only adds its own rules.
    if (this.count > before || block.entity !== null) {
      floor.closed = block.closed;
      floor.cost = block.cost;
    } else {
      floor.closed ||= block.closed;
      if (block.cost !== 1) floor.cost = block.cost;
    }
    floor.z = z;
    floor.ceiling = ceiling;
    floor.roof = roof;
    floor.levels = levels;
    const own = fences?.filter((fence) => fence.z0 < roof);
    floor.fences = own?.length ? own : NO_FENCES;
    floor.traits = isRough ? ROUGH : 0;
    if (floor.fences !== NO_FENCES) floor.traits |= FENCED;
    if (levels !== FLAT) floor.traits |= UNEVEN;
    if (ceiling < Infinity) floor.traits |= COVERED;
    floor.isRaisedRamp = levels !== FLAT && block.z0 > 0;
  }

  /** The floor at this level, which is inserted if there is none. */
  private floorAt(z: number): Floor {
    const { floors } = this;
    let index = 0;
    while (index < this.count && floors[index].z < z - NOISE) index++;
    if (index < this.count && floors[index].z <= z + NOISE) return floors[index];
    const floor = floors[this.count] ?? new Floor();
    for (let i = this.count++; i > index; i--) floors[i] = floors[i - 1];
    floors[index] = floor;
    return floor;
  }
}

function areSameLevels(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((level, i) => level === b[i]);
}

function levelsOf(block: Block, x: number, y: number): number[] {
  const levels = [];
  for (let row = 0; row <= 1; row += 0.5) {
    for (let column = 0; column <= 1; column += 0.5) levels.push(block.topAt(x + column, y + row));
  }
  return levels;
}
