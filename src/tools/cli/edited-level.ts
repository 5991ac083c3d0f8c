import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import type { Files } from '../../formats/files.js';
import { InputError } from '../../formats/input-error.js';
import { isAbsolute } from '../../formats/paths.js';
import { readScene } from '../../formats/read-scene.js';
import { parseScene } from '../../formats/scene-file/parse-scene.js';
import { decodeText, isXml, parseJson } from '../../formats/text.js';
import type { TiledOptions } from '../../formats/tiled/public-types.js';
import { isRecord } from '../../math/checks.js';
import { listFolder, readInputFile, servedPath, writeFilesAtomically } from '../testing/files.js';
import { decodeImage } from '../testing/images.js';
import type { OpenedLevel } from './page/editor-calls.js';

/** Where the editor keeps art: a folder for each pack, named by its content, with no hidden or upward step. */
const ART_PATH =
  /^art\/[\w-]+-[\da-f]{8}(\/[^./\\:\0][^/\\:\0]*)+\.(png|jpe?g|webp|avif|gif|bmp|svg|json|xml|atlas)$/i;

const digest = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex');

/** The one level that `dimetric edit` may read and write, with its art. Paths start from its folder. */
export class EditedLevel {
  /** Tells this level from others, without giving its path away. */
  readonly id: string;
  /** What the level named when it was opened. Nothing else is handed out but the editor's own art. */
  private readonly named = new Map<string, Uint8Array>();
  private saves: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly folder: string,
    readonly given: string,
    private readonly name: string,
    private readonly tiled: TiledOptions,
  ) {
    this.id = digest(join(folder, name)).slice(0, 16);
  }

  /** Whatever is no scene file, such as a Tiled map, is saved as one beside it. */
  static async at(file: string, tiled: TiledOptions): Promise<EditedLevel> {
    const [given, extension] = [basename(file), extname(file)];
    const isNew = !existsSync(file);
    if (isNew && extension.toLowerCase() !== '.json') {
      throw new InputError('does not exist, and the name of a new level must end in .json', {
        file,
      });
    }
    const isScene = isNew || isSceneFile(await readInputFile(file), file);
    const name = isScene ? given : `${basename(file, extension)}.scene.json`;
    return new EditedLevel(dirname(resolve(file)), given, name, tiled);
  }

  /** Reads the level as it now is, to learn which files are its own. */
  async open(): Promise<OpenedLevel> {
    const { name, given, tiled } = this;
    const source = [name, given].find((one) => existsSync(this.pathOf(one))) ?? null;
    const bytes = new Map<string, Uint8Array>();
    const read = async (path: string): Promise<Uint8Array> => {
      const data = await readInputFile(this.pathOf(path));
      bytes.set(path, data);
      return data;
    };
    const files: Files = {
      read,
      readImage: async (path) => decodeImage(await read(path)),
      list: (folder) => listFolder(this.pathOf(folder)),
    };
    if (source !== null) await readScene(source, files, { tiled });
    for (const [path, data] of bytes) this.named.set(path, data);
    const version = source === name ? digest(bytes.get(name)!) : null;
    return { name, source, version, tiled, paths: [...bytes.keys()].filter((p) => !isAbsolute(p)) };
  }

  /** A digest of the file that is saved to, or `null` while there is none. */
  async version(): Promise<string | null> {
    const path = this.pathOf(this.name);
    return existsSync(path) ? digest(await readInputFile(path)) : null;
  }

  async read(path: string): Promise<Uint8Array | undefined> {
    const isOwnArt = ART_PATH.test(path) && existsSync(this.pathOf(path));
    return this.named.get(path) ?? (isOwnArt ? readInputFile(this.pathOf(path)) : undefined);
  }

  /** Gives the new version, or `null` if the file is no longer at `version`. Two saves take turns. */
  save(text: string, art: Map<string, Uint8Array>, version: string | null): Promise<string | null> {
    const saving = this.saves.then(() => this.write(text, art, version));
    this.saves = saving.catch(() => undefined);
    return saving;
  }

  private async write(
    text: string,
    art: Map<string, Uint8Array>,
    version: string | null,
  ): Promise<string | null> {
    parseScene(parseJson(text, this.name), { file: this.name });
    const files: Record<string, string | Uint8Array> = {};
    for (const [file, bytes] of art) {
      if (!ART_PATH.test(file)) throw new InputError("is no place for the level's art", { file });
      const path = this.pathOf(file);
      // What is there may have been corrected by hand.
      if (!existsSync(path)) files[path] = bytes;
    }
    if ((await this.version()) !== version) return null;
    // The level comes last, so that it never names art that is not there.
    await writeFilesAtomically({ ...files, [this.pathOf(this.name)]: text });
    return digest(text);
  }

  private pathOf(path: string): string {
    return isAbsolute(path) ? servedPath(path) : join(this.folder, path);
  }
}

function isSceneFile(bytes: Uint8Array, file: string): boolean {
  const text = decodeText(bytes, file);
  const json = isXml(text) ? null : parseJson(text, file);
  return isRecord(json) && 'version' in json && !('tilewidth' in json || 'tilesets' in json);
}
