import { checkInteger, checkList, isRecord, show } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import type { Layer } from '../../scene/cells/layer.js';
import { savedKindsOf } from '../../scene/cells/saved-kinds.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { TILE_ID_MASK } from '../../scene/cells/tiles.js';
import { writeTileKind } from '../../formats/scene-file/layers.js';
import { withoutEmpty } from '../../formats/scene-file/saved-form.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import type { Section } from '../../formats/scene-file/section.js';
import type { Scene } from '../../scene/scene.js';
import { edited } from './edits.js';
import { isSame } from './same.js';
import { replaceTileIds } from './tile-ids.js';

// A patch gives layers and kinds of tile as numbers. Its key `base` says what those stood for, so
// that a scene which numbers them otherwise can find them.

/** What identifies a scene's saved layers and kinds of tile, in their order. */
export interface Outline {
  layers: { layer: Layer; key: string; cells: number }[];
  tileImages: string[];
}

const MAX_PLACE = 0xffff;

export function savedLayersOf(scene: Scene): Layer[] {
  return scene.layers.filter((layer) => !layer.transient);
}

export function outlineOf(scene: Scene): Outline {
  return {
    layers: savedLayersOf(scene).map((layer) => ({
      layer,
      key: keyOf(layer),
      cells: layer instanceof TileLayer ? layer.cells.count : 0,
    })),
    tileImages: savedKindsOf(scene).map(({ settings }) => settings.image ?? ''),
  };
}

/** An earlier outline, with the kinds of tile that a scene now has, and its layers that are not among `old`. */
export function withGains({ layers }: Outline, scene: Scene, old: Layer[]): Outline {
  const now = outlineOf(scene);
  const merged = [...layers];
  let next = merged.length;
  for (const entry of now.layers.toReversed()) {
    const place = merged.findIndex(({ layer }) => layer === entry.layer);
    if (place >= 0) next = place;
    else if (!old.includes(entry.layer)) merged.splice(next, 0, entry);
  }
  return { ...now, layers: merged };
}

function keyOf({ type, name }: { type?: unknown; name?: unknown }): string {
  return `${type as string}:${(name as string | undefined) ?? ''}`;
}

function placesOf<T>(list: readonly T[], isWanted: (item: T) => boolean): number[] {
  return list.flatMap((item, place) => (isWanted(item) ? [place] : []));
}

/** The `base` of a patch that starts from a scene of this outline. */
export function baseOf(patch: Json, outline: Outline): Json {
  const tiles = tilesOfBase(patch, outline);
  const base = withoutEmpty({ layers: layersOfBase(patch, outline), tiles });
  return base.tiles ? { ...base, tileCount: outline.tileImages.length } : base;
}

/**
 * By each type and name that the patch concerns, `[place]` for every layer that had them. Where there
 * are several, it is `[place, number of tiles]`, to tell them apart.
 */
function layersOfBase(patch: Json, { layers }: Outline): Json {
  const { layerOrder, add = [] } = patch as { layerOrder?: unknown[]; add?: Json[] };
  const places = [
    ...Object.keys(patch.layers ?? {}),
    ...add.flatMap((one) => one.objectLayer ?? []),
  ];
  const keys = layerOrder
    ? [...layers.map(({ key }) => key), ...layerOrder.filter(isRecord).map(keyOf)]
    : places.map((place) => layers[Number(place)].key);
  const entries = [...new Set(keys)].map((key) => {
    const alike = placesOf(layers, (layer) => layer.key === key);
    return [key, alike.map((at) => (alike.length > 1 ? [at, layers[at].cells] : [at]))];
  });
  return Object.fromEntries(entries);
}

/** By each image that the patch concerns, the id of every kind that had it. */
function tilesOfBase(patch: Json, { tileImages }: Outline): Json {
  const images = new Set(tileImages.slice((patch.tileCount as number) ?? tileImages.length));
  const note = (id: number): number => {
    if (id <= tileImages.length) images.add(tileImages[id - 1]);
    return id;
  };
  replaceTileIds(patch, note);
  for (const [id, edits] of Object.entries(patch.tiles ?? {})) {
    if (Number(id) <= tileImages.length) note(Number(id));
    else images.add(imageOf(edited({}, '', edits)[0]));
  }
  const idsOf = (image: string): number[] =>
    placesOf(tileImages, (one) => one === image).map((place) => place + 1);
  return Object.fromEntries([...images].map((image) => [image, idsOf(image)]));
}

