import { checkFunction } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { checkEntities } from '../checks.js';
import { belongsTo, takesRoom } from './block.js';

/** Which entities a ray or a placement meets. */
export interface ObstacleOptions {
  /** Entities to leave out, with their children. */
  ignore?: readonly Entity[];
  /** Whether an entity counts. By default, those that are solid, walkable or ramps. */
  filter?: (entity: Entity) => boolean;
}

/** The same for sight, which passes windows. */
export function exceptWindows(counts: (entity: Entity) => boolean): (entity: Entity) => boolean {
  return (entity) => entity.settings.structure !== 'window' && counts(entity);
}

/** Says which entities count. Those among `ends` do not, and `others` are the caller's own keys. */
export function readObstacles(
  scene: Scene,
  options: ObstacleOptions,
  ends: readonly unknown[] = [],
  others: readonly string[] = [],
): (entity: Entity) => boolean {
  checkKeys(options, ['ignore', 'filter', ...others]);
  const ignored = checkEntities('ignore', options.ignore ?? [], scene);
  ignored.push(...ends.filter((end) => end instanceof Entity));
  const filter = checkFunction('filter', options.filter) ?? takesRoom;
  return (entity) => !ignored.some((other) => belongsTo(entity, other)) && filter(entity);
}
