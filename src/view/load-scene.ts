import { checkSpelling } from '../math/keys.js';
import type { Files } from '../formats/files.js';
import { readScene } from '../formats/read-scene.js';
import type { TiledOptions } from '../formats/tiled/public-types.js';
import type { Scene } from '../scene/scene.js';
import { fetchFiles } from './fetch-files.js';

/** Counted in files. `total` grows as files name further ones. */
export interface Progress {
  loaded: number;
  total: number;
}

export interface LoadOptions {
  /** Actor layers, heights and walkability for a Tiled map. */
  tiled?: TiledOptions;
  /** Reads the files in place of `fetch`. It is given the address as it was passed. */
  files?: Files;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Fetches a scene file or a Tiled map, with all its art. */
export async function loadScene(url: string | URL, options: LoadOptions = {}): Promise<Scene> {
  checkSpelling(options, ['tiled', 'files', 'signal', 'onProgress']);
  const { tiled, signal, onProgress, files = fetchFiles({ signal }) } = options;
  const file = options.files ? String(url) : fullUrl(url);
  let [loaded, total] = [0, 0];
  const counted = async <T>(read: () => Promise<T>): Promise<T> => {
    signal?.throwIfAborted();
    total++;
    const result = await read().catch((error: unknown) => {
      // A file that the scene can do without must not hold the count short.
      total--;
      throw error;
    });
    signal?.throwIfAborted();
    loaded++;
    onProgress?.({ loaded, total });
    return result;
  };
  const countedFiles: Files = {
    read: (path) => counted(() => files.read(path)),
    readImage: (path) => counted(() => files.readImage(path)),
    foundAt: (path) => files.foundAt?.(path),
    list: files.list?.bind(files),
  };
  try {
    return await readScene(file, countedFiles, { tiled });
  } finally {
    signal?.throwIfAborted();
  }
}

/** One that cannot be parsed is left for `fetch` to refuse. */
function fullUrl(url: string | URL): string {
  try {
    return new URL(url, globalThis.document?.baseURI ?? globalThis.location?.href).href;
  } catch {
    return String(url);
  }
}
