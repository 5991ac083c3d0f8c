import type { Pixels } from '../scene/art/stamp.js';

/** How a loader reaches files. Paths are plain, or full URLs, and already resolved. */
export interface Files {
  read(path: string): Promise<Uint8Array>;
  /** Reads and decodes an image. `path` may be a `data:` URL. */
  readImage(path: string): Promise<Pixels>;
}
