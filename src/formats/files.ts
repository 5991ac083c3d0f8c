import type { Pixels } from '../art/stamp.js';

/** Few enough for any limit on open files, and enough to keep a network busy. */
export const READS_AT_ONCE = 16;

/** How a loader reaches files. Paths are plain, or full URLs, and already resolved. */
export interface Files {
  read(path: string): Promise<Uint8Array>;
  /** Reads and decodes an image. `path` may be a `data:` URL. */
  readImage(path: string): Promise<Pixels>;
}
