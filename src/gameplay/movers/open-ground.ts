import { LIMITS } from '../../math/checks.js';
import type { CellRange } from '../../math/shapes.js';
import { SlopedTop } from '../../math/sloped-top.js';
import { ChunkGrid } from '../../scene/cells/chunk-grid.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { BlockList } from '../world/block-list.js';
import { NOISE } from '../world/block.js';
import type { Block } from '../world/block.js';

/** What is known of a cell: nothing, that the map closes it, that an entity does, or else its top. */
const [UNKNOWN, CLOSED, FURNISHED, FIRST_TOP] = [0, 1, 2, 3];
const UNIT_CELL = { x0: 0, y0: 0, x1: 1, y1: 1 };

/**
 * Remembers where there is nothing but ground, level or sloping, with no ledge between its cells.
 * There the rules of a stride all come to one: the feet stay on the ground.
 */
export class OpenGround {
  /** Whether the cells that `isOpen` last passed are all level. */
  isLevel = false;
  private cells = new ChunkGrid(Uint32Array);
  /** Each shape and level that a top has, over the unit cell. */
  private readonly tops: SlopedTop[] = [];
  private readonly kinds = new Map<string, number>();
  private readonly blocks = new BlockList();
  private surveyed = 0;

  constructor(
    private readonly scene: Scene,
    private readonly counts: (entity: Entity) => boolean,
  ) {}

  /** Whether a block of cells is one unbroken piece of it. */
  isOpen(minX: number, minY: number, maxX: number, maxY: number): boolean {
    const { tops } = this;
    this.isLevel = true;
    for (let y = minY; y <= maxY; y++) {
      let west: SlopedTop | null = null;
      for (let x = minX; x <= maxX; x++) {
        const kind = this.kindAt(x, y);
        if (kind < FIRST_TOP) return false;
        const top = tops[kind - FIRST_TOP];
        if (west !== null && !joinsAlongX(west, top)) return false;
        if (y > minY && !joinsAlongY(this.topOf(x, y - 1), top)) return false;
        if (top.a + top.b + top.c + top.d !== 0) this.isLevel = false;
        west = top;
      }
    }
    return true;
  }

  /** Whether any entity that counts is over a block of cells. */
  isFurnished(minX: number, minY: number, maxX: number, maxY: number): boolean {
    for (let y = minY; y <= maxY; y++) {
      for (let x = minX; x <= maxX; x++) if (this.kindAt(x, y) === FURNISHED) return true;
    }
    return false;
  }

  /** The top of a cell that has been found open. */
  topOf(x: number, y: number): SlopedTop {
    return this.tops[this.kindAt(x, y) - FIRST_TOP];
  }

  /** The level of a point that has been found open. */
  heightAt(x: number, y: number): number {
    const cellX = Math.floor(x);
    const cellY = Math.floor(y);
    return this.topOf(cellX, cellY).heightAt(x - cellX, y - cellY);
  }

  forget({ minX, minY, maxX, maxY }: CellRange): void {
    const { cells } = this;
    if ((maxX - minX + 1) * (maxY - minY + 1) > cells.count) return this.keepAtMost(0);
    for (let y = minY; y <= maxY; y++) {
      for (let x = minX; x <= maxX; x++) cells.set(x, y, UNKNOWN);
    }
  }

  /** Starts afresh once it has looked at more cells than this, or it would grow with a long walk. */
  keepAtMost(cells: number): void {
    if (this.surveyed <= cells) return;
    this.cells = new ChunkGrid(Uint32Array);
    this.tops.length = this.surveyed = 0;
    this.kinds.clear();
  }

  private kindAt(x: number, y: number): number {
    return this.cells.get(x, y) || this.remember(x, y);
  }

  private remember(x: number, y: number): number {
    const kind = this.survey(x, y);
    this.cells.set(x, y, kind);
    this.surveyed++;
    return kind;
  }

  private survey(x: number, y: number): number {
    const { items, count } = this.blocks.gatherCell(this.scene, x, y, this.counts);
    if (count === 0) return CLOSED;
    if (items[count - 1].entity !== null) return FURNISHED;
    if (Math.max(Math.abs(x), Math.abs(y)) >= LIMITS.coordinate) return CLOSED;
    let highest = items[0];
    for (let i = 1; i < count; i++) if (items[i].z1 > highest.z1) highest = items[i];
    const low = highest.slope?.low ?? highest.z1;
    for (let i = 0; i < count; i++) {
      const block = items[i];
      if (!block.walkable || block.isRamp || (block !== highest && block.z1 > low)) return CLOSED;
    }
    return highest.spans({ x0: x, y0: y, x1: x + 1, y1: y + 1 }) ? this.kindOf(highest) : CLOSED;
  }

  private kindOf({ slope, z1 }: Block): number {
    const { low, a, b, c, d } = slope ?? { low: z1, a: 0, b: 0, c: 0, d: 0 };
    const key = `${low} ${a} ${b} ${c} ${d}`;
    if (!this.kinds.has(key)) {
      this.kinds.set(key, FIRST_TOP + this.tops.length);
      this.tops.push(new SlopedTop().set(UNIT_CELL, low, a, b, c, d));
    }
    return this.kinds.get(key)!;
  }
}

function joinsAlongX(first: SlopedTop, next: SlopedTop): boolean {
  const rise = next.low - first.low;
  return Math.abs(rise + next.a - first.b) + Math.abs(rise + next.d - first.c) <= NOISE;
}

function joinsAlongY(first: SlopedTop, next: SlopedTop): boolean {
  const rise = next.low - first.low;
  return Math.abs(rise + next.a - first.d) + Math.abs(rise + next.b - first.c) <= NOISE;
}
