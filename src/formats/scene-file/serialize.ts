import { checkSpelling } from '../../math/keys.js';
import type { Scene } from '../../scene/scene.js';
import { writeArt } from './art.js';
import { writeEntity } from './entities.js';
import { writeLayer, writeTileKind } from './layers.js';
import { SCENE_VERSION } from './layout.js';
import { FILE_PARTS } from './parts.js';
import { locateArt } from './relocate.js';
import { dropUnwritableData, warnOfCanvases } from './save-warnings.js';
import { savedForm, withoutEmpty, withUnknownKeys } from './saved-form.js';
import type { SerializeOptions } from './saved-form.js';
import { writeTerrain } from './terrain.js';

export type { SerializeOptions };

/** The JSON of a scene file. */
export interface SceneJson {
  version: number;
  [key: string]: unknown;
}

/**
 * The scene as a value for `JSON.stringify`. `parseScene` gives the same scene back, without what
 * is `transient`.
 */
export function serializeScene(scene: Scene, options: SerializeOptions = {}): SceneJson {
  checkSpelling(options, ['embedImages', 'file']);
  const { embedImages, omitPixels: whole } = options;
  const { tileWidth, tileHeight, unitZ, stagger } = scene.projection;
  const layers = scene.layers.filter((layer) => whole || !layer.transient);
  const entities = scene.entities.filter((entity) => whole || entity.isSaved);
  const json = withUnknownKeys(scene, {
    version: SCENE_VERSION,
    projection: withUnknownKeys(scene.projection, {
      tileWidth,
      tileHeight,
      unitZ,
      ...(stagger && { stagger: savedForm(stagger) }),
    }),
    ...Object.assign({}, ...FILE_PARTS.map((part) => part.write(scene, options))),
    ...writeArt(scene.art, options),
    ...withoutEmpty({
      tiles: scene.tiles.kinds.map(writeTileKind),
      terrain: writeTerrain(scene.terrain),
      layers: layers.map(writeLayer),
      entities: entities.map((entity) => writeEntity(entity, layers)),
    }),
  });
  if (!whole) Object.assign(json, locateArt(scene, json, options));
  dropUnwritableData(json, scene);
  if (!embedImages && !whole) warnOfCanvases(scene);
  return json as SceneJson;
}
