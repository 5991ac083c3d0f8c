import type { Scene } from '../../scene/scene.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { TILE_ID_MASK } from '../../scene/cells/tiles.js';
import type { Pair } from './document.js';

/** The tops that can be stood on, among the tile layers with an elevation that a scene has so far. */
export class RaisedFloors {
  /** Highest first. */
  private readonly floors: { layer: TileLayer; level: number }[];

  constructor(private readonly scene: Scene) {
    this.floors = scene.layers
      .filter((layer) => layer instanceof TileLayer)
      .filter((layer) => layer.visible && layer.elevation !== null)
      .flatMap((layer) => {
        const levels = new Set([...layer.usedTiles].flatMap((id) => this.topOf(layer, id) ?? []));
        return Array.from(levels, (level) => ({ layer, level }));
      })
      .sort((a, b) => b.level - a.level);
  }

  /** The level of the highest one that a screen point lies on, or 0. */
  levelAt(screen: Pair): number {
    const floor = this.floors.find(({ layer, level }) => {
      const { x, y } = this.scene.projection.toGrid(screen, level);
      const value = layer.cells.get(Math.floor(x) - layer.shiftX, Math.floor(y) - layer.shiftY);
      return value !== 0 && this.topOf(layer, value & TILE_ID_MASK) === level;
    });
    return floor?.level ?? 0;
  }

  private topOf(layer: TileLayer, id: number): number | undefined {
    const { settings, art } = this.scene.tiles.kinds[id - 1];
    const height = settings.size?.[2] ?? layer.tileHeight;
    const isSeen = Boolean(art?.steps[0].frame?.stamp);
    const isFloor = isSeen && !settings.ramp && (settings.walkable ?? layer.walkable);
    return isFloor && height !== null ? layer.elevation! + height : undefined;
  }
}
