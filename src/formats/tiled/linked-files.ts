import { describe, Fields } from '../fields.js';
import { InputError, type InputPlace, locate } from '../input-error.js';
import { resolvePath } from '../paths.js';
import { decodeText, isXml, parseJson } from '../text.js';
import type { TiledObject, Tileset, TilesetUse } from './document.js';
import { LIMITS } from './limits.js';
import { readObject } from './read-object.js';
import { readTileset } from './read-tileset.js';

type FileType = 'map' | 'tileset' | 'template';

/** Any of Tiled's files, in either format. A JSON map does not pay for the XML parser. */
export async function parseTiledFile(text: string, file: string): Promise<Fields> {
  const parse = isXml(text) ? (await import('./xml.js')).parseTiledXml : parseJson;
  return new Fields(parse(text, file), file);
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
    if (!this.tilesets.has(source)) this.tilesets.set(source, this.external(source, entry));
    return { firstGid, tileset: await this.tilesets.get(source)! };
  }

  /** The template of an object, if it has one. */
  async template(object: Fields): Promise<TiledObject | undefined> {
    if (!object.has('template')) return undefined;
    const source = resolvePath('', object.string('template'));
    if (!this.templates.has(source)) {
      const root = await parse(await this.open(source, object.at('template')), 'template');
      if (!root.has('object')) throw root.mismatch('object', 'an object');
      const uses = root.has('tileset') ? [await this.tileset(root.child('tileset'), source)] : [];
      this.templates.set(
        source,
        readObject(root.child('object'), { base: source, tilesets: uses }),
      );
    }
    return this.templates.get(source);
  }

  private external(source: string, entry: Fields): Promise<Tileset> {
    return this.open(source, entry.at('source')).then(
      async (file) => readTileset(await parse(file, 'tileset'), source),
      (fault: InputError) => ({ ...readTileset(new Fields({}, entry.file), source), fault }),
    );
  }

  private async open(source: string, at: InputPlace): Promise<LinkedFile> {
    const path = resolvePath(this.mapFile, source);
    try {
      return { path, bytes: await this.read(path) };
    } catch (cause) {
      throw linkError(cause, path, at);
    }
  }
}

interface LinkedFile {
  path: string;
  bytes: Uint8Array;
}

async function parse({ path, bytes }: LinkedFile, type: FileType): Promise<Fields> {
  return expectType(await parseTiledFile(decodeText(bytes, path), path), type);
}