function imageOf(kind: Json): string {
  return (kind.image as string | undefined) ?? '';
}

export function baseIn(patch: Section): Section {
  const base = patch.child('base');
  base.attempt(() => checkKeys(base.values, ['layers', 'tiles', 'tileCount']));
  return base;
}

/** The scene's layers, by the places that the patch knows them at. */
export function findLayers(base: Section, scene: Scene, countsTiles: boolean): Layer[] {
  const saved = savedLayersOf(scene);
  const outline = outlineOf(scene).layers;
  const found: Layer[] = [];
  for (const [key, given] of Object.entries(base.child('layers').values)) {
    const field = `layers[${show(key)}]`;
    const entries = base.attempt(() => checkList(field, given, 0, Infinity));
    const alike = placesOf(outline, (layer) => layer.key === key);
    if (alike.length !== entries.length) {
      const counts = `the patch was made for ${entries.length} of this type and name`;
      throw base.error(field, `${counts}, and the scene has ${alike.length}`);
    }
    for (const [i, entry] of entries.entries()) {
      const at = `${field}[${i}]`;
      const [place, cells] = base.attempt(() => checkList(at, entry, 1, 2));
      if (countsTiles && cells !== undefined && cells !== outline[alike[i]].cells) {
        throw base.error(at, 'layers of one name are not as they were; give each its own name');
      }
      found[base.attempt(() => checkInteger(at, place, 0, MAX_PLACE))] = saved[alike[i]];
    }
  }
  return found;
}

/** Changes every id of a kind of tile in the patch to the one that the scene has, or will have. */
export function renumberTiles(patch: Section, base: Section, scene: Scene): void {
  const values = patch.values as Json;
  const kinds = savedKindsOf(scene);
  const { tileImages } = outlineOf(scene);
  const oldCount = base.attempt(() =>
    checkInteger('tileCount', base.values.tileCount ?? 0, 0, TILE_ID_MASK),
  );
  const ids = new Map<unknown, number>();
  /** Kinds of an image that the patch's own scene had none of. */
  const gained: number[] = [];
  for (const [image, given] of Object.entries(base.child('tiles').values)) {
    const field = `tiles[${show(image)}]`;
    const old = base.attempt(() => checkList(field, given, 0, Infinity));
    const alike = placesOf(tileImages, (one) => one === image).map((place) => place + 1);
    if (old.length === 0) gained.push(...alike);
    else if (old.length === alike.length) old.forEach((id, i) => ids.set(id, alike[i]));
    else {
      const counts = `the patch was made for ${old.length} kinds of tile with this image`;
      throw base.error(field, `${counts}, and the scene has ${alike.length}`);
    }
  }
  const idFor = (id: number): number => {
    const found = ids.get(id);
    if (found === undefined) throw base.error('tiles', `it does not say which kind tile ${id} is`);
    return found;
  };

  let count = kinds.length;
  const tiles: Json = {};
  for (const [key, edits] of Object.entries(patch.child('tiles').values)) {
    const id = Number(key);
    if (id > oldCount) {
      const [form] = patch.attempt(() => edited({}, `tiles.${key}`, edits));
      const same = gained.find((one) => isSame(writeTileKind(kinds[one - 1]), form));
      ids.set(id, same ?? ++count);
      if (same !== undefined) continue;
    }
    tiles[idFor(id)] = edits;
  }
  replaceTileIds(values, idFor);
  const { tileCount = oldCount } = values;
  const newCount = patch.attempt(() => checkInteger('tileCount', tileCount, 0, TILE_ID_MASK));
  // Only the scene's last kinds can go. Any other stays, unused.
  for (let id = oldCount; id > newCount && idFor(id) === count; id--) count--;
  values.tiles = tiles;
  values.tileCount = count === kinds.length ? undefined : count;
}
