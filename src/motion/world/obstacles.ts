import type { Entity } from '../../entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { checkEntities, checkFunction, checkKeys } from '../checks.js';
import { belongsTo, takesRoom } from './block.js';

/** Which entities a ray or a placement meets. */
export interface ObstacleOptions {
  /** Entities to leave out, with their children. */
  ignore?: readonly Entity[];
  /** Whether an entity counts. By default, those that are solid, walkable or ramps. */
  filter?: (entity: Entity) => boolean;
}

export function readObstacles(scene: Scene, options: ObstacleOptions): (entity: Entity) => boolean {
  checkKeys(options, ['ignore', 'filter']);
  const ignored = checkEntities('ignore', options.ignore ?? [], scene);
  const filter = checkFunction('filter', options.filter) ?? takesRoom;
  return (entity) => !ignored.some((other) => belongsTo(entity, other)) && filter(entity);
}
