import type { TiledOptions } from '../../../formats/tiled/public-types.js';
import type { Turn } from '../../../math/turn.js';

/** What the server tells the viewer's page, at first and after each save. */
export interface ViewerState {
  file: string;
  title: string;
  tiled: TiledOptions;
  /** The turn that it is first seen with. */
  turn: Turn;
  /** Differs for each good load, also between runs of the command. */
  version: string;
  /** Why the last save could not be loaded. */
  error?: string;
}

/** The server has the names of the files beside the map as JSON, under this path, which no file has. */
export const LISTING = '/';
