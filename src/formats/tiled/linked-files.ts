import { describe, Fields } from '../fields.js';
import { InputError, type InputPlace, locate } from '../input-error.js';
import { resolvePath } from '../paths.js';
import { decodeText, parseJson } from '../text.js';
import type { TiledObject, Tileset, TilesetUse } from './document.js';
import { LIMITS } from './limits.js';
import { readObject } from './read-object.js';
import { readTileset } from './read-tileset.js';
import { parseTiledXml } from './xml.js';

type FileType = 'map' | 'tileset' | 'template';

/** Any of Tiled's files, in either format. The content decides, not the extension. */
function parseTiledFile(text: string, file: string): Fields {
  return new Fields(/^\s*</.test(text) ? parseTiledXml(text, file) : parseJson(text, file), file);
}

export function expectType(root: Fields, type: FileType): Fields {
  const actual = root.string('type', type);
  if (actual !== type) throw root.error(`expected a Tiled ${type}, got ${describe(actual)}`);
  return root;
}

/** The error for a file that `at` names and that cannot be read. */
export function linkError(cause: unknown, path: string, at: InputPlace): InputError {
  const name = path.startsWith('data:') ? 'embedded' : `"${path}"`;
  return new InputError(`${name}: ${locate(cause, {}).reason}`, at, { cause });
}

/** The tilesets and templates that a map names. Each is read once. */
export class LinkedFiles {
  private readonly tilesets = new Map<string, Promise<Tileset>>();
  private readonly templates = new Map<string, TiledObject>();

  constructor(
    private readonly mapFile: string,
    private readonly read: (path: string) => Promise<Uint8Array>,
  ) {}

  /** An entry of `tilesets`, embedded or external, in the file that the map knows as `base`. */
  async tileset(entry: Fields, base = ''): Promise<TilesetUse> {
    const firstGid = entry.integer('firstgid', { min: 1, max: LIMITS.tiles });
    if (!entry.has('source')) return { firstGid, tileset: readTileset(entry, base) };
    const source = resolvePath(base, entry.string('source'));
    if (!this.tilesets.has(source)) {
      const root = this.open(source, entry.at('source'), 'tileset');
      this.tilesets.set(
        source,
        root.then((fields) => readTileset(fields, source)),
      );
    }
    return { firstGid, tileset: await this.tilesets.get(source)! };
  }

  /** The template of an object, if it has one. */
  async template(object: Fields): Promise<TiledObject | undefined> {
    if (!object.has('template')) return undefined;
    const source = resolvePath('', object.string('template'));
    if (!this.templates.has(source)) {
      const root = await this.open(source, object.at('template'), 'template');
      if (!root.has('object')) throw root.mismatch('object', 'an object');
      const uses = root.has('tileset') ? [await this.tileset(root.child('tileset'), source)] : [];
      this.templates.set(
        source,
        readObject(root.child('object'), { base: source, tilesets: uses }),
      );
    }
    return this.templates.get(source);
  }

  private async open(source: string, at: InputPlace, type: FileType): Promise<Fields> {
    const path = resolvePath(this.mapFile, source);
    let bytes: Uint8Array;
    try {
      bytes = await this.read(path);
    } catch (cause) {
      throw linkError(cause, path, at);
    }
    return expectType(parseTiledFile(decodeText(bytes, path), path), type);
  }
}
