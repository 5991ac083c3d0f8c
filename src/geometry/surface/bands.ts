import type { Layer } from '../../scene/cells/layer.js';
import type { Entity } from '../../scene/entities/entity.js';

/**
 * A picture is four bands, each drawn over the last. Only actors are ordered by depth: in the
 * others, pieces are blended in the order that they come.
 */
export const [GROUND, ACTOR, COVER, ON_TOP] = [0, 1, 2, 3];
export const BANDS: readonly number[] = [GROUND, ACTOR, COVER, ON_TOP];

export function bandOfLayer({ settings }: Layer): number {
  return settings.band === 'ground' ? GROUND : settings.band === 'actor' ? ACTOR : COVER;
}

export function bandOfEntity({ settings, isPinned, ownLayer }: Entity): number {
  if (settings.onTop) return ON_TOP;
  return isPinned && ownLayer !== null ? bandOfLayer(ownLayer) : ACTOR;
}
