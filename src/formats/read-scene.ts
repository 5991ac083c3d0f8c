import type { Scene } from '../scene/scene.js';
import { isRecord } from './fields.js';
import type { Files } from './files.js';
import { locate } from './input-error.js';
import { loadArt } from './load-art.js';
import { parseScene } from './scene-file/parse.js';
import { decodeText, parseJson } from './text.js';

/** Reads a scene file or a Tiled map, with all its art, through `files`. */
export async function readScene(file: string, files: Files): Promise<Scene> {
  try {
    const text = decodeText(await files.read(file), file);
    const json = text.trimStart().startsWith('<') ? undefined : parseJson(text, file);
    if (json === undefined || (isRecord(json) && 'tilewidth' in json)) {
      throw new Error('Tiled maps cannot be read yet');
    }
    const scene = parseScene(json, { file });
    await loadArt(scene, files);
    return scene;
  } catch (error) {
    throw locate(error, { file });
  }
}
