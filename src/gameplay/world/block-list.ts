import { emptyBox } from '../../math/shapes.js';
import type { Footprint } from '../../math/shapes.js';
import { SlopedTop } from '../../math/sloped-top.js';
import type { EntityPart } from '../../scene/art/shape-fields.js';
import type { TileSettings } from '../../scene/cells/tiles.js';
import { EntityList } from '../../scene/entities/entity-list.js';
import type { Entity } from '../../scene/entities/entity.js';
import { boxOf, boxOfPart } from '../../scene/entities/shape.js';
import type { Scene } from '../../scene/scene.js';
import { HOLE } from '../../scene/cells/terrain.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { placedTile } from '../../scene/cells/tile-shape.js';
import { sceneOf } from '../../scene/scene.js';
import { Block, NOISE, takesRoom } from './block.js';
import { isSolidTile, isWalkableTile, LayerSummary, wallHeight } from './tile-rules.js';

/** Whether an entity is there. A door may be there as it would be if it were `open`, or `shut`. */
export type Presence = (entity: Entity) => boolean | 'open' | 'shut';

/**
 * For the row of a chunk that begins at grid cell (x, y): a bit for each cell where `addMap` may give
 * other blocks than in the cell before.
 */
export function seamsInRow({ terrain, layers }: Scene, x: number, y: number): number {
  const { heights, blocked, costs, walls, ramps, rises, slopes } = terrain;
  let seams = 0;
  for (const grid of [heights, blocked, costs, walls, ramps, rises, slopes.grid]) {
    if (grid.count > 0) seams |= grid.seamsInRow(x, y);
  }
  for (const layer of layers) {
    if (!(layer instanceof TileLayer)) continue;
    const { takesRoom: matters, overhang } = LayerSummary.of(layer);
    if (!matters) continue;
    const isInLine = overhang === 0 && layer.shiftX === 0;
    seams |= isInLine ? layer.cells.seamsInRow(x, y - layer.shiftY) : -1;
  }
  return seams;
}

/**
 * The blocks in one part of a scene. Everything in this folder sees the scene through such a list,
 * so paths, rays and movers agree about it. Only the first `count` are meant.
 */
export class BlockList {
  readonly items: Block[] = [];
  count = 0;
  private readonly found = new EntityList();
  private readonly column = emptyBox();
  private readonly top = new SlopedTop();

  clear(): this {
    this.count = 0;
    return this;
  }

  /** Adds a plain block, for the caller to give a box. */
  add(): Block {
    if (this.count === this.items.length) this.items.push(new Block());
    const block = this.items[this.count++];
    block.slope = block.entity = block.layer = null;
    block.walkable = block.closed = block.isRamp = false;
    block.cost = 1;
    block.wall = 0;
    return block;
  }

  /** Keeps the blocks that pass, in their order. */
  keep(passes: (block: Block) => boolean): this {
    const { items, count } = this;
    this.count = 0;
    for (let i = 0; i < count; i++) {
      const block = items[i];
      if (!passes(block)) continue;
      items[i] = items[this.count];
      items[this.count++] = block;
    }
    return this;
  }

  toArray(): Block[] {
    return this.items.slice(0, this.count);
  }

  /** Starts afresh with everything over one grid cell. */
  gatherCell(scene: Scene, x: number, y: number, counts: Presence = takesRoom): this {
    this.clear().addMap(scene, x, y, x, y);
    return this.addEntities(scene, { x0: x, y0: y, x1: x + 1, y1: y + 1 }, counts);
  }

  /** Adds the terrain, then the tiles, over a block of grid cells. Both ends are included. */
  addMap(scene: Scene, minX: number, minY: number, maxX: number, maxY: number): this {
    for (let y = minY; y <= maxY; y++) {
      for (let x = minX; x <= maxX; x++) this.addColumn(scene, x, y);
    }
    const { layers } = scene;
    for (let i = 0; i < layers.length; i++) {
      const layer = layers[i];
      if (!(layer instanceof TileLayer)) continue;
      const summary = LayerSummary.of(layer);
      if (!summary.takesRoom) continue;
      const { overhang } = summary;
      for (let y = minY - overhang; y <= maxY + overhang; y++) {
        for (let x = minX - overhang; x <= maxX + overhang; x++) {
          const value = layer.cells.get(x - layer.shiftX, y - layer.shiftY);
          if (value === 0) continue;
          const tile = placedTile(scene, value);
          const parts = layer.settings.band === 'actor' ? tile.parts : null;
          for (let part = 0; part < (parts?.length ?? 1); part++) {
            const block = this.addTile(layer, x, y, tile, parts?.[part]);
            if (block !== null && !block.overlaps(minX, minY, maxX + 1, maxY + 1)) this.count--;
          }
        }
      }
    }
    return this;
  }

