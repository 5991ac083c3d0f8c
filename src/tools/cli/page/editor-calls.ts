// What passes between `dimetric edit` and its page.
import type { TiledOptions } from '../../../formats/tiled/public-types.js';

/**
 * Each call carries the level's id in this header. So a page that was left open cannot save into
 * another level that has taken its port, and another site's page would need a consent that is never given.
 */
export const LEVEL_HEADER = 'dimetric-level';

export interface OpenedLevel {
  name: string;
  source: string | null;
  version: string | null;
  tiled: TiledOptions;
  /** The files that the level names. */
  paths: string[];
}

/** A save is a zip archive: the level under this name, which no art has, and the art by its paths. */
export const LEVEL_ENTRY = 'level';
