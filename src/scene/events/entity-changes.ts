import { withRoom } from '../../math/grow.js';
import type { Point3 } from '../../math/shapes.js';
import { POSE, REVISION, X, Y, Z } from '../entities/entity-index.js';
import type { EntityIndex } from '../entities/entity-index.js';
import type { Entity } from '../entities/entity.js';

export interface EntityVisitor {
  added(entity: Entity): void;
  /** `from` is where it was last seen, and is valid only during the call. */
  removed(entity: Entity, from: Point3): void;
  changed(entity: Entity, from: Point3, hasMoved: boolean): void;
}

/** Finds what has happened to a scene's entities, from the index's arrays alone. */
export class EntityChanges {
  private readonly seen: (Entity | null)[] = [];
  private poses = new Float64Array(0);
  private readonly from = { x: 0, y: 0, z: 0 };

  constructor(private readonly index: EntityIndex<Entity>) {
    this.visit({ added() {}, removed() {}, changed() {} });
  }

  /** Visits all that is not as it was at the last call. The visitor must leave the scene alone. */
  visit(visitor: EntityVisitor): void {
    const { seen, from } = this;
    const { entities, poses: now } = this.index;
    const was = (this.poses = withRoom(this.poses, now.length));
    for (let slot = 0, at = 0; slot < entities.length; slot++, at += POSE) {
      const before = seen[slot] ?? null;
      const entity = entities[slot];
      if (entity === before && now[at + REVISION] === was[at + REVISION]) continue;
      seen[slot] = entity;
      from.x = was[at + X];
      from.y = was[at + Y];
      from.z = was[at + Z];
      if (entity !== before) {
        if (before?.overlay === false) visitor.removed(before, from);
        if (entity?.overlay === false) visitor.added(entity);
      } else if (entity?.overlay === false) {
        const isStill = from.x === now[at + X] && from.y === now[at + Y] && from.z === now[at + Z];
        visitor.changed(entity, from, !isStill);
      }
    }
    was.set(now);
  }
}
