import type { CellHost } from '../../scene/cells/cell-host.js';
import { HOLE, Terrain } from '../../scene/cells/terrain.js';
import type { TileLayer } from '../../scene/cells/tile-layer.js';

/** A layer, or the terrain's tops, by grid coordinates. */
export interface Canvas {
  scene: CellHost;
  /** A tile's id with its flips, or 0. `undefined` is a hole. */
  get(x: number, y: number): number | undefined;
  set(x: number, y: number, tile: number): void;
}

export function canvasOf(target: TileLayer | Terrain): Canvas {
  const isTerrain = target instanceof Terrain;
  const { scene } = target;
  return {
    scene,
    get(x, y) {
      if (!isTerrain) return target.cells.get(x, y);
      return target.heights.get(x, y) === HOLE ? undefined : target.tops.get(x, y);
    },
    set(gridX, gridY, tile) {
      const { x, y } = scene.projection.gridToCell([gridX, gridY]);
      if (isTerrain) target.set(x, y, { tile: tile || null });
      else target.setTile(x, y, tile);
    },
  };
}
