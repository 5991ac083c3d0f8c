import { checkInteger, checkList } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import { forEachCell } from '../../scene/cells/cell-bounds.js';
import { LAYER_FIELDS } from '../../scene/cells/layer-fields.js';
import type { Layer } from '../../scene/cells/layer.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import {
  LAYER_CHECKS,
  readLayer,
  readLayerTiles,
  readTile,
} from '../../formats/scene-file/layers.js';
import {
  TILE_LAYER_CHECKS,
  writeLayer,
  writeLayerSettings,
} from '../../formats/scene-file/layers.js';
import { withoutEmpty } from '../../formats/scene-file/saved-form.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { Section } from '../../formats/scene-file/section.js';
import type { Scene } from '../../scene/scene.js';
import { CellRecord } from './cell-record.js';
import { edited, editsBetween, isSame } from './edits.js';
import { Mirror } from './mirror.js';
import type { Applying, Difference, Kept, Tracker } from './patch.js';

/** The saved layers in their order, each with its settings. */
type Layers = Map<Layer, Json>;

export function savedLayersOf(scene: Scene): Layer[] {
  return scene.layers.filter((layer) => !layer.transient);
}

/**
 * The key `layerOrder`, if the list changed, has an item for each layer: its old place, or all of
 * a new one. `layers` holds `edits` and `tiles`, a list of `[x, y, tile]`, by each layer's new place.
 */
export class LayersTracker implements Tracker {
  private readonly mirror = new Mirror<Layer>();
  private readonly records = new Map<object, CellRecord<number>>();
  private saved: Layers = new Map();

  constructor(private readonly scene: Scene) {
    this.saved = this.look();
  }

  willChange(owner: object, x: number, y: number): void {
    if (!(owner instanceof TileLayer) || !this.saved.has(owner)) return;
    if (!this.records.has(owner)) this.records.set(owner, new CellRecord());
    this.records.get(owner)?.note(x, y, () => owner.valueAt(x, y));
  }

  take(gone: Kept, come: Kept): Difference {
    const before = this.saved;
    const after = (this.saved = this.look());
    const tiles = new Map<object, Record<keyof Difference, unknown[]>>();
    for (const [layer, record] of this.records) {
      tiles.set(
        layer,
        record.take((x, y) => (layer as TileLayer).valueAt(x, y)),
      );
    }
    this.records.clear();
    return {
      forward: between(before, after, come, (layer) => tiles.get(layer)?.forward ?? []),
      backward: between(after, before, gone, (layer) => tiles.get(layer)?.backward ?? []),
    };
  }

  private look(): Layers {
    const formOf = (layer: Layer): Json =>
      this.mirror.formOf(layer, layer.settings, layer.data, writeLayerSettings);
    return new Map(savedLayersOf(this.scene).map((layer) => [layer, formOf(layer)]));
  }
}

function between(
  from: Layers,
  to: Layers,
  added: Kept,
  tilesOf: (layer: Layer) => unknown[],
): Json {
  const places = new Map([...from.keys()].map((layer, i) => [layer, i]));
  const layers: Record<string, object> = {};
  const layerOrder = [...to].map(([layer, settings], i) => {
    const edits = editsBetween(from.get(layer) ?? settings, settings);
    layers[i] = withoutEmpty({ edits, tiles: tilesOf(layer) });
    if (places.has(layer)) return places.get(layer);
    added.layers.set(i, layer);
    const { origin, tiles, patches } =
      layer instanceof TileLayer ? writeLayer(layer) : ({} as Json);
    return { ...settings, origin, tiles, patches };
  });
  const isAsBefore = from.size === to.size && layerOrder.every((place, i) => place === i);
  return { layers: withoutEmpty(layers), ...(!isAsBefore && { layerOrder }) };
}

/** Gives the layers that it took out. Their entities are still in the scene. */
export function applyLayers(applying: Applying): Layer[] {
  const { scene, patch, onFailure } = applying;
  const dropped = patch.values.layerOrder === undefined ? [] : applyOrder(applying);
  const layers = savedLayersOf(scene);
  for (const [key, value] of Object.entries(patch.child('layers').values)) {
    const field = `layers.${key}`;
    const layer =
      layers[patch.attempt(() => checkInteger(field, Number(key), 0, layers.length - 1))];
    const section = patch.within(field, value);
    section.attempt(() =>
      checkKeys(value, layer instanceof TileLayer ? ['edits', 'tiles'] : ['edits']),
    );
    if (section.list('edits').length > 0) {
      const before = writeLayerSettings(layer);
      const [after] = section.attempt(() => edited(before, 'edits', section.values.edits));
      if (after.type !== layer.type) throw section.error('edits', 'a layer keeps its type');
      onFailure(() => putSettings(new Section(before, '', []), layer));
      putSettings(patch.within(field, after), layer);
    }
    for (const [i, entry] of section.list('tiles').entries()) {
      const paint = (painted = layer as TileLayer): void => {
        const [x, y, tile] = checkList('', entry, 3) as [number, number, unknown];
        const before = painted.valueAt(x, y);
        onFailure(() => painted.setValue(x, y, before));
        readTile(painted, x, y, tile);
      };
      section.attempt(paint, () => `tiles[${i}]`);
    }
  }
  return dropped;
}

function applyOrder({ scene, patch, kept, onFailure }: Applying): Layer[] {
  const all = [...scene.layers];
  const before = savedLayersOf(scene);
  const unused = new Set(before);
  onFailure(() => scene.setLayers(all));
  const order = patch.list('layerOrder').map((item, i) => {
    const field = `layerOrder[${i}]`;
    if (typeof item === 'number') {
      const layer = before[patch.attempt(() => checkInteger(field, item, 0, before.length - 1))];
      if (!unused.delete(layer)) throw patch.error(field, `layer ${item} is listed twice`);
      return layer;
    }
    const section = patch.within(field, item);
    const layer = kept?.layers.get(i);
    if (layer === undefined) return readLayer(section, scene);
    putSettings(section, layer);
    if (!(layer instanceof TileLayer)) return layer;
    forEachCell(scene.projection, layer.cells, (x, y) => layer.setTile(x, y, null));
    layer.usedTiles.clear();
    readLayerTiles(section, layer);
    return layer;
  });
  const listed = new Set(order);
  for (const [i, layer] of all.entries()) {
    if (layer.transient && !listed.has(layer)) order.splice(i, 0, layer);
  }
  scene.setLayers(order);
  return [...unused];
}

/** Only what differs is set, since some settings make paths start afresh. */
function putSettings(section: Section, layer: Layer): void {
  const given = { ...LAYER_FIELDS.defaults, ...section.pick<object>(LAYER_FIELDS.checks) };
  const differing = LAYER_FIELDS.keys.filter((key) => !isSame(given[key], layer[key]));
  section.attempt(() => layer.set(Object.fromEntries(differing.map((key) => [key, given[key]]))));
  section.keepRest(layer, layer instanceof TileLayer ? TILE_LAYER_CHECKS : LAYER_CHECKS);
}
