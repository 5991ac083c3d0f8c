import type { Footprint } from '../math/shapes.js';
import type { Entity } from '../scene/entities/entity.js';
import type { Mark } from '../scene/marks/mark.js';
import { MARK_LAYER } from './carriers.js';
import type { Load } from './carriers.js';

/** What a mark's pieces were made from. */
export interface Laid {
  loads: Load[];
  /** A change to the floors here, or to an entity whose top is at this level here, makes them stale. */
  area: Footprint;
  level: number;
  /** So does a change to one of these. */
  floors: readonly Entity[];
}

/** Of marks with one `layer`, each of these lies on those before it. */
export const [FILL, STROKE, TEXT] = [0, 1, 2];

export function carrierSettings({ settings, order }: Mark, kind: number): Load['settings'] {
  const { layer, onTop, lit, pickable } = settings;
  return { layer: MARK_LAYER + 3 * layer + kind, zBias: order, onTop, lit, pickable };
}
