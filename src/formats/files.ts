import type { Pixels } from '../scene/art/stamp.js';

/** Few enough for any limit on open files, and enough to keep a network busy. */
export const READS_AT_ONCE = 16;

/** How a loader reaches files. Paths are plain, or full URLs, and already resolved. */
export interface Files {
  read(path: string): Promise<Uint8Array>;
  /** Reads and decodes an image. `path` may be a `data:` URL. */
  readImage(path: string): Promise<Pixels>;
  /**
   * For a file that has been read: the path that its own paths are relative to, if that is not the
   * one asked for, as after a redirect.
   */
  foundAt?(path: string): string | undefined;
  /** The names of the files in a folder. Only the `patterns` of a Tiled world need it. */
  list?(folder: string): Promise<string[]>;
}
