import type { Art } from '../../art/art.js';
import type { SceneImage } from '../../art/frame.js';
import type { Pixels } from '../../art/stamp.js';
import { ENTITY_DEFAULTS } from '../../entities/entity-settings.js';
import type { Entity } from '../../entities/entity.js';
import { LAYER_DEFAULTS } from '../../cells/layer.js';
import type { Layer } from '../../cells/layer.js';
import type { Scene } from '../../scene/scene.js';
import { TileLayer } from '../../cells/tile-layer.js';
import { TILE_DEFAULTS } from '../../cells/tiles.js';
import { SCENE_VERSION } from './parse.js';
import { unknownKeysOf } from './unknown-keys.js';
import { writeLayerTiles, writeTerrain } from './write-cells.js';

type Json = Record<string, unknown>;

/** The JSON of a scene file. */
export interface SceneJson {
  version: number;
  [key: string]: unknown;
}

export interface SerializeOptions {
  /** Saves the pixels of every loaded image, so that the file needs no other. Default false. */
  embedImages?: boolean;
  /** @internal Flattens atlases as `embedImages` does, but leaves out the pixels. */
  omitPixels?: boolean;
}

/** The scene as a value for `JSON.stringify`. `parseScene` gives the same scene back. */
export function serializeScene(scene: Scene, options: SerializeOptions = {}): SceneJson {
  const { projection, background, shade, time, parallaxOrigin, cutaway, fade, data } = scene;
  const { tileWidth, tileHeight, unitZ, stagger } = projection;
  return {
    version: SCENE_VERSION,
    projection: kept(projection, {
      tileWidth,
      tileHeight,
      unitZ,
      ...(stagger && { stagger: kept(stagger) }),
    }),
    ...(background !== null && { background }),
    ...(!shade && { shade }),
    ...(time !== 0 && { time }),
    ...((parallaxOrigin.x !== 0 || parallaxOrigin.y !== 0) && {
      parallaxOrigin: [parallaxOrigin.x, parallaxOrigin.y],
    }),
    ...(cutaway && { cutaway: kept(cutaway) }),
    ...(fade && { fade: kept(fade, { entity: fade.entity.id, opacity: fade.opacity }) }),
    ...withoutEmpty({
      ...writeArt(scene.art, options),
      tiles: scene.tiles.kinds.map((kind) => kept(kind, changed(kind.settings, TILE_DEFAULTS))),
      terrain: kept(scene.terrain, writeTerrain(scene)),
      layers: scene.layers.map(writeLayer),
      entities: scene.entities.map(writeEntity),
    }),
    ...(data !== undefined && { data }),
    ...unknownKeysOf(scene),
  };
}

function writeArt(art: Art, { embedImages, omitPixels }: SerializeOptions): Record<string, object> {
  const flatten = embedImages || omitPixels;
  const table = <T extends object>(map: Map<string, T>, write: (item: T) => Json | null): Json =>
    Object.fromEntries(
      [...map].flatMap(([name, item]) => {
        const json = flatten || !art.fromAtlas.has(item) ? write(item) : null;
        return json === null ? [] : [[name, json]];
      }),
    );
  const writeImage = (image: SceneImage): Json | null => {
    const { src, ...rest } = image.options;
    const json = kept(image, { ...(src !== undefined && src !== image.name && { src }), ...rest });
    if (image.pixels && !omitPixels && (embedImages || src === undefined)) {
      return kept(image, { ...rest, pixels: writePixels(image.pixels) });
    }
    return Object.keys(json).length > 0 ? json : null;
  };
  return {
    atlases: [...art.atlases].filter((path) => !(flatten && art.loadedAtlases.has(path))),
    images: table(art.images, writeImage),
    frames: table(art.frames, (frame) => kept(frame, { ...frame.options })),
    animations: table(art.animations, (animation) => kept(animation)),
  };
}

function writePixels({ width, height, data }: Pixels): Json {
  const slices: string[] = [];
  for (let at = 0; at < data.length; at += 8192) {
    slices.push(String.fromCharCode(...data.subarray(at, at + 8192)));
  }
  return { width, height, rgba: btoa(slices.join('')) };
}

function writeLayer(layer: Layer): Json {
  const tiles = layer instanceof TileLayer ? writeLayerTiles(layer) : {};
  return kept(layer, { type: layer.type, ...changed(layer.settings, LAYER_DEFAULTS), ...tiles });
}

function writeEntity(entity: Entity): Json {
  const { id, position, parent, objectLayer, parts, imageSince } = entity;
  return kept(entity, {
    id,
    position,
    ...changed(entity.settings, ENTITY_DEFAULTS),
    ...(parts && { parts: parts.map((part) => kept(part)) }),
    ...(parent && { parent: parent.id }),
    ...(objectLayer && { objectLayer: objectLayer.index }),
    ...(entity.isPinned && { pinned: true }),
    ...(imageSince !== 0 && entity.art !== null && { imageSince }),
  });
}

/** `json`, with the unknown keys that were read on `owner`. */
function kept(owner: object, json: Json = { ...owner }): Json {
  return { ...json, ...unknownKeysOf(owner) };
}

/** The settings that differ from their defaults. */
function changed<T extends object>(settings: T, defaults: T): Json {
  return Object.fromEntries(
    Object.entries(settings).filter(([key, value]) => {
      const usual = defaults[key as keyof T];
      return Array.isArray(usual) ? String(value) !== String(usual) : value !== usual;
    }),
  );
}

function withoutEmpty(sections: Record<string, object>): Json {
  return Object.fromEntries(
    Object.entries(sections).filter(([, section]) => Object.keys(section).length > 0),
  );
}
