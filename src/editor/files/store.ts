import type { TiledOptions } from 'dimetric';

/** Where a level is kept, such as `dimetric edit` or a server of your own. Paths start from the level's folder. */
export interface LevelStore {
  /** Tells its drafts from those of other levels. */
  readonly id: string;
  open(): Promise<StoredLevel>;
  read(path: string): Promise<Uint8Array>;
  /** The names of the files beside the level. Only a Tiled world with `patterns` needs it. */
  list?(): Promise<string[]>;
  /** Differs whenever the saved file does, and is `null` while there is none. */
  version(): Promise<string | null>;
  /** Writes the level and its new art, and gives the new version; or `null` if it is no longer at `version`. */
  save(
    text: string,
    art: ReadonlyMap<string, Uint8Array>,
    version: string | null,
  ): Promise<string | null>;
}

export interface StoredLevel {
  /** The file that is saved to. */
  name: string;
  version: string | null;
  /** The file to read: that one, a Tiled map, or `null` for a new level. */
  source: string | null;
  tiled?: TiledOptions;
}
