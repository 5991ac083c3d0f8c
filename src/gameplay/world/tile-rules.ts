import type { LayerSettings } from '../../scene/cells/layer.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { placedTile } from '../../scene/cells/tile-shape.js';
import { FLIP_X, FLIP_Y } from '../../scene/cells/tiles.js';
import type { TileSettings } from '../../scene/cells/tiles.js';
import type { Scene } from '../../scene/scene.js';

const FLIPS = [0, FLIP_X, FLIP_Y, FLIP_X + FLIP_Y];

export function isSolidTile(tile: TileSettings, layer: LayerSettings): boolean {
  return tile.solid ?? (layer.solid || tile.walkable === false);
}

export function isWalkableTile(tile: TileSettings, layer: LayerSettings): boolean {
  if (tile.walkable !== null) return tile.walkable;
  const height = layer.band === 'actor' ? (tile.size?.[2] ?? layer.tileHeight ?? 1) : 0;
  if (tile.ramp !== null && height > 0) return true;
  // A flat tile that is solid, such as water, would otherwise block nothing.
  if (tile.solid === true && height === 0) return false;
  return layer.walkable ?? (layer.band === 'ground' && !isSolidTile(tile, layer));
}

/** Outside the actor band a solid tile is flat, and its height only stops rays. */
export function wallHeight(tile: TileSettings, layer: LayerSettings): number {
  return layer.band === 'actor' ? 0 : (tile.size?.[2] ?? layer.tileHeight ?? 0);
}

/** What the tiles of one layer can do to a walker. */
export class LayerSummary {
  takesRoom = false;
  /** How many cells beyond its own a tile's box may reach. */
  overhang = 0;
  leastCost = 1;

  private constructor(
    private readonly settings: LayerSettings,
    readonly revision: number,
    readonly used: number,
  ) {}

  static of(layer: TileLayer): LayerSummary {
    const { settings, usedTiles, scene } = layer;
    const known = summaries.get(layer);
    const isCurrent = known?.settings === settings && known.revision === scene.tiles.revision;
    if (isCurrent && known.used === usedTiles.size) return known;
    const summary = new LayerSummary(settings, scene.tiles.revision, usedTiles.size);
    for (const id of usedTiles) {
      for (const flips of FLIPS) summary.include(placedTile(scene, id + flips));
    }
    summaries.set(layer, summary);
    return summary;
  }

  private include(tile: TileSettings): void {
    if (!isSolidTile(tile, this.settings) && !isWalkableTile(tile, this.settings)) return;
    this.takesRoom = true;
    this.leastCost = Math.min(this.leastCost, tile.cost);
    for (const axis of [0, 1]) {
      const reach = (tile.size?.[axis] ?? 1) / 2 + Math.abs(tile.boxOffset[axis]);
      this.overhang = Math.max(this.overhang, Math.ceil(reach - 0.5));
    }
  }
}

/** How many cells beyond its own any tile of a scene may reach. */
export function overhangOf({ layers }: Scene): number {
  let overhang = 0;
  for (const layer of layers) {
    if (layer instanceof TileLayer) overhang = Math.max(overhang, LayerSummary.of(layer).overhang);
  }
  return overhang;
}

const summaries = new WeakMap<TileLayer, LayerSummary>();
