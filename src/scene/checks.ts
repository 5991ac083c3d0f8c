import { FieldError, show, unexpected } from '../math/checks.js';
import { Entity } from './entities/entity.js';
import { Scene } from './scene.js';

export function checkScene(value: unknown): Scene {
  if (value instanceof Scene) return value;
  throw unexpected('scene', 'a Scene, as parseScene or a loader gives', value);
}

/** Without `scene`, an entity of any. */
export function checkEntity(field: string, value: unknown, scene?: Scene): Entity {
  if (!(value instanceof Entity)) throw unexpected(field, 'an entity', value);
  if (scene && value.scene !== scene) {
    throw new FieldError(field, `${show(value.id)} is in another scene`);
  }
  return value;
}
