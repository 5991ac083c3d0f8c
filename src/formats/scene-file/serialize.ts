import { checkSpelling } from '../../math/keys.js';
import { savedKindsOf } from '../../scene/cells/saved-kinds.js';
import type { Scene } from '../../scene/scene.js';
import { writeArt } from './art.js';
import { writeEntity } from './entities.js';
import { writeLayer, writeTileKind } from './layers.js';
import { SCENE_VERSION } from './layout.js';
import { FILE_PARTS } from './parts.js';
import { locateArt } from './relocate.js';
import { warnOfCanvases } from './save-warnings.js';
import { blankUnwritableData, checkSavedData } from './saved-data.js';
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
 * is `transient`. It throws for `data` that JSON cannot hold, and names the place.
 */
export function serializeScene(scene: Scene, options: SerializeOptions = {}): SceneJson {
  checkSpelling(options, ['embedImages', 'file']);
  const { embedImages, omitPixels: whole } = options;
  const { tileWidth, tileHeight, unitZ, stagger } = scene.projection;
  const layers = scene.layers.filter((layer) => whole || !layer.transient);
  const entities = scene.entities.filter((entity) => whole || entity.isSaved);
  const kinds = whole ? scene.tiles.kinds : savedKindsOf(scene);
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
      tiles: kinds.map(writeTileKind),
      terrain: writeTerrain(scene.terrain),
      layers: layers.map(writeLayer),
      entities: entities.map((entity) => writeEntity(entity, layers)),
    }),
  });
  if (whole) blankUnwritableData(json);
  else checkSavedData(json);
  if (!whole) Object.assign(json, locateArt(scene, json, options));
  if (!embedImages && !whole) warnOfCanvases(scene);
  return json as SceneJson;
}
