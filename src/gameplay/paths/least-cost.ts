import type { CellRange } from '../../math/shapes.js';
import type { Scene } from '../../scene/scene.js';
import { CHUNK_MASK, CHUNK_SIDE } from '../../scene/cells/chunk-grid.js';
import type { Chunk } from '../../scene/cells/chunk-grid.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { LayerSummary } from '../world/tile-rules.js';

/** Follows the cheapest ground in a scene. A* is optimal only if it never overestimates. */
export class LeastCost {
  /** The least cost in each chunk of the terrain where that is under 1. */
  private readonly cheap = new Map<Chunk, number>();
  /** The chunks that have changed, or `null` for all. */
  private stale: Set<Chunk> | null = null;
  private terrainCost = 1;
  private isCurrent = false;

  constructor(private readonly scene: Scene) {}

  get value(): number {
    if (!this.isCurrent) this.catchUp();
    let least = this.terrainCost;
    for (const layer of this.scene.layers) {
      if (layer instanceof TileLayer) least = Math.min(least, LayerSummary.of(layer).leastCost);
    }
    return least;
  }

  forget(): void {
    this.cheap.clear();
    this.stale = null;
    this.isCurrent = false;
  }

  invalidate({ minX, minY, maxX, maxY }: CellRange): void {
    const { stale } = this;
    const { costs } = this.scene.terrain;
    if (stale === null) return;
    const area = (maxX - minX + 1) * (maxY - minY + 1);
    if (stale.size + area / CHUNK_SIDE ** 2 > costs.chunks.size) return this.forget();
    this.isCurrent = false;
    for (let y = minY & ~CHUNK_MASK; y <= maxY; y += CHUNK_SIDE) {
      for (let x = minX & ~CHUNK_MASK; x <= maxX; x += CHUNK_SIDE) {
        const chunk = costs.chunkAt(x, y);
        if (chunk) stale.add(chunk);
      }
    }
  }

  private catchUp(): void {
    const { cheap } = this;
    const { costs } = this.scene.terrain;
    for (const chunk of this.stale ?? costs.chunks.values()) {
      let least = 1;
      for (let i = 0; i < chunk.cells.length; i++) least = Math.min(least, chunk.cells[i]);
      if (least < 1) cheap.set(chunk, least);
      else cheap.delete(chunk);
    }
    this.terrainCost = 1;
    for (const [chunk, least] of cheap) {
      if (costs.chunkAt(chunk.x, chunk.y) !== chunk) cheap.delete(chunk);
      else this.terrainCost = Math.min(this.terrainCost, least);
    }
    this.stale = new Set();
    this.isCurrent = true;
  }
}
