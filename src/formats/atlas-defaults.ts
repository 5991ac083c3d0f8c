import { isRecord } from '../math/checks.js';
import { readSceneKeys } from './atlas/read-shapes.js';
import { Fields } from './fields.js';
import type { Files } from './files.js';
import { resolvePath } from './paths.js';
import { decodeText, parseJson } from './text.js';

function lacksProjection(json: unknown): json is { atlases: unknown[] } {
  return isRecord(json) && !json.projection && Array.isArray(json.atlases);
}

/**
 * A scene file's JSON with the projection and the `antialias` of the first of its atlases that has a projection,
 * and files that do not read those atlases again. An atlas that cannot be read is left for its loader to report.
 */
export async function withAtlasDefaults(
  json: unknown,
  file: string,
  files: Files,
): Promise<[json: unknown, files: Files]> {
  if (!lacksProjection(json)) return [json, files];
  const early = new Map<string, Promise<Uint8Array>>();
  const later: Files = {
    read: (path) => early.get(path) ?? files.read(path),
    readImage: (path) => files.readImage(path),
    foundAt: files.foundAt?.bind(files),
  };
  for (const name of json.atlases) {
    if (typeof name !== 'string') continue;
    const path = resolvePath(file, name);
    early.set(path, later.read(path));
    const atlas = await later
      .read(path)
      .then((bytes) => parseJson(decodeText(bytes, path), path))
      .catch(() => null);
    if (!isRecord(atlas) || !isRecord(atlas.meta)) continue;
    const { projection, antialias } = readSceneKeys(new Fields(atlas, path).child('meta'));
    if (projection) return [{ antialias, ...json, projection }, later];
  }
  return [json, later];
}
