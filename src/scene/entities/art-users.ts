import { withRoom } from '../../math/grow.js';
import type { ArtRef } from '../art/art-ref.js';

const END = -1;

/** Which slots show each art, so that a change of art touches nobody else. Each art's form a linked list. */
export class ArtUsers {
  readonly bySlot: (ArtRef | null)[] = [];
  /** The art that has any. */
  readonly used = new Set<ArtRef>();
  private earlier = new Int32Array(0);
  private later = new Int32Array(0);

  /** To be called for each new slot, in order. */
  addSlot(): void {
    const length = this.bySlot.push(null);
    this.earlier = withRoom(this.earlier, length);
    this.later = withRoom(this.later, length);
  }

  file(slot: number, art: ArtRef | null): void {
    const before = this.bySlot[slot];
    if (art === before) return;
    this.bySlot[slot] = art;
    // First, so that an outfit which both have is not given back in between.
    art?.hold(1);
    if (before !== null) this.unlink(slot, before);
    if (art !== null) this.link(slot, art);
  }

  slotsOf(art: ArtRef): number[] {
    const slots: number[] = [];
    for (let slot = art.firstUser; slot !== END; slot = this.later[slot]) slots.push(slot);
    return slots;
  }

  private link(slot: number, art: ArtRef): void {
    const next = art.firstUser;
    if (next === END) this.used.add(art);
    else this.earlier[next] = slot;
    this.earlier[slot] = END;
    this.later[slot] = next;
    art.firstUser = slot;
  }

  private unlink(slot: number, art: ArtRef): void {
    const previous = this.earlier[slot];
    const next = this.later[slot];
    if (next !== END) this.earlier[next] = previous;
    if (previous === END) art.firstUser = next;
    else this.later[previous] = next;
    if (art.firstUser === END) this.used.delete(art);
    art.hold(-1);
  }
}
