import type { TiledOptions } from '../../formats/tiled/public-types.js';

/** What the server tells the viewer's page, at first and after each save. */
export interface ViewerState {
  file: string;
  title: string;
  tiled: TiledOptions;
  /** Differs for each good load, also between runs of the command. */
  version: string;
  /** Why the last save could not be loaded. */
  error?: string;
}
