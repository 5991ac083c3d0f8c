/**
 * Asks for a map's files as soon as their names are known. Whatever is wrong is passed over here:
 * the reader proper meets it in the map's own order, so the first error does not depend on the network.
 */
import type { Fields } from '../fields.js';
import { resolvePath } from '../paths.js';
import { decodeText } from '../text.js';
import type { Tileset } from './document.js';
import type { EarlyFiles } from './early-files.js';
import { LIMITS } from './limits.js';
import { parseTiledFile } from './linked-files.js';
import { filesOf, imagesOfTileset } from './map-images.js';
import { readImage } from './values.js';

/** The templates with their tilesets, and the images of image layers. */
export function askForLayerFiles(map: Fields, files: EarlyFiles): void {
  const templates = new Set<string>();
  try {
    for (const layer of layersIn(map)) {
      const image = layer.get('type') === 'imagelayer' && readImage(layer);
      if (image) void files.readImage(resolvePath(map.file, image.source));
      if (layer.get('type') !== 'objectgroup') continue;
      for (const object of layer.children('objects')) {
        if (object.has('template')) templates.add(resolvePath('', object.string('template')));
      }
    }
  } catch {
    // The reader will stop at this layer, if not before.
  }
  for (const source of templates) askForTemplate(source, map.file, files).catch(() => {});
}

export function askForImages(tileset: Tileset, mapFile: string, files: EarlyFiles): void {
  try {
    for (const source of imagesOfTileset(tileset).flatMap(filesOf)) {
      void files.readImage(resolvePath(mapFile, source));
    }
  } catch {
    // A project may yet supply the property that is missing.
  }
}

async function askForTemplate(source: string, mapFile: string, files: EarlyFiles): Promise<void> {
  const path = resolvePath(mapFile, source);
  const template = await parseTiledFile(decodeText(await files.read(path), path), path);
  const tileset = template.child('tileset');
  if (!tileset.has('source')) return;
  await files.read(resolvePath(mapFile, resolvePath(source, tileset.string('source'))));
}

function* layersIn(parent: Fields, depth = 0): Generator<Fields> {
  if (depth > LIMITS.nesting) return;
  for (const layer of parent.children('layers')) {
    if (layer.get('type') === 'group') yield* layersIn(layer, depth + 1);
    else yield layer;
  }
}
