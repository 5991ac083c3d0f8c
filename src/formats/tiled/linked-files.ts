import { describe, Fields } from '../fields.js';
import { InputError, type InputPlace, locate } from '../input-error.js';
import { resolvePath } from '../paths.js';
import { decodeText, parseJson } from '../text.js';
import type { TiledObject, Tileset, TilesetUse } from './document.js';
import { GID_MASK } from './gids.js';
import { readObject } from './read-object.js';
import { readTileset } from './read-tileset.js';
import { parseTiledXml } from './xml.js';

/** Any of Tiled's files, in either format. The content decides, not the extension. */
export function parseTiledFile(text: string, file: string): Fields {
  return new Fields(/^\s*</.test(text) ? parseTiledXml(text, file) : parseJson(text, file), file);
}

export function expectType(root: Fields, type: 'map' | 'tileset' | 'template'): Fields {
  const actual = root.string('type', type);
  if (actual !== type) throw root.error(`expected a Tiled ${type}, got ${describe(actual)}`);
  return root;
}

/** The error for a file that `at` names and that cannot be read. */
export function linkError(cause: unknown, path: string, at: InputPlace): InputError {
  const name = path.startsWith('data:') ? 'the embedded image' : path;
  return new InputError(`cannot load ${name}: ${locate(cause, {}).reason}`, at, { cause });
}

/** The tilesets and templates that a map names. Each is read once. */
export class LinkedFiles {
  private readonly tilesets = new Map<string, Promise<Tileset>>();
  private readonly templates = new Map<string, Promise<TiledObject>>();

  constructor(private readonly read: (path: string) => Promise<Uint8Array>) {}

  /** An entry of a map's `tilesets`, embedded or external. */
  async tileset(entry: Fields): Promise<TilesetUse> {
    const firstGid = entry.integer('firstgid', { min: 1, max: GID_MASK });
    if (!entry.has('source')) return { firstGid, tileset: readTileset(entry) };
    const tileset = await this.follow(entry, 'source', this.tilesets, async (root) =>
      readTileset(expectType(root, 'tileset')),
    );
    return { firstGid, tileset };
  }

  /** The template of an object, if it has one. */
  async template(object: Fields): Promise<TiledObject | undefined> {
    if (!object.has('template')) return undefined;
    return this.follow(object, 'template', this.templates, async (root) => {
      if (!expectType(root, 'template').has('object')) throw root.mismatch('object', 'an object');
      const tilesets = root.has('tileset') ? [await this.tileset(root.child('tileset'))] : [];
      return readObject(root.child('object'), tilesets);
    });
  }

  private follow<T>(
    owner: Fields,
    key: string,
    cache: Map<string, Promise<T>>,
    convert: (root: Fields) => Promise<T>,
  ): Promise<T> {
    const path = resolvePath(owner.file, owner.string(key));
    if (!cache.has(path)) cache.set(path, this.open(path, owner.at(key)).then(convert));
    return cache.get(path)!;
  }

  private async open(path: string, at: InputPlace): Promise<Fields> {
    let bytes: Uint8Array;
    try {
      bytes = await this.read(path);
    } catch (cause) {
      throw linkError(cause, path, at);
    }
    return parseTiledFile(decodeText(bytes, path), path);
  }
}
