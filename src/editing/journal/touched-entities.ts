import type { Layer } from '../../scene/cells/layer.js';
import { POSE, REVISION } from '../../scene/entities/entity-index.js';
import type { Entity } from '../../scene/entities/entity.js';
import { SlotReader } from '../../scene/entities/slot-log.js';
import type { Scene } from '../../scene/scene.js';
import { isSame } from './same.js';

/** Reads the logs of a scene's index, for the entities whose saved forms may have changed. */
export class TouchedEntities {
  private readonly readers: SlotReader[];
  /** By slot, as they were last seen. */
  private readonly entities: (Entity | null)[] = [];
  private readonly revisions: number[] = [];
  private transientLayers: Layer[] | null = null;

  constructor(
    private readonly scene: Scene,
    private readonly wasSaved: (entity: Entity) => boolean,
  ) {
    const { moves, repaints, changes } = scene.index;
    this.readers = [moves, repaints, changes].map((log) => new SlotReader(log));
  }

  /** Those since the last call, with the removed ones. At first, all. */
  take(): Set<Entity> {
    const { index, layers } = this.scene;
    const touched = new Set<Entity>();
    // An entity is not told when its layer becomes transient.
    const transientLayers = layers.filter(({ type, transient }) => type === 'objects' && transient);
    const isAll = !isSame(transientLayers, this.transientLayers);
    this.transientLayers = transientLayers;
    for (let slot = 0; isAll && slot < index.slotCount; slot++) {
      this.revisions[slot] = -1;
      this.look(slot, touched);
    }
    for (const reader of this.readers) {
      const count = reader.read(index.slotCount);
      for (let i = 0; i < count; i++) this.look(reader.slots[i], touched);
    }
    return touched;
  }

  private look(slot: number, touched: Set<Entity>): void {
    const { entities, poses } = this.scene.index;
    const entity = entities[slot];
    const before = this.entities[slot];
    const revision = poses[slot * POSE + REVISION];
    if (entity === before && revision === this.revisions[slot]) return;
    this.entities[slot] = entity;
    this.revisions[slot] = revision;
    if (before && this.wasSaved(before)) touched.add(before);
    if (entity && !entity.overlay && entity.isSaved) touched.add(entity);
  }
}
