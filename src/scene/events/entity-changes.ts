import { withRoom } from '../../math/grow.js';
import { IntList } from '../../math/lists.js';
import type { Point3 } from '../../math/shapes.js';
import { POSE, REVISION, X, Y, Z } from '../entities/entity-index.js';
import type { EntityIndex } from '../entities/entity-index.js';
import type { Entity } from '../entities/entity.js';
import { SlotReader } from '../entities/slot-log.js';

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
  private readonly readers: SlotReader[];
  private readonly slots = new IntList();

  constructor(private readonly index: EntityIndex<Entity>) {
    this.readers = [index.moves, index.repaints, index.changes].map((log) => new SlotReader(log));
    this.visit({ added() {}, removed() {}, changed() {} });
  }

  /** Visits all that is not as it was at the last call. The visitor must leave the scene alone. */
  visit(visitor: EntityVisitor): void {
    const { seen, from } = this;
    const { entities, poses: now } = this.index;
    const was = (this.poses = withRoom(this.poses, now.length));
    const slots = this.readSlots();
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i];
      const at = slot * POSE;
      const before = seen[slot] ?? null;
      const entity = entities[slot];
      if (entity === before && now[at + REVISION] === was[at + REVISION]) continue;
      while (seen.length < slot) seen.push(null);
      seen[slot] = entity;
      from.x = was[at + X];
      from.y = was[at + Y];
      from.z = was[at + Z];
      for (let field = 0; field < POSE; field++) was[at + field] = now[at + field];
      if (entity !== before) {
        if (before?.overlay === false) visitor.removed(before, from);
        if (entity?.overlay === false) visitor.added(entity);
      } else if (entity?.overlay === false) {
        const isStill = from.x === now[at + X] && from.y === now[at + Y] && from.z === now[at + Z];
        visitor.changed(entity, from, !isStill);
      }
    }
  }

  /** The slots to which anything may have happened, in order. Some may come twice. */
  private readSlots(): Int32Array {
    const { readers, slots } = this;
    const { slotCount } = this.index;
    // To sort many takes longer than to look at all.
    const isMany = 16 * readers.reduce((sum, { backlog }) => sum + backlog, 0) > slotCount;
    slots.length = 0;
    for (let slot = 0; isMany && slot < slotCount; slot++) slots.push(slot);
    for (const reader of readers) {
      const count = isMany ? 0 : reader.read(slotCount);
      for (let i = 0; i < count; i++) slots.push(reader.slots[i]);
      reader.skip();
    }
    const found = slots.data.subarray(0, slots.length);
    return isMany ? found : found.sort();
  }
}
