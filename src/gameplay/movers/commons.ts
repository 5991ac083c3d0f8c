import { FieldError, show } from '../../math/checks.js';
import { emptyBox } from '../../math/shapes.js';
import type { Box, CellRange, Footprint } from '../../math/shapes.js';
import { SOLID } from '../../scene/changes/change-log.js';
import { ChangeReader } from '../../scene/changes/change-reader.js';
import { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { NOISE, takesRoom } from '../world/block.js';
import { overhangOf } from '../world/tile-rules.js';
import { BoxGrid } from '../../scene/entities/box-grid.js';
import { OpenGround } from './open-ground.js';
import { measureShape } from './surroundings.js';

/** What the commons know of a mover's body. */
export interface Tenant {
  readonly entity: Entity;
  readonly x: number;
  readonly y: number;
  readonly settings: { readonly avoid: boolean };
  /** The scenery around it has changed. */
  disturb(): void;
  isInTheWayOf(platform: Entity, dx: number, dy: number, dz: number): boolean;
}

/** Cells, as for a path. A stride may look at every one that is under a body. */
const MAX_WIDTH = 64;
/** A body knows of nothing further than this from its box, in cells. */
const KEN = 2;
/** How many cells of open ground are remembered: in any case, and for each mover. */
const [KEPT_CELLS, KEPT_EACH] = [4096, 64];

const area = emptyBox();
const cells: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

/**
 * What the movers of one `Motion` share. They find one another in a grid of their own. All else is
 * scenery, which is looked at again only where it changes.
 */
export class Commons {
  readonly ground: OpenGround;
  readonly grid = new BoxGrid();
  /** By the numbers of their boxes. */
  readonly tenants: (Tenant | null)[] = [];
  /** Between two readings, no box has moved further than their difference. */
  travel = 0;
  /** That reading when this step began. */
  travelBefore = 0;
  /** Rises when an entity becomes a mover, and so is scenery no more. */
  revision = 0;
  /** Somebody has come other than by walking, and may be inside another. */
  hasNewcomers = false;
  private readonly entities = new Set<Entity>();
  private readonly freeIds: number[] = [];
  private readonly changes: ChangeReader;
  private readonly found: number[] = [];
  private lastShape = emptyBox();
  /** One that can be stood on is scenery to the others. */
  readonly isMover = (entity: Entity): boolean => this.entities.has(entity) && !isFloor(entity);

  constructor(readonly scene: Scene) {
    this.ground = new OpenGround(scene, (entity) => takesRoom(entity) && !this.isMover(entity));
    this.changes = new ChangeReader(scene.changes, SOLID);
  }

  /** An entity's box from its feet: `known` if that is still right. Bodies that are alike share one. */
  shapeOf(entity: Entity, known: Box = this.lastShape): Box {
    const { x0, y0, x1, y1 } = measureShape(entity, area);
    if (isSameShape(area, known)) return known;
    if (Math.max(x1 - x0, y1 - y0) > MAX_WIDTH + NOISE) {
      const fault = `${show(entity.id)} is ${x1 - x0} × ${y1 - y0} cells`;
      throw new FieldError('size', `${fault}, and a mover may be at most ${MAX_WIDTH} across`);
    }
    if (!isSameShape(area, this.lastShape)) this.lastShape = { ...area };
    return this.lastShape;
  }

  /** Gives the number of its box. */
  enrol(tenant: Tenant): number {
    const id = this.freeIds.pop() ?? this.tenants.length;
    this.tenants[id] = tenant;
    this.grid.reserve(id);
    this.entities.add(tenant.entity);
    this.ground.forget(cellsUnder(tenant.entity.getBox(area)));
    this.revision++;
    this.catchUp();
    return id;
  }

  release(id: number): void {
    const { entity } = this.tenants[id]!;
    this.catchUp();
    this.tenants[id] = null;
    this.freeIds.push(id);
    this.grid.remove(id);
    this.entities.delete(entity);
    if (entity.slot >= 0 && takesRoom(entity)) this.disturbUnder(entity.getBox(area));
    this.alert();
  }

  /** Has everybody look for neighbours again. */
  alert(): void {
    this.travelBefore = this.travel += 1024;
  }

  beginStep(): void {
    this.travelBefore = this.travel;
    this.ground.keepAtMost(KEPT_CELLS + KEPT_EACH * this.entities.size);
    this.catchUp();
  }

  /** Takes in the changes to the scenery. `walker` is a mover that has just moved, and is none. */
  catchUp(walker: Entity | null = null): void {
    const { changes } = this;
    if (walker?.children.length === 0) changes.skip();
    let overhang = -1;
    while (changes.next()) {
      if (changes.subject instanceof Entity && this.isMover(changes.subject)) continue;
      if (overhang < 0) overhang = overhangOf(this.scene);
      cells.minX = changes.minX - overhang;
      cells.minY = changes.minY - overhang;
      cells.maxX = changes.maxX + overhang;
      cells.maxY = changes.maxY + overhang;
      this.disturb(cells);
    }
  }

  disturbUnder(footprint: Footprint): void {
    this.disturb(cellsUnder(footprint));
  }

  private disturb(range: CellRange): void {
    this.ground.forget(range);
    area.x0 = range.minX - KEN;
    area.y0 = range.minY - KEN;
    area.x1 = range.maxX + 1 + KEN;
    area.y1 = range.maxY + 1 + KEN;
    const count = this.grid.search(area, this.found, true);
    for (let i = 0; i < count; i++) this.tenants[this.found[i]]!.disturb();
  }

  /** Whether a platform that moved by so much would crush a mover, or run into one. */
  isInTheWayOf(platform: Entity, dx: number, dy: number, dz: number): boolean {
    const margin = KEN + Math.max(Math.abs(dx), Math.abs(dy));
    platform.getBox(area);
    area.x0 -= margin;
    area.y0 -= margin;
    area.x1 += margin;
    area.y1 += margin;
    const count = this.grid.search(area, this.found, true);
    for (let i = 0; i < count; i++) {
      if (this.tenants[this.found[i]]!.isInTheWayOf(platform, dx, dy, dz)) return true;
    }
    return false;
  }
}

export function isFloor(entity: Entity): boolean {
  return entity.walkable || entity.shape.ramp !== null;
}

/** The rounding of a measure differs from place to place. */
function isSameShape(a: Box, b: Box): boolean {
  const { abs } = Math;
  const across = abs(a.x0 - b.x0) + abs(a.x1 - b.x1) + abs(a.y0 - b.y0) + abs(a.y1 - b.y1);
  return across + abs(a.z1 - b.z1) < NOISE / 100;
}

function cellsUnder({ x0, y0, x1, y1 }: Footprint): CellRange {
  const { floor } = Math;
  return { minX: floor(x0), minY: floor(y0), maxX: floor(x1), maxY: floor(y1) };
}
