import { withRoom } from '../../math/grow.js';

interface Ordered {
  readonly slot: number;
  /** Rises along the list. */
  order: number;
  looksDifferent(): void;
}

/** Stands both before the first slot and after the last. */
const END = -1;

/** A scene's entities in their order, as a linked list of slots, so that one comes or goes at no cost to the rest. */
export class EntityOrder<T extends Ordered> {
  /** By slot + 1. */
  private earlier = Int32Array.of(END);
  private later = Int32Array.of(END);

  constructor(private readonly bySlot: readonly (T | null)[]) {}

  link(slot: number, next = END): void {
    const earlier = (this.earlier = withRoom(this.earlier, slot + 2));
    const later = (this.later = withRoom(this.later, slot + 2));
    const previous = earlier[next + 1];
    earlier[slot + 1] = previous;
    later[slot + 1] = next;
    later[previous + 1] = earlier[next + 1] = slot;
  }

  unlink(slot: number): void {
    const { earlier, later } = this;
    later[earlier[slot + 1] + 1] = later[slot + 1];
    earlier[later[slot + 1] + 1] = earlier[slot + 1];
  }

  after({ slot }: T): T | null {
    return this.at(this.later[slot + 1]);
  }

  get last(): T | null {
    return this.at(this.earlier[0]);
  }

  /** Those whose `order` is above this one. */
  since(order: number): T[] {
    const list: T[] = [];
    for (let one = this.last; one && one.order > order; one = this.at(this.earlier[one.slot + 1])) {
      list.push(one);
    }
    return list.reverse();
  }

  list(): T[] {
    const list: T[] = [];
    for (let entity = this.at(this.later[0]); entity; entity = this.after(entity))
      list.push(entity);
    return list;
  }

  /**
   * Moves each group to just before its key, which must be earlier than all of them. They take the
   * numbers that are free there, and only if there are too few do others make way.
   */
  moveBefore(groups: Map<T, T[]>): void {
    for (const [next, group] of groups) {
      for (const entity of group) {
        this.unlink(entity.slot);
        this.link(entity.slot, next.slot);
        entity.order = -1;
      }
    }
    for (const [, [first]] of [...groups].sort(([a], [b]) => a.order - b.order)) {
      let order = this.at(this.earlier[first.slot + 1])?.order ?? -1;
      for (let one: T | null = first; one && one.order <= order; one = this.after(one)) {
        one.order = ++order;
        one.looksDifferent();
      }
    }
  }

  /** To be called after each entity's `order` has been set from outside. */
  sort(): void {
    for (const { slot } of this.list().sort((a, b) => a.order - b.order)) {
      this.unlink(slot);
      this.link(slot);
    }
  }

  private at(slot: number): T | null {
    return slot === END ? null : this.bySlot[slot];
  }
}
