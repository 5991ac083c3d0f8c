import { readdir } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { extensionOf, isUrl } from '../../formats/paths.js';
import type { TiledOptions } from '../../formats/tiled/public-types.js';

/** The options, with the nearest Tiled project in the map's folder or above it. No map names its own. */
export async function withNearbyProject(
  file: string,
  tiled: TiledOptions = {},
): Promise<TiledOptions> {
  let up = '';
  for (let folder = dirname(resolve(file)); !isUrl(file); folder = dirname(folder), up += '../') {
    const names = await readdir(folder).catch((): string[] => []);
    const project = names.sort().find((name) => extensionOf(name) === 'tiled-project');
    if (project) return { ...tiled, nearbyProject: up + project };
    if (folder === dirname(folder)) break;
  }
  return tiled;
}
