import type { Layer } from './layer.js';
import type { Terrain } from './terrain.js';
import { TileLayer } from './tile-layer.js';
import type { TileKind, Tiles } from './tiles.js';

/** A `Scene` is one. */
interface KindUsers {
  readonly tiles: Tiles;
  readonly terrain: Terrain;
  readonly layers: readonly Layer[];
}

/**
 * The kinds of tile, without those that only transient layers have asked for. An id is a place in
 * the list, so only the last can be left out, and a kind that was once saved stays so.
 */
export function savedKindsOf({ tiles: { kinds }, terrain, layers }: KindUsers): TileKind[] {
  const isUsed = (id: number): boolean =>
    terrain.usedTops.has(id) ||
    terrain.usedCliffs.has(id) ||
    layers.some((one) => one instanceof TileLayer && !one.transient && one.usedTiles.has(id));
  const last = kinds.findLastIndex((kind, i) => !kind.isPreview || isUsed(i + 1));
  const saved = kinds.slice(0, last + 1);
  for (const kind of saved) kind.isPreview = false;
  return saved;
}
