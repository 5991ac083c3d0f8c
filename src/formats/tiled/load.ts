/** The Tiled reader's entry. It is imported on demand, so that scene files do not pay for it. */
import { Scene } from '../../scene/scene.js';
import { Fields } from '../fields.js';
import type { Files } from '../files.js';
import { locate } from '../input-error.js';
import { assignBands, settleFloor, type ConvertedLayer } from './bands.js';
import { type Conversion, layerOptions } from './conversion.js';
import type { TiledLayer, Warn } from './document.js';
import { MapSpace } from './map-space.js';
import { addObjectLayer } from './object-layers.js';
import type { TiledData, TiledOptions } from './public-types.js';
import { readMap } from './read-map.js';
import { Regions } from './regions.js';
import { Rules } from './rules.js';
import { addTileKinds } from './tile-kinds.js';
import { addTileLayer } from './tile-layers.js';
import { cssColor, TilesetArt } from './tileset-art.js';
import { raiseWalls } from './walls.js';
import { parseTiledXml } from './xml.js';

/** `content` is the text of a TMX file, or the parsed value of a JSON one. */
export async function loadTiledMap(
  content: unknown,
  file: string,
  files: Files,
  options: TiledOptions = {},
): Promise<Scene> {
  const warnings = new Set<string>();
  const warn: Warn = (reason, at) =>
    warnings.add([at.file !== file && at.file, at.place, reason].filter(Boolean).join(': '));
  const root = new Fields(
    typeof content === 'string' ? parseTiledXml(content, file) : content,
    file,
  );
  const map = await readMap(root, (path) => files.read(path), warn);
  const rules = new Rules(map, options, warn);
  const { tileWidth, tileHeight, stagger } = map;
  const scene = new Scene({
    projection: { tileWidth, tileHeight, stagger, unitZ: rules.unitZ },
    background: map.background && cssColor(map.background),
    data: { class: map.class, properties: map.properties } satisfies TiledData,
  });
  scene.file = file;
  const space = new MapSpace(map, scene.projection);
  // Tiled adds the origin to the view's centre, though its manual reads as if it subtracted it.
  Object.assign(
    scene.parallaxOrigin,
    space.fromPicture({ x: -map.parallaxOrigin.x, y: -map.parallaxOrigin.y }),
  );

  const art = new TilesetArt(scene.art);
  await art.load(map, files);
  const kinds = addTileKinds(scene, map, art, rules);
  const regions = new Regions(map, rules, space);
  const conversion = { map, scene, space, rules, regions, art, kinds, warn };
  const layers: ConvertedLayer[] = [];
  for (const source of map.layers) {
    try {
      layers.push(...(await convertLayer(source, conversion)));
    } catch (error) {
      throw locate(error, source.at);
    }
  }
  rules.checkTileSelectors();
  assignBands(layers, conversion);
  raiseWalls(layers, conversion);
  for (const warning of warnings) scene.notes.push(warning);
  return scene;
}

/** An image layer without an image gives nothing. */
async function convertLayer(source: TiledLayer, conversion: Conversion): Promise<ConvertedLayer[]> {
  const rules = conversion.rules.ofLayer(source);
  if (source.kind === 'tiles') {
    const painted = await addTileLayer(source, rules, conversion);
    // Before the bands are known, since the objects of later layers stand on these floors.
    for (const part of [painted.layer, ...painted.raised]) {
      if (part.elevation !== null) settleFloor(part, false, conversion.scene);
    }
    return [{ source, rules, ...painted }];
  }
  if (source.kind === 'objects') {
    return [{ source, rules, ...addObjectLayer(source, rules, conversion) }];
  }
  if (!source.image) return [];
  const { x, y } = conversion.space.fromPicture(source.offset);
  const layer = conversion.scene.addImageLayer({
    ...layerOptions(source),
    image: conversion.art.nameOf(source.image),
    offset: [x, y],
    repeatX: source.repeatX,
    repeatY: source.repeatY,
  });
  return [{ source, rules, layer }];
}
