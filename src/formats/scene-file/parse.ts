import { checkBoolean, checkChoice, checkInteger, checkName } from '../../math/checks.js';
import { checkNumber, checkPair, show } from '../../math/checks.js';
import { Projection } from '../../math/projection.js';
import type { Art } from '../../art/art.js';
import type { Pixels } from '../../art/stamp.js';
import { ENTITY_DEFAULTS } from '../../entities/entity-settings.js';
import type { Entity, EntityOptions } from '../../entities/entity.js';
import { LAYER_DEFAULTS } from '../../cells/layer.js';
import type { LayerOptions } from '../../cells/layer.js';
import { Scene } from '../../scene/scene.js';
import { TILE_DEFAULTS } from '../../cells/tiles.js';
import { locate } from '../input-error.js';
import { readLayerTiles, readTerrain } from './read-cells.js';
import { Section } from './section.js';

export const SCENE_VERSION = 1;

const SCENE_KEYS = ['background', 'shade', 'data'];
const SCENE_SECTIONS = ['projection', 'terrain', 'entities', 'tiles', 'layers'];
const ART_SECTIONS = ['images', 'frames', 'animations', 'atlases'];
const STATE_KEYS = ['version', 'time', 'parallaxOrigin', 'cutaway', 'fade'];
const PROJECTION_KEYS = ['tileWidth', 'tileHeight', 'unitZ', 'stagger'];
const IMAGE_KEYS = ['src', 'scale', 'transparentColor'];
const FRAME_KEYS = ['image', 'rect', 'rotated', 'size', 'offset', 'anchor'];
const ANIMATION_KEYS = ['frames', 'duration', 'loop'];
const TILE_KEYS = Object.keys(TILE_DEFAULTS);
const LAYER_KEYS = Object.keys(LAYER_DEFAULTS);
const ENTITY_KEYS = ['id', 'position', ...Object.keys(ENTITY_DEFAULTS)];
const ENTITY_LINKS = ['parent', 'objectLayer', 'pinned', 'imageSince'];

export interface ParseOptions {
  /** The file that the JSON came from. Errors name it, and image paths are relative to it. */
  file?: string;
}

/**
 * Builds a scene from the parsed JSON of a scene file. It reads no image. A bad value throws an
 * `InputError` that names its field.
 */
export function parseScene(json: unknown, { file }: ParseOptions = {}): Scene {
  try {
    const warnings: string[] = [];
    const scene = readScene(new Section(json, '', warnings));
    scene.file = file ?? '';
    scene.notes.push(...warnings.filter((warning) => !warning.startsWith('$schema:')));
    return scene;
  } catch (error) {
    throw locate(error, { file });
  }
}

function readScene(root: Section): Scene {
  const { version } = root.values;
  if (version !== SCENE_VERSION) {
    const newer = typeof version === 'number' && version > SCENE_VERSION;
    const advice = newer ? '; this file needs a newer release of dimetric' : '';
    throw root.error('version', `expected ${SCENE_VERSION}, got ${show(version)}${advice}`);
  }
  const view = root.child('projection');
  const projection = view.attempt(() => new Projection(view.pick(PROJECTION_KEYS)));
  const scene = root.attempt(() => new Scene({ projection, ...root.pick(SCENE_KEYS) }));
  root.keepRest(scene, [...SCENE_KEYS, ...SCENE_SECTIONS, ...ART_SECTIONS, ...STATE_KEYS]);
  view.keepRest(scene.projection, PROJECTION_KEYS);
  const { stagger } = scene.projection;
  if (stagger) view.child('stagger').keepRest(stagger, ['axis', 'index']);

  readArt(root, scene.art);
  for (const tile of root.children('tiles')) {
    const id = tile.attempt(() => scene.tiles.add(tile.pick(TILE_KEYS)));
    tile.keepRest(scene.tiles.kinds[id - 1], TILE_KEYS);
  }
  readTerrain(root.child('terrain'), scene.terrain);
  for (const layer of root.children('layers')) readLayer(layer, scene);
  readEntities(root.children('entities'), scene);
  readState(root, scene);
  return scene;
}

