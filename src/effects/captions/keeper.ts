import type { ClockListener } from '../../scene/changes/clock.js';
import { SlotReader } from '../../scene/entities/slot-log.js';
import type { Scene } from '../../scene/scene.js';

interface Kept {
  follow(): void;
  isStale?(): boolean;
}

const keepers = new WeakMap<Scene, Keeper>();

/** Whenever a scene's time moves, has those of its captions follow whose entities have changed. */
export class Keeper implements ClockListener {
  /** The slots of the scene's index that each depends on, and the reverse. */
  private readonly slots = new Map<Kept, number[]>();
  private readonly bySlot = new Map<number, Set<Kept>>();
  private readonly perishable = new Set<Kept>();
  private readonly changes: SlotReader;
  private readonly touched = new Set<Kept>();

  private constructor(private readonly scene: Scene) {
    this.changes = new SlotReader(scene.index.changes);
  }

  static of(scene: Scene): Keeper {
    if (!keepers.has(scene)) keepers.set(scene, new Keeper(scene));
    return keepers.get(scene)!;
  }

  add(caption: Kept, slots: number[]): void {
    const { bySlot } = this;
    this.delete(caption);
    this.slots.set(caption, slots);
    for (const slot of slots) bySlot.set(slot, (bySlot.get(slot) ?? new Set()).add(caption));
    if (caption.isStale) this.perishable.add(caption);
    this.scene.clock.listeners.add(this);
  }

  delete(caption: Kept): boolean {
    const { slots, bySlot } = this;
    for (const slot of slots.get(caption) ?? []) {
      if (bySlot.get(slot)?.delete(caption) && bySlot.get(slot)!.size === 0) bySlot.delete(slot);
    }
    const had = slots.delete(caption);
    this.perishable.delete(caption);
    if (slots.size === 0) this.scene.clock.listeners.delete(this);
    return had;
  }

  get due(): number {
    for (const caption of this.perishable) if (caption.isStale!()) return 0;
    return Infinity;
  }

  tick(): void {
    const { changes, touched } = this;
    const { index } = this.scene;
    index.followArt();
    // The slots are only lent, and to follow changes entities.
    for (let i = changes.read(index.slotCount) - 1; i >= 0; i--) {
      this.bySlot.get(changes.slots[i])?.forEach(this.touch);
    }
    for (const caption of this.perishable) if (caption.isStale!()) touched.add(caption);
    if (touched.size === 0) return;
    for (const caption of touched) if (touched.delete(caption)) caption.follow();
  }

  private readonly touch = (caption: Kept): void => void this.touched.add(caption);
}
