import { BlockList } from '../gameplay/world/block-list.js';
import type { Block } from '../gameplay/world/block.js';
import { hasRamps } from '../geometry/pieces/entities/ramp-under.js';
import { LATTICE } from '../geometry/surface/piece.js';
import type { Box, Footprint, Point2 } from '../math/shapes.js';
import type { Plane } from '../math/slope.js';
import { SlopedTop } from '../math/sloped-top.js';
import type { Entity } from '../scene/entities/entity.js';
import type { Scene } from '../scene/scene.js';
import { cellsUnder, footprintOf, overlap } from './quad.js';
import type { Quad } from './quad.js';

/** What a mark lies on in one cell. */
export interface Floor {
  /** The least and the greatest level of it there. */
  low: number;
  high: number;
  /** The terrain's sloping top, or a ramp's plane. With `null` it is level. */
  slope: 'terrain' | Plane | null;
  /** The boxes that a painter must draw before the mark. The ground at level 0 needs none. */
  under: readonly Box[];
}

/** The part of a quad that lies within a footprint, on one floor. */
export interface Patch extends Footprint {
  quad: Quad;
  floor: Floor;
}

/** A top within this many levels of a mark is its floor. */
export const NEAR = 1 / 64;
/** A mark that covers more cells than this lies flat from there on. */
const MOST_CELLS = 2 ** 17;
/** A patch's own corners are rounded to the lattice, and its box must still hold them. */
const SLACK = 2 / LATTICE;

const blocks = new BlockList();
const top = new SlopedTop();

/** Whether marks at the level of an entity's top lie on it. Smaller things, such as shadows, lie on them. */
export function isFloor(entity: Entity): boolean {
  const { walkable, ramp } = entity.shape;
  if (entity.overlay || walkable || ramp !== null) return !entity.overlay;
  const { x0, y0, x1, y1 } = entity.getBox();
  return x1 - x0 >= 1 && y1 - y0 >= 1;
}

/** The level of the terrain at a point, or `null` where it has none. */
export function terrainLevel({ terrain }: Scene, { x, y }: Point2): number | null {
  const height = terrain.heights.get(Math.floor(x), Math.floor(y));
  if (height < 0) return null;
  return terrain.slopedTop(Math.floor(x), Math.floor(y), top)?.heightAt(x, y) ?? height;
}

/** Lays quads on the floors at one level, or drapes them over the terrain. */
export class Bed {
  /** The entities that may be among those floors. */
  readonly entities: Entity[];
  private readonly entityBlocks: Block[];
  private readonly floors = new Map<string, Floor>();
  private readonly level: Floor;
  private cellsLeft = MOST_CELLS;

  constructor(
    private readonly scene: Scene,
    area: Footprint,
    private readonly z: number,
    private readonly drapes: boolean,
  ) {
    const isNear = (entity: Entity): boolean => {
      const { z0, z1 } = entity.getBox();
      return z <= z1 + NEAR && z >= (entity.shape.ramp === null ? z1 : z0) - NEAR;
    };
    const list = new BlockList().addEntities(scene, area, (one) => isNear(one) && isFloor(one));
    this.entityBlocks = list.toArray();
    this.entities = this.entityBlocks.map(({ entity }) => entity as Entity);
    this.level = { low: z, high: z, slope: null, under: [] };
  }

  /** A quad is cut at the edges of cells, unless it has one floor all over. */
  lay(quad: Quad): Patch[] {
    const whole = footprintOf(quad.corners, SLACK);
    const cells = this.isAllGround(whole) ? null : cellsUnder(quad, this.cellsLeft);
    if (cells === null) return [patchOf(whole, quad, this.level)];
    this.cellsLeft -= cells.length;
    const floors = cells.map(({ x, y }) => this.floorAt(x, y));
    if (floors.length > 1 && floors.every((floor) => isSameFloor(floor, floors[0]))) {
      return [patchOf(whole, quad, floors[0])];
    }
    return cells.map(({ x, y }, i) => ({
      x0: Math.max(whole.x0, x),
      y0: Math.max(whole.y0, y),
      x1: Math.min(whole.x1, x + 1),
      y1: Math.min(whole.y1, y + 1),
      quad,
      floor: floors[i],
    }));
  }

  private isAllGround(area: Footprint): boolean {
    const { scene } = this;
    if (this.z !== 0 || hasRamps(scene) || (this.drapes && scene.terrain.maxHeight > 0))
      return false;
    return !this.entityBlocks.some((block) => overlap(block, area));
  }

  private floorAt(x: number, y: number): Floor {
    let floor = this.floors.get(`${x},${y}`);
    if (floor === undefined) this.floors.set(`${x},${y}`, (floor = this.survey(x, y)));
    return floor;
  }

  private survey(x: number, y: number): Floor {
    const { z } = this;
    const cell = { x0: x, y0: y, x1: x + 1, y1: y + 1 };
    const all = [
      ...blocks.clear().addMap(this.scene, x, y, x, y).toArray(),
      ...this.entityBlocks.filter((block) => overlap(block, cell)),
    ];
    const terrain = all.find(({ entity, layer }) => entity === null && layer === null);
    const isBuilt = (block: Block): boolean => block !== terrain && block.covers(x + 0.5, y + 0.5);
    const ramp = all.find(
      (block) => block.slope && isBuilt(block) && z >= block.z0 - NEAR && z <= block.z1 + NEAR,
    );
    const level = all.filter((block) => !block.slope && Math.abs(block.z1 - z) <= NEAR);
    // What lies flat at level 0 is ground, and is drawn before all of these.
    const under = level.filter(({ z1, entity }) => z1 !== 0 || entity !== null).map(boxOf);
    if (ramp) return rampFloor(ramp, x, y);
    const isBridged = level.some((block) => isBuilt(block) && block.z1 > block.z0);
    if (this.drapes && terrain && !level.includes(terrain) && !(isBridged && z >= terrain.z1)) {
      const low = terrain.slope?.low ?? terrain.z1;
      const isGround = terrain.z1 === 0;
      const slope = terrain.slope && 'terrain';
      return { low, high: terrain.z1, slope, under: isGround ? [] : [boxOf(terrain), ...under] };
    }
    // In the air, all that crosses a cell has one place in a painter's order, so the tie rule decides.
    if (level.length === 0 && z !== 0) under.push({ ...cell, z0: z, z1: z });
    return { ...this.level, under };
  }
}

function patchOf({ x0, y0, x1, y1 }: Footprint, quad: Quad, floor: Floor): Patch {
  return { x0, y0, x1, y1, quad, floor };
}

function boxOf({ x0, y0, z0, x1, y1, z1 }: Box): Box {
  return { x0, y0, z0, x1, y1, z1 };
}

function rampFloor(ramp: Block, x: number, y: number): Floor {
  const top = ramp.slope as SlopedTop;
  const slope = { planeZ: 0, slopeX: 0, slopeY: 0 };
  top.writePlane(0, slope);
  const levels = [top.planeAt(0, x, y), top.planeAt(0, x + 1, y + 1)];
  return { low: Math.min(...levels), high: Math.max(...levels), slope, under: [boxOf(ramp)] };
}

function isSameFloor(a: Floor, b: Floor): boolean {
  const isLevelAlike = a.slope === null && b.slope === null && a.low === b.low;
  if (!isLevelAlike || a.under.length !== b.under.length) return false;
  return a.under.length === 0 || JSON.stringify(a.under) === JSON.stringify(b.under);
}
