import { resolve } from 'node:path';
import type { Files } from '../../formats/files.js';
import { loadArt as loadArtThrough } from '../../formats/load-art.js';
import { isUrl } from '../../formats/paths.js';
import type { ReadOptions } from '../../formats/read-scene.js';
import { origins } from '../../formats/scene-file/origin.js';
import type { Scene } from '../../scene/scene.js';
import { readScene } from '../../formats/read-scene.js';
import { listFolder, localPath, readInputFile, servedPath } from './files.js';
import { readImage } from './images.js';
import { measureTexts } from './texts.js';
import { withNearbyProject } from './tiled-project.js';

export const localFiles: Files = {
  read: (path) => readInputFile(servedPath(path)),
  readImage: (path) => readImage(servedPath(path)),
  list: listFolder,
};

/** Reads a scene file or a Tiled map from the disk, with all its art. */
export async function loadScene(file: string | URL, options?: ReadOptions): Promise<Scene> {
  const path = servedPath(localPath(file));
  const tiled = await withNearbyProject(path, options?.tiled);
  const scene = await readScene(path, localFiles, { ...options, tiled });
  // A save may be opened from another working directory.
  if (!isUrl(scene.file)) origins.set(scene, resolve(scene.file));
  await measureTexts(scene);
  return scene;
}

/**
 * Reads the art that a scene names but does not hold yet. Paths are relative to the scene's file,
 * or to the working directory if it has none. It also measures the scene's texts.
 */
export async function loadArt(scene: Scene): Promise<void> {
  await loadArtThrough(scene, localFiles);
  await measureTexts(scene);
}
