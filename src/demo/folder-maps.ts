import { fetchFiles, InputError, type Files } from 'dimetric';
import type { Exhibit } from './exhibits.js';
import type { Folder } from './folder-input.js';

/** The Tiled maps and scene files in a folder, by name. */
export async function mapsIn(folder: Folder): Promise<Exhibit[]> {
  const files = filesOf(folder);
  const maps: Exhibit[] = [];
  for (const [file, open] of [...folder].sort(([a], [b]) => a.localeCompare(b))) {
    const isMap =
      /\.(tm[xj]|world)$/i.test(file) || (/\.json$/i.test(file) && (await holdsMap(open)));
    if (!isMap) continue;
    const story = 'It was read in your browser, and not uploaded.';
    maps.push({ title: file.slice(file.indexOf('/') + 1), story, file, files });
  }
  if (maps.length > 0) return maps;
  throw new Error('That folder holds no Tiled map (.tmx, .tmj or .json) and no scene file.');
}

/** Tilesets and atlases are JSON too. A broken map should still be listed, so it is not parsed. */
async function holdsMap(open: () => Promise<File>): Promise<boolean> {
  const text = await (await open()).text();
  const has = (key: string): boolean => text.includes(`"${key}"`);
  return (
    (has('tilesets') && has('layers')) ||
    (has('version') && (has('entities') || has('terrain')) && !has('tilewidth'))
  );
}

function filesOf(folder: Folder): Files {
  // A map made on Windows or macOS may spell a name in another case, or with other accents.
  const loosely = (path: string): string => path.normalize().toLowerCase();
  const alike = new Map([...folder].map(([path, open]) => [loosely(path), open]));
  const open = (file: string): Promise<File> => {
    const found = folder.get(file) ?? alike.get(loosely(file));
    if (found) return found();
    const reason = 'is not in the folder; drop a folder that holds the map and all that it names';
    return Promise.reject(new InputError(reason, { file }));
  };
  const web = fetchFiles();
  return {
    read: async (path) => new Uint8Array(await (await open(path)).arrayBuffer()),
    async list(wanted) {
      const start = wanted === '.' ? '' : `${wanted}/`;
      const within = [...folder.keys()].filter((path) => path.startsWith(start));
      return within.map((path) => path.slice(start.length)).filter((name) => !name.includes('/'));
    },
    async readImage(path) {
      if (path.startsWith('data:')) return web.readImage(path);
      const url = URL.createObjectURL(await open(path));
      try {
        return await web.readImage(url);
      } catch {
        throw new InputError('is not an image that this browser can decode', { file: path });
      } finally {
        URL.revokeObjectURL(url);
      }
    },
  };
}
