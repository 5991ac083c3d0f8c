import { isRecord } from '../math/checks.js';
import { checkSpelling } from '../math/keys.js';
import type { Scene } from '../scene/scene.js';
import type { Files } from './files.js';
import { locate } from './input-error.js';
import { loadArt } from './load-art.js';
import { isUrl } from './paths.js';
import { origins } from './scene-file/origin.js';
import { savedForm } from './scene-file/saved-form.js';
import { decodeText, isXml, parseJson } from './text.js';
import type { TiledOptions } from './tiled/public-types.js';

export interface ReadOptions {
  /** Actor layers, heights and walkability for a Tiled map. */
  tiled?: TiledOptions;
}

/** Reads a scene file, or a Tiled map or world, with all its art, through `files`. An atlas opens as an empty scene with its art. */
export async function readScene(
  file: string,
  files: Files,
  options: ReadOptions = {},
): Promise<Scene> {
  checkSpelling(options, ['tiled']);
  const { tiled } = options;
  try {
    const bytes = await files.read(file);
    file = files.foundAt?.(file) ?? file;
    const text = decodeText(bytes, file);
    let json = isXml(text) ? undefined : parseJson(text, file);
    let scene: Scene;
    const isTiled = json === undefined || isTiledJson(json);
    if (isWorldJson(json)) {
      const { World } = await import('./tiled/world.js');
      scene = await (await World.open(json, file, files, tiled)).whole();
    } else if (isTiled) {
      const { convertTiledMap } = await import('./tiled/load.js');
      ({ scene } = await convertTiledMap(json ?? text, file, files, tiled));
    } else {
      if (isAtlasJson(json)) json = { version: 1, atlases: [nameFromItself(file)] };
      if (isRecord(json) && json.atlases) {
        const { withAtlasDefaults } = await import('./atlas-defaults.js');
        [json, files] = await withAtlasDefaults(json, file, files);
      }
      const { parseWithoutLayout } = await import('./scene-file/parse.js');
      scene = parseWithoutLayout(json, { file });
      const hasMarks = scene.lines.size + scene.texts.size > 0;
      if (hasMarks) (await import('../marks/keeper.js')).keepMarks(scene);
      await loadArt(scene, files);
    }
    for (const entity of scene.entities) {
      const { data } = entity.settings;
      if (typeof data !== 'object') continue;
      // Tiled's objects share the properties of their tiles.
      if (isTiled) entity.ownSettings().data = savedForm(data);
      entity.hasUnreadData = true;
    }
    origins.set(scene, scene.file);
    return scene;
  } catch (error) {
    throw locate(error, { file });
  }
}

/** A world that was written by hand may lack its `type`. */
function isWorldJson(json: unknown): boolean {
  if (!isRecord(json) || 'version' in json) return false;
  return json.type === 'world' || 'maps' in json || 'patterns' in json;
}

function nameFromItself(file: string): string {
  const isEncoded = isUrl(file) && !/^https?:[^?#%]*$/i.test(file);
  return isEncoded ? file : file.replace(/^.*[/\\]/s, '');
}

function isAtlasJson(json: unknown): boolean {
  return isRecord(json) && !('version' in json) && isRecord(json.meta) && 'projection' in json.meta;
}

function isTiledJson(json: unknown): boolean {
  return isRecord(json) && ('tilewidth' in json || 'tilesets' in json);
}
