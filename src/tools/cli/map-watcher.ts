import { randomUUID } from 'node:crypto';
import { unwatchFile, watchFile } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Files } from '../../formats/files.js';
import { resolvePath } from '../../formats/paths.js';
import { readScene } from '../../formats/read-scene.js';
import { listFolder, readInputFile, servedPath } from '../testing/files.js';
import { decodeImage } from '../testing/images.js';
import { LISTING } from './page/viewer-state.js';
import type { ViewerState } from './page/viewer-state.js';
import type { ViewServer } from './view-server.js';

/** Polling also sees an editor that saves by renaming a new file over the old. */
const POLLING = { interval: 200 };

/** Loads a map again whenever a file of it is saved, and tells the server what it read. */
export class MapWatcher {
  /** The files that the last load asked for, a missing one too. */
  private asked = new Set<string>();
  private watched = new Set<string>();
  private version = '';
  private loads = Promise.resolve();

  constructor(
    private readonly map: Omit<ViewerState, 'version'>,
    private readonly server: ViewServer,
  ) {}

  async load(): Promise<void> {
    const { file, tiled } = this.map;
    const bytes = new Map<string, Uint8Array>();
    const asked = new Set<string>();
    const read = async (path: string): Promise<Uint8Array> => {
      const found = servedPath(path);
      if (!path.startsWith('data:')) asked.add(found);
      const data = await readInputFile(found);
      bytes.set(path, data);
      return data;
    };
    const list = async (folder: string): Promise<string[]> => {
      asked.add(folder);
      return listFolder(folder);
    };
    const files: Files = { read, list, readImage: async (path) => decodeImage(await read(path)) };
    try {
      await readScene(file, files, { tiled });
      // The page is told only of the names that were read.
      const names = [...bytes.keys()].filter(
        (path) => dirname(path) === dirname(resolvePath(file, '_')),
      );
      bytes.set(LISTING, Buffer.from(JSON.stringify(names.map((path) => basename(path)))));
      this.version = randomUUID();
      this.server.publish({ ...this.map, version: this.version }, bytes);
    } finally {
      this.asked = asked;
    }
  }

  watch(): void {
    for (const path of this.watched) if (!this.asked.has(path)) unwatchFile(path);
    for (const path of this.asked)
      if (!this.watched.has(path)) watchFile(path, POLLING, this.reload);
    this.watched = this.asked;
  }

  /** After a bad save, the page keeps the last good map under a message. */
  private readonly reload = (): void => {
    this.loads = this.loads.then(async () => {
      await this.load().catch(({ message: error }: Error) => {
        console.error(`dimetric: ${error}`);
        this.server.publish({ ...this.map, version: this.version, error });
      });
      this.watch();
    });
  };
}
