import type { Art } from '../art/art.js';
import type { ChangeLog } from '../changes/change-log.js';
import type { Projection } from '../../math/projection.js';
import type { Tiles } from './tiles.js';

/** What the terrain and the layers know of their scene. */
export interface CellHost {
  readonly projection: Projection;
  readonly art: Art;
  readonly tiles: Tiles;
  /** @internal */
  readonly changes: ChangeLog;
  /** @internal */
  hasEffects: boolean;
  /** @internal */
  hasMaterials: boolean;
}
