import { checkInteger } from '../../math/checks.js';
import { forEachCell } from '../../scene/cells/cell-bounds.js';
import type { ChunkGrid } from '../../scene/cells/chunk-grid.js';
import { savedKindsOf } from '../../scene/cells/saved-kinds.js';
import { TILE_FIELDS } from '../../scene/cells/tile-fields.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { TILE_ID_MASK } from '../../scene/cells/tiles.js';
import type { TileKind, Tiles } from '../../scene/cells/tiles.js';
import { readTileKind, writeTileKind } from '../../formats/scene-file/layers.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { Section } from '../../formats/scene-file/section.js';
import type { Scene } from '../../scene/scene.js';
import { edited, editsBetween } from './edits.js';
import { Mirror } from './mirror.js';
import type { Applying, Difference, Tracker } from './patch.js';

/**
 * The key `tiles` holds edits by the id of each kind, a new kind being edited from nothing.
 * `tileCount` is how many kinds there are afterwards.
 */
export class TileKindsTracker implements Tracker {
  private readonly mirror = new Mirror<TileKind>();
  private saved: Json[] = [];

  constructor(private readonly scene: Scene) {}

  /** Every kind that is there by then stays for good. */
  didStream(): void {
    const { saved, scene } = this;
    for (const kind of savedKindsOf(scene).slice(saved.length)) saved.push(this.formOf(kind));
  }

  private readonly formOf = (kind: TileKind): Json =>
    this.mirror.formOf(kind, kind.settings, kind.settings.data, writeTileKind);

  take(): Difference {
    const before = this.saved;
    const after = (this.saved = savedKindsOf(this.scene).map(this.formOf));
    return { forward: between(before, after), backward: between(after, before) };
  }
}

function between(before: Json[], after: Json[]): Json {
  const tiles: Json = {};
  for (const [i, json] of after.entries()) {
    const edits = editsBetween(before[i] ?? {}, json);
    if (edits.length > 0 || i >= before.length) tiles[i + 1] = edits;
  }
  return { tiles, ...(after.length !== before.length && { tileCount: after.length }) };
}

/** The result is to be called once no cell should hold a kind that goes. */
export function applyTileKinds({ scene, patch, onFailure }: Applying): () => void {
  const { tiles } = scene;
  if (
    patch.values.tileCount === undefined &&
    Object.keys(patch.child('tiles').values).length === 0
  ) {
    return () => {};
  }
  // The kinds that only transient layers use make way, since the patch counts without them.
  const { length: count } = savedKindsOf(scene);
  const repaintPreviews = dropKindsAfter(count, scene);
  onFailure(() => {
    dropKindsAfter(count, scene);
    repaintPreviews();
  });
  for (const [key, edits] of Object.entries(patch.child('tiles').values)) {
    const field = `tiles.${key}`;
    const id = patch.attempt(() => checkInteger(field, Number(key), 1, tiles.count + 1));
    const before = id > tiles.count ? {} : writeTileKind(tiles.kinds[id - 1]);
    const [after] = patch.attempt(() => edited(before, field, edits));
    if (id > tiles.count) readTileKind(patch.within(field, after), tiles);
    else {
      onFailure(() => putKind(new Section(before, '', []), tiles, id));
      putKind(patch.within(field, after), tiles, id);
    }
  }
  const { tileCount = tiles.count } = patch.values;
  const kept = patch.attempt(() => checkInteger('tileCount', tileCount, 0, tiles.count));
  return () => {
    for (const { grid, layer } of gridsWithKindsAfter(kept, scene)) {
      if (layer?.transient) continue;
      grid.forEach((_x, _y, value) => {
        const id = value & TILE_ID_MASK;
        if (id > kept) throw patch.error('tileCount', `tile ${id} is still in use`);
      });
    }
    const repaintDropped = dropKindsAfter(kept, scene);
    repaintDropped();
    repaintPreviews();
  };
}

function putKind(section: Section, tiles: Tiles, id: number): void {
  const { checks, defaults } = TILE_FIELDS;
  section.attempt(() => tiles.set(id, { ...defaults, ...section.pick(checks) }));
  section.keepRest(tiles.kinds[id - 1], checks, tiles.kinds[id - 1].own);
}

interface TileGrid {
  grid: ChunkGrid;
  used: Set<number>;
  layer?: TileLayer;
}

function gridsWithKindsAfter(count: number, { terrain, layers, tiles }: Scene): TileGrid[] {
  if (count === tiles.count) return [];
  return [
    { grid: terrain.tops, used: terrain.usedTops },
    { grid: terrain.cliffs, used: terrain.usedCliffs },
    ...layers
      .filter((layer) => layer instanceof TileLayer)
      .map((layer) => ({ grid: layer.cells, used: layer.usedTiles, layer })),
  ].filter(({ used }) => [...used].some((id) => id > count));
}

/**
 * Transient layers lose their tiles of those kinds. The result paints again those that were no more
 * than the name of some art.
 */
function dropKindsAfter(count: number, scene: Scene): () => void {
  const { tiles } = scene;
  const lost: { layer: TileLayer; x: number; y: number; image: string; flips: number }[] = [];
  for (const { grid, used, layer } of gridsWithKindsAfter(count, scene)) {
    if (layer?.transient) {
      forEachCell(scene.projection, grid, (x, y, value) => {
        const id = value & TILE_ID_MASK;
        if (id <= count) return;
        const { image, ...rest } = writeTileKind(tiles.kinds[id - 1]);
        const isPlain = typeof image === 'string' && Object.keys(rest).length === 0;
        if (isPlain) lost.push({ layer, x, y, image, flips: value - id });
        layer.setTile(x, y, null);
      });
    }
    for (const id of used) if (id > count) used.delete(id);
  }
  tiles.keepFirst(count);
  return () => {
    for (const { layer, x, y, image, flips } of lost) {
      if (layer.transient) layer.setValue(x, y, tiles.idOf(image, true) + flips);
    }
  };
}