function readArt(root: Section, art: Art): void {
  for (const [i, path] of root.list('atlases').entries()) {
    art.addAtlas(root.attempt(() => checkName(`atlases[${i}]`, path)));
  }
  for (const [name, image] of root.named('images')) {
    image.attempt(() => {
      if (image.values.pixels === undefined) art.defineImage(name, image.pick(IMAGE_KEYS));
      else art.setImage(name, readPixels(image.child('pixels')), image.pick(IMAGE_KEYS));
    });
    image.keepRest(art.images.get(name) as object, [...IMAGE_KEYS, 'pixels']);
  }
  for (const [name, frame] of root.named('frames')) {
    frame.attempt(() => art.setFrame(name, frame.pick(FRAME_KEYS)));
    frame.keepRest(art.frames.get(name) as object, FRAME_KEYS);
  }
  for (const [name, animation] of root.named('animations')) {
    animation.attempt(() => art.setAnimation(name, animation.pick(ANIMATION_KEYS)));
    animation.keepRest(art.animations.get(name) as object, ANIMATION_KEYS);
  }
}

function readPixels(section: Section): Pixels {
  const { width, height, rgba } = section.values as { width: number; height: number; rgba: string };
  try {
    return { width, height, data: Uint8Array.from(atob(rgba), (byte) => byte.charCodeAt(0)) };
  } catch {
    throw section.error('rgba', `expected base64, got ${show(rgba)}`);
  }
}

function readLayer(section: Section, scene: Scene): void {
  const options = section.pick<LayerOptions>(LAYER_KEYS);
  section.attempt(() => {
    const type = section.values.type ?? (options.image ? 'image' : 'tiles');
    const known = [...LAYER_KEYS, 'type'];
    if (checkChoice('type', type, ['tiles', 'image', 'objects']) === 'tiles') {
      const layer = scene.addTileLayer(options);
      readLayerTiles(section, layer);
      section.keepRest(layer, [...known, 'origin', 'tiles', 'patches']);
    } else if (type === 'image') {
      const image = checkName('image', options.image);
      section.keepRest(scene.addImageLayer({ ...options, image }), known);
    } else section.keepRest(scene.addObjectLayer(options), known);
  });
}

function readEntities(sections: Section[], scene: Scene): void {
  const given = new Set(sections.map(({ values }) => values.id));
  const known = [...ENTITY_KEYS, ...ENTITY_LINKS];
  let generated = 0;
  const entities = sections.map((section): Entity => {
    const options = section.pick<EntityOptions>(ENTITY_KEYS);
    const { objectLayer, pinned = false, imageSince = 0 } = section.values;
    // A generated id must not take one that a later entity asks for.
    while (options.id === undefined) {
      if (!given.has(`entity-${++generated}`)) options.id = `entity-${generated}`;
    }
    return section.attempt(() => {
      if (objectLayer !== undefined) {
        const index = checkInteger('objectLayer', objectLayer, 0, scene.layers.length - 1);
        options.objectLayer = scene.layers[index];
      }
      const entity = scene.add({ ...options, pinned: checkBoolean('pinned', pinned) });
      entity.imageSince = checkNumber('imageSince', imageSince, 0, Number.MAX_SAFE_INTEGER);
      section.keepRest(entity, known);
      const parts = section.children('parts');
      entity.parts?.forEach((part, i) => parts[i].keepRest(part, ['offset', 'size']));
      return entity;
    });
  });
  for (const [i, section] of sections.entries()) {
    const parent = section.values.parent ?? null;
    if (parent === null) continue;
    section.attempt(() => entities[i].set({ parent: checkName('parent', parent) }));
  }
}

function readState(root: Section, scene: Scene): void {
  const { time = 0, parallaxOrigin = [0, 0] } = root.values;
  root.attempt(() => {
    scene.time = time as number;
    [scene.parallaxOrigin.x, scene.parallaxOrigin.y] = checkPair('parallaxOrigin', parallaxOrigin);
    if (root.values.cutaway) {
      scene.cutaway = root.child('cutaway').pick(['z', 'within']);
      root.child('cutaway').keepRest(scene.cutaway as object, ['z', 'within']);
    }
    if (!root.values.fade) return;
    const fade = root.child('fade');
    const entity = scene.get(fade.values.entity as string);
    if (!entity) throw fade.error('entity', `the scene has no entity ${show(fade.values.entity)}`);
    scene.fade = { entity, ...fade.pick<{ opacity?: number }>(['opacity']) };
    fade.keepRest(scene.fade as object, ['entity', 'opacity']);
  });
}
