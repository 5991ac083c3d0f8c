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
import { savedLayersOf } from './base.js';
import { CellRecord } from './cell-record.js';
import { edited, editsBetween } from './edits.js';
import { withIgnored } from './ignored.js';
import { Mirror } from './mirror.js';
import type { Applying, Difference, Kept, LayerLists, Tracker } from './patch.js';
import { isSame } from './same.js';

/** The saved layers in their order, each with its settings. */
type Layers = Map<Layer, Json>;

/**
 * The key `layerOrder`, if the list changed, has an item for each layer: its old place, or all of
 * a new one. `layers` holds `edits` and `tiles`, a list of `[x, y, tile]`, by each layer's new place.
 */
export class LayersTracker implements Tracker {
  private readonly mirror: Mirror<Layer>;
  private readonly records = new Map<object, CellRecord<number>>();
  private saved: Layers = new Map();
  private beforeStream: Layer[] = [];

  constructor(
    private readonly scene: Scene,
    ignored: readonly string[],
  ) {
    this.mirror = new Mirror(ignored);
    this.saved = this.look();
  }

  willChange(owner: object, x: number, y: number): void {
    if (!(owner instanceof TileLayer) || !this.saved.has(owner)) return;
    if (!this.records.has(owner))
      this.records.set(owner, new CellRecord(owner.valueAt.bind(owner)));
    this.records.get(owner)?.note(x, y);
  }

  willStream(): void {
    for (const record of this.records.values()) record.gather();
    this.beforeStream = savedLayersOf(this.scene);
  }

  didStream(): void {
    for (const layer of savedLayersOf(this.scene)) {
      if (!this.beforeStream.includes(layer)) this.saved.set(layer, this.formOf(layer));
    }
  }

  take(gone: Kept, come: Kept, layers: LayerLists): Difference {
    const before: Layers = new Map(layers.before.map((layer) => [layer, this.saved.get(layer)!]));
    const after = (this.saved = this.look());
    const tiles = new Map<object, Record<keyof Difference, unknown[]>>();
    for (const [layer, record] of this.records) tiles.set(layer, record.take());
    this.records.clear();
    return {
      forward: between(before, after, come, (layer) => tiles.get(layer)?.forward ?? []),
      backward: between(after, before, gone, (layer) => tiles.get(layer)?.backward ?? []),
    };
  }

  private look(): Layers {
    return new Map(savedLayersOf(this.scene).map((layer) => [layer, this.formOf(layer)]));
  }

  private formOf(layer: Layer): Json {
    return this.mirror.formOf(layer, layer.settings, layer.data, writeLayerSettings);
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

/** The layer that a patch means by a place. */
export function layerAt(section: Section, field: string, place: unknown, layers: Layer[]): Layer {
  const layer =
    layers[section.attempt(() => checkInteger(field, place, 0, Number.MAX_SAFE_INTEGER))];
  if (layer === undefined) throw section.error(field, `there is no layer ${place as number}`);
  return layer;
}

/**
 * It is given the layers by their old places in the patch, and gives them by their new ones. The
 * entities of those that it takes out are still in the scene.
 */
export function applyLayers(applying: Applying, old: Layer[]): Layer[] {
  const { patch, onFailure } = applying;
  const layers = patch.values.layerOrder === undefined ? old : applyOrder(applying, old);
  for (const [key, value] of Object.entries(patch.child('layers').values)) {
    const field = `layers.${key}`;
    const layer = layerAt(patch, field, Number(key), layers);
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
  return layers;
}

function applyOrder({ scene, patch, kept, onFailure }: Applying, old: Layer[]): Layer[] {
  const all = [...scene.layers];
  const unused = new Set(old);
  onFailure(() => scene.setLayers(all));
  const order = patch.list('layerOrder').map((item, i) => {
    const field = `layerOrder[${i}]`;
    if (typeof item === 'number') {
      const layer = layerAt(patch, field, item, old);
      if (!unused.delete(layer)) throw patch.error(field, `layer ${item} is listed twice`);
      return layer;
    }
    const section = patch.within(field, item);
    const layer = kept?.layers.get(i);
    if (!kept || !layer) return readLayer(section, scene);
    const json = withIgnored(section.values, writeLayerSettings(layer), kept.ignored.layers);
    putSettings(patch.within(field, json), layer);
    // Chunks have gone on coming and going in it, so the patch knows less than it does.
    if (!(layer instanceof TileLayer) || scene.changes.hadStream) return layer;
    forEachCell(scene.projection, layer.cells, (x, y) => layer.setTile(x, y, null));
    layer.usedTiles.clear();
    readLayerTiles(section, layer);
    return layer;
  });
  scene.setLayers(withOthers(order, all, new Set(old)));
  return order;
}

/** An order of layers, with those of the scene that the patch knows nothing of. */
function withOthers(order: Layer[], all: Layer[], known: Set<Layer>): Layer[] {
  const merged = [...order];
  // One that the level has gained stays just above its old neighbour.
  let next = 0;
  for (const layer of all.filter(({ transient }) => !transient)) {
    if (merged.includes(layer)) next = merged.indexOf(layer) + 1;
    else if (!known.has(layer)) merged.splice(next++, 0, layer);
  }
  for (const [i, layer] of all.entries()) {
    if (layer.transient && !order.includes(layer)) merged.splice(i, 0, layer);
  }
  return merged;
}

/** Only what differs is set, since some settings make paths start afresh. */
function putSettings(section: Section, layer: Layer): void {
  const given = { ...LAYER_FIELDS.defaults, ...section.pick<object>(LAYER_FIELDS.checks) };
  const differing = LAYER_FIELDS.keys.filter((key) => !isSame(given[key], layer[key]));
  section.attempt(() => layer.set(Object.fromEntries(differing.map((key) => [key, given[key]]))));
  section.keepRest(layer, layer instanceof TileLayer ? TILE_LAYER_CHECKS : LAYER_CHECKS);
}
