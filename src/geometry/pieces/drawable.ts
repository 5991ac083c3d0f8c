import type { Box, Point2 } from '../../math/shapes.js';
import type { Layer } from '../../scene/cells/layer.js';
import type { Terrain } from '../../scene/cells/terrain.js';
import type { Clock } from '../../scene/changes/clock.js';
import type { Cutaway } from '../../scene/cutaway.js';
import type { EntityList } from '../../scene/entities/entity-list.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { FadeHost, FadeTrail } from '../../scene/fade.js';
import type { Swarm } from '../../scene/particles/swarm.js';

/** What pieces are made from. A scene is one. */
export interface Drawable extends FadeHost {
  readonly terrain: Terrain;
  readonly layers: readonly Layer[];
  readonly entities: Entity[];
  readonly swarms: readonly Swarm[];
  readonly shade: boolean;
  readonly clock: Clock;
  readonly cutaway: Readonly<Cutaway> | null;
  readonly fadeTrail: FadeTrail | null;
  readonly parallaxOrigin: Point2;
  readonly marks: { update(): void } | null;
  findInBox(box: Box, found: EntityList): EntityList;
}
