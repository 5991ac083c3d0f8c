import type { Layer } from '../../scene/cells/layer.js';
import type { Terrain } from '../../scene/cells/terrain.js';
import type { EntityList } from '../../scene/entities/entity-list.js';
import type { Entity, EntityHost } from '../../scene/entities/entity.js';
import type { Box, Footprint, Point2 } from '../../math/shapes.js';
import type { FadeTrail } from './sighting.js';

/** Hides whatever starts at or above level `z`, and cuts plain boxes and terrain down to it. */
export interface Cutaway {
  z: number;
  /** Only things that overlap this. Default everywhere. */
  within?: Footprint;
}

/** Makes the entities and tiles that hide `entity` translucent. */
export interface Fade {
  entity: Entity;
  /** Default 0.35. */
  opacity?: number;
}

/** What pieces are made from. A scene is one. */
export interface Drawable extends EntityHost {
  readonly terrain: Terrain;
  readonly layers: readonly Layer[];
  readonly entities: Entity[];
  readonly shade: boolean;
  readonly cutaway: Readonly<Cutaway> | null;
  readonly fade: Readonly<Required<Fade>> | null;
  readonly fadeTrail: FadeTrail | null;
  readonly parallaxOrigin: Point2;
  findInBox(box: Box, found: EntityList): EntityList;
}
