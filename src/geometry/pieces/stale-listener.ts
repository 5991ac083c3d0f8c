import type { Edges } from '../../math/shapes.js';

/** Told of the screen areas whose pieces may have changed. The edges are only lent. */
export interface StaleListener {
  /** The pieces of tiles and terrain there; outside the actor band, all pieces. */
  invalidate(edges: Edges): void;
  /** Those of the entities there, for a reason that does not raise their `revision`. */
  invalidateEntities?(edges: Edges): void;
}
