/**
 * The Tiled reader's entry. It is imported on demand, so that scene files do not pay for it, and so
 * are its own parts that a plain map of tiles does not need.
 */
import { Scene } from '../../scene/scene.js';
import { Fields } from '../fields.js';
import type { Files } from '../files.js';
import { locate } from '../input-error.js';
import { assignBands, settleFloor, type ConvertedLayer } from './bands.js';
import { type Conversion, layerOptions } from './conversion.js';
import type { Annotated, Pair, TiledLayer, TiledMap, Warn } from './document.js';
import { EarlyFiles } from './early-files.js';
import { parseTiledFile } from './linked-files.js';
import { cssColor } from './map-images.js';
import { MapSpace } from './map-space.js';
import type { TiledData, TiledOptions } from './public-types.js';
import { readMap } from './read-map.js';
import { Rules } from './rules.js';
import { addTileKinds } from './tile-kinds.js';
import { addTileLayer } from './tile-layers.js';
import { TilesetArt } from './tileset-art.js';

export interface ConvertedMap {
  scene: Scene;
  /** Where the screen's origin lies in Tiled's picture of it, and at most how large that is. */
  origin: Pair;
  size: { width: number; height: number };
}

/** `content` is the text of a TMX file, or the parsed value of a JSON one. */
export async function convertTiledMap(
  content: unknown,
  file: string,
  files: Files,
  options: TiledOptions = {},
): Promise<ConvertedMap> {
  const early = new EarlyFiles(files);
  try {
    return await convertMap(content, file, early, options);
  } finally {
    early.stop();
  }
}

async function convertMap(
  content: unknown,
  file: string,
  files: EarlyFiles,
  { nearbyProject, ...options }: TiledOptions,
): Promise<ConvertedMap> {
  const warnings = new Set<string>();
  const warn: Warn = (reason, at) =>
    warnings.add([at.file !== file && at.file, at.place, reason].filter(Boolean).join(': '));
  const root =
    typeof content === 'string' ? await parseTiledFile(content, file) : new Fields(content, file);
  const map = await readMap(root, files, warn);
  const project = new Fields(options, file, 'options').string('project', '') || projectOf(map);
  if (project ?? nearbyProject) {
    const { applyProject } = await import('./project.js');
    await applyProject(map, (project ?? nearbyProject)!, project !== undefined, files, warn);
  }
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

  const art = new TilesetArt(scene.art, warn);
  await art.load(map, files);
  const kinds = await addTileKinds(scene, map, art, rules);
  const hasObjects = map.layers.some((layer) => layer.kind === 'objects');
  const { Regions } = hasObjects || rules.regions.length > 0 ? await import('./regions.js') : {};
  const regions = Regions && new Regions(map, rules, space);
  const conversion = { map, scene, space, rules, regions, art, kinds, warn };
  if (map.tilesets.some(({ tileset }) => tileset.terrainSource)) {
    (await import('./wang-sets.js')).addWangSets(conversion);
  }
  const layers: ConvertedLayer[] = [];
  for (const source of map.layers) {
    try {
      layers.push(...(await convertLayer(source, conversion)));
    } catch (error) {
      throw locate(error, source.at);
    }
  }
  rules.checkTileSelectors();
  const hasFigures = layers.some(({ figures }) => figures?.length);
  const { withObjects } = hasFigures ? await import('./upright-objects.js') : {};
  assignBands(layers, conversion, withObjects);
  if (rules.fits) (await import('./fit-tiles.js')).fitTiles(layers, conversion);
  if (hasObjects || layers.some((entry) => entry.rules.collision)) {
    (await import('./walls.js')).raiseWalls(layers, conversion);
  }
  if (rules.hasLight && mentionsLight(map)) (await import('./lights.js')).lightScene(conversion);
  for (const warning of warnings) scene.notes.push(warning);
  const span = stagger ? Math.max(map.width, map.height) + 1 : (map.width + map.height) / 2;
  return {
    scene,
    origin: space.origin,
    size: { width: span * tileWidth, height: span * tileHeight },
  };
}

function mentionsLight({ properties, layers, tilesets }: TiledMap): boolean {
  const things = [
    ...layers.flatMap((layer) => (layer.kind === 'objects' ? layer.objects : [])),
    ...tilesets.flatMap(({ tileset }) => [tileset, ...tileset.tiles.values()]),
  ];
  const isLight = (thing: Annotated): boolean =>
    'light' in thing.properties || /^light$/i.test(thing.class);
  return 'ambient' in properties || 'sun' in properties || things.some(isLight);
}

/** The map may mean something else by a property of this name. */
function projectOf({ properties: { project } }: TiledMap): string | undefined {
  return typeof project === 'string' && /\.tiled-project$/i.test(project) ? project : undefined;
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
    const { addObjectLayer } = await import('./object-layers.js');
    return [{ source, rules, ...addObjectLayer(source, rules, conversion) }];
  }
  if (!source.image) return [];
  const { x, y } = conversion.space.fromPicture(source.offset);
  const layer = conversion.scene.addImageLayer({
    ...layerOptions(source, rules),
    image: conversion.art.images.nameOf(source.image),
    offset: [x, y],
    repeatX: source.repeatX,
    repeatY: source.repeatY,
  });
  return [{ source, rules, layer }];
}
