import { BlockList } from '../../gameplay/world/block-list.js';
import { belongsTo, takesRoom } from '../../gameplay/world/block.js';
import type { Block } from '../../gameplay/world/block.js';
import type { Footprint, Point2 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { NEAR, terrainLevel } from '../bed.js';
import { NOISE } from '../polyline.js';
import { overlap } from '../quad.js';

/** One end of a route. */
export interface End extends Point2 {
  entity: Entity | null;
}

/** A line passes under what begins this many levels above it. */
const HEADROOM = 0.5;
/** In a larger area, only entities are looked for. */
const MOST_CELLS = 2 ** 16;

const blocks = new BlockList();

/** What is in the way of a route at a level, or with `null` of one that lies on the terrain. */
export class Obstacles {
  /** All the areas that were asked about. A change elsewhere cannot change the route. */
  readonly seen: Footprint[] = [];

  constructor(
    private readonly scene: Scene,
    private readonly z: number | null,
  ) {}

  /** The ends' own entities are none, and nor is what an end lies within. */
  within(area: Footprint, ends: readonly End[]): Footprint[] {
    const { x0, y0, x1, y1 } = area;
    this.seen.push(area);
    blocks.clear();
    if ((x1 - x0 + 1) * (y1 - y0 + 1) <= MOST_CELLS) {
      const { floor } = Math;
      blocks.addMap(this.scene, floor(x0), floor(y0), floor(x1), floor(y1));
    }
    const isOwn = (block: Block): boolean =>
      ends.some(({ x, y, entity }) => {
        if (entity !== null && belongsTo(block.entity, entity)) return true;
        return x > block.x0 && x < block.x1 && y > block.y0 && y < block.y1;
      });
    const cliffs = this.z === null ? blocks.toArray().flatMap((block) => this.cliffsOf(block)) : [];
    const solids = blocks
      .addEntities(this.scene, area, takesRoom)
      .keep((block) => this.isInTheWay(block) && overlap(block, area) && !isOwn(block))
      .toArray()
      .map(({ x0, y0, x1, y1 }) => ({ x0, y0, x1, y1 }));
    return solids.concat(cliffs.filter((cliff) => overlap(cliff, area)));
  }

  /** The far edges of a column of terrain at which its neighbour has another height. */
  private cliffsOf({ x0, y0, x1, y1, entity, layer }: Block): Footprint[] {
    if (entity !== null || layer !== null) return [];
    const [x, y] = [x0 + 0.5, y0 + 0.5];
    const isStep = (own: Point2, beyond: Point2): boolean => {
      const level = terrainLevel(this.scene, own) as number;
      return Math.abs(level - (terrainLevel(this.scene, beyond) ?? level)) > NEAR;
    };
    return [
      ...(isStep({ x: x0, y }, { x: x0 - NOISE, y }) ? [{ x0, y0, x1: x0, y1 }] : []),
      ...(isStep({ x, y: y0 }, { x, y: y0 - NOISE }) ? [{ x0, y0, x1, y1: y0 }] : []),
    ];
  }

  private isInTheWay(block: Block): boolean {
    if (block.slope !== null && block.walkable) return false;
    const isTerrain = block.entity === null && block.layer === null;
    if (isTerrain && this.z === null) return block.wall > 0;
    const middle = { x: (block.x0 + block.x1) / 2, y: (block.y0 + block.y1) / 2 };
    const z = this.z ?? terrainLevel(this.scene, middle) ?? 0;
    return block.z0 < z + HEADROOM && block.z1 + block.wall > z + NEAR;
  }
}
