import { LIMITS as SCENE_LIMITS } from '../../math/checks.js';
import type { Fields } from '../fields.js';
import type { TiledMap, Warn } from './document.js';
import type { EarlyFiles } from './early-files.js';
import { LIMITS } from './limits.js';
import { expectType, LinkedFiles } from './linked-files.js';
import { askForImages, askForLayerFiles } from './read-ahead.js';
import { LayerReader } from './read-layers.js';
import { readAnnotations, readColor, readPair } from './values.js';

/** Checks a parsed map, and reads the tilesets and templates that it names, and asks early for its images. */
export async function readMap(root: Fields, early: EarlyFiles, warn: Warn): Promise<TiledMap> {
  const header = readHeader(expectType(root, 'map'));
  const files = new LinkedFiles(root.file, (path) => early.read(path));
  const coming = root.children('tilesets').map(async (entry) => {
    const use = await files.tileset(entry);
    askForImages(use.tileset, root.file, early);
    return use;
  });
  askForLayerFiles(root, early);
  const tilesets = await Promise.all(coming);
  tilesets.sort((a, b) => a.firstGid - b.firstGid);
  const infinite = root.flag('infinite', false);
  const layers = await new LayerReader({ ...header, tilesets, infinite }, files, warn).read(root);
  return { ...header, tilesets, layers };
}

function readHeader(root: Fields): Omit<TiledMap, 'tilesets' | 'layers'> {
  const stagger = readStagger(root);
  const cells = { min: 0, max: SCENE_LIMITS.coordinate };
  // Tiled lays a staggered map out on even sizes, rounded down.
  const step = stagger ? 2 : 1;
  const pixels = (key: string): number =>
    Math.floor(root.integer(key, { min: step, max: LIMITS.tileSize }) / step) * step;
  return {
    ...readAnnotations(root),
    file: root.file,
    width: root.integer('width', cells),
    height: root.integer('height', cells),
    tileWidth: pixels('tilewidth'),
    tileHeight: pixels('tileheight'),
    stagger,
    background: readColor(root, 'backgroundcolor'),
    parallaxOrigin: readPair(root, 'parallaxorigin', 0),
  };
}

function readStagger(root: Fields): TiledMap['stagger'] {
  const orientation = root.string('orientation');
  if (orientation === 'isometric') return undefined;
  if (orientation !== 'staggered') {
    const reason = `this map is ${orientation}; only isometric and staggered maps can be drawn`;
    throw root.error(reason, 'orientation');
  }
  return {
    axis: root.choice('staggeraxis', ['y', 'x']),
    index: root.choice('staggerindex', ['odd', 'even']),
  };
}
