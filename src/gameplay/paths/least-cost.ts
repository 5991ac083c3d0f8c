import type { Scene } from '../../scene/scene.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { LayerSummary } from '../world/tile-rules.js';

/** Follows the cheapest ground in a scene. A* is optimal only if it never overestimates. */
export class LeastCost {
  private terrainCost = 1;
  private x = NaN;
  private y = NaN;
  private stale = true;

  constructor(private readonly scene: Scene) {}

  get value(): number {
    if (this.stale) {
      this.terrainCost = 1;
      this.scene.terrain.costs.forEach((x, y, cost) => this.offer(x, y, cost));
      this.stale = false;
    }
    let least = this.terrainCost;
    for (const layer of this.scene.layers) {
      if (layer instanceof TileLayer) least = Math.min(least, LayerSummary.of(layer).leastCost);
    }
    return least;
  }

  forget(): void {
    this.stale = true;
  }

  cellChanged(x: number, y: number): void {
    const cost = this.scene.terrain.costs.get(x, y);
    if (x === this.x && y === this.y && cost > this.terrainCost) this.stale = true;
    else this.offer(x, y, cost);
  }

  private offer(x: number, y: number, cost: number): void {
    if (cost >= this.terrainCost) return;
    this.terrainCost = cost;
    this.x = x;
    this.y = y;
  }
}