  /** Adds the boxes, at any height, of the entities over `area` that `counts` says are there. */
  addEntities(scene: Scene, area: Footprint, counts: Presence): this {
    const { column } = this;
    column.x0 = area.x0;
    column.y0 = area.y0;
    column.x1 = area.x1;
    column.y1 = area.y1;
    column.z0 = scene.index.minZ - 1;
    column.z1 = scene.index.maxZ + 1;
    const { items, count } = scene.findInBox(column, this.found);
    for (let i = 0; i < count; i++) {
      const entity = items[i];
      const presence = counts(entity);
      if (!presence) continue;
      const isAsItIs = presence !== 'open' && presence !== 'shut';
      const shape = isAsItIs ? entity.shape : entity.shapeWhile(presence === 'open');
      const { solid, walkable, ramp, parts } = shape;
      if (!isAsItIs && !solid && !walkable) continue;
      for (let part = 0; part < (parts?.length ?? 1); part++) {
        const block = this.add();
        if (parts === null) boxOf(entity, block, shape);
        else boxOfPart(entity, parts[part], block);
        block.entity = entity;
        block.walkable = walkable || ramp !== null;
        if (parts === null) block.makeRamp(ramp);
        if (!block.overlapsFootprint(area)) this.count--;
      }
    }
    return this;
  }

  /** Adds copies of those of another list's blocks that overlap a footprint. */
  addOverlapping(
    { items, count }: BlockList,
    x0: number,
    y0: number,
    x1: number,
    y1: number,
  ): this {
    for (let i = 0; i < count; i++) {
      if (items[i].overlaps(x0, y0, x1, y1)) this.add().copy(items[i]);
    }
    return this;
  }

  private addColumn({ terrain }: Scene, x: number, y: number): void {
    const height = terrain.heights.get(x, y);
    if (height === HOLE) return;
    const block = this.add();
    block.x0 = x;
    block.y0 = y;
    block.x1 = x + 1;
    block.y1 = y + 1;
    block.z0 = 0;
    block.z1 = height;
    block.closed = terrain.blocked.get(x, y) === 1;
    block.walkable = !block.closed;
    block.cost = terrain.costs.get(x, y);
    if (terrain.slopedTop(x, y, this.top) === null) {
      if (block.closed) block.wall = terrain.walls.get(x, y);
      return;
    }
    block.z1 = block.tilt().copy(this.top).high;
    block.isRamp = terrain.ramps.get(x, y) !== 0;
  }

  /** Adds the tile that stands on a grid cell, or one of its parts, if it takes up room. */
  private addTile(
    layer: TileLayer,
    x: number,
    y: number,
    tile: TileSettings,
    part?: EntityPart,
  ): Block | null {
    const { terrain } = sceneOf(layer);
    const walkable = isWalkableTile(tile, layer.settings);
    if (!walkable && !isSolidTile(tile, layer.settings)) return null;
    const block = this.add();
    layer.boxOf(x - layer.shiftX, y - layer.shiftY, tile, 1, block, part);
    block.layer = layer;
    if (part === undefined) block.makeRamp(tile.ramp);
    if (!walkable) {
      block.closed = block.z1 === block.z0;
      block.wall = wallHeight(tile, layer.settings);
      return block;
    }
    // Where the terrain has no column, its `blocked` and `cost` are about the tiles.
    const height = terrain.heights.get(x, y);
    const isLand = height === HOLE || block.z1 <= height + NOISE;
    block.closed = isLand && terrain.blocked.get(x, y) === 1;
    block.walkable = !block.closed;
    if (block.closed && tile.ramp === null) block.wall = terrain.walls.get(x, y);
    block.cost = tile.cost === 1 && height === HOLE ? terrain.costs.get(x, y) : tile.cost;
    return block;
  }
}
