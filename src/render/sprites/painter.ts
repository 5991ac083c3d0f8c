import { withRoom } from '../../math/grow.js';
import type { IntList } from '../../math/lists.js';
import type { ArtRef } from '../../scene/art/art-ref.js';
import type { EntityIndex } from '../../scene/entities/entity-index.js';
import type { Entity } from '../../scene/entities/entity.js';
import { ON_TOP, SOFT, SOLID } from '../actors/actor-order.js';
import { LOOK } from '../gpu/sprite-tables.js';
import type { Table } from '../gpu/table.js';
import type { Look, Looks } from './looks.js';
import { UNSEEN } from './numbers.js';
import type { SpriteDamage } from './sprite-damage.js';

/** Writes the states of sprites: their looks, and their entities' colours. */
export class Painter {
  /** By sprite, as `ActorOrder` has them. A free one has none. */
  kinds = new Uint8Array(0);
  solidCount = 0;
  softCount = 0;
  /** It rises when a kind or a look changes. */
  revision = 0;
  private readonly index: EntityIndex<Entity>;
  private readonly states: Table;
  private readonly looks: Looks;
  private readonly damage: SpriteDamage;

  constructor(index: EntityIndex<Entity>, states: Table, looks: Looks, damage: SpriteDamage) {
    this.index = index;
    this.states = states;
    this.looks = looks;
    this.damage = damage;
  }

  /** To be called when every sprite has gone. */
  forget(): void {
    this.solidCount = this.softCount = 0;
  }

  /** A new sprite is yet to be painted. */
  add(sprite: number, look: Look): void {
    this.kinds = withRoom(this.kinds, sprite + 1);
    this.kinds[sprite] = look.kind & ON_TOP;
    this.looks.use(look);
    this.states.touch(4 * sprite, 4 * sprite + 4);
    this.states.words[4 * sprite + LOOK] = look.record;
  }

  remove(sprite: number): void {
    this.note(sprite);
    this.looks.release(this.lookOf(sprite));
    this.setKind(sprite, 0);
  }

  lookOf(sprite: number): Look {
    return this.looks.all[this.states.words[4 * sprite + LOOK]] as Look;
  }

  isOnTop(sprite: number): boolean {
    return this.kinds[sprite] === ON_TOP;
  }

  /** Says that a sprite looks different where it now is. */
  note(sprite: number): void {
    if (this.damage.count(1) && !this.isOnTop(sprite)) this.damage.tell(sprite);
  }

  /** It is then to be painted. */
  changeLook(sprite: number, look: Look): void {
    if (look === this.lookOf(sprite)) return;
    this.states.touch(4 * sprite, 4 * sprite + 4);
    this.swapLook(sprite, this.lookOf(sprite), look);
  }

  /**
   * Follows the colours and the frames of some slots, where `sprites` gives each slot's or a number below 0.
   * It lists as `others` those in view that have no sprite, or can keep none.
   */
  paint(slots: Int32Array, count: number, sprites: Int32Array, others: IntList): void {
    const { tints, flashes, opacities } = this.index;
    const arts = this.index.users.bySlot;
    const { words, floats } = this.states;
    const { all } = this.looks;
    const { isTracking } = this.damage;
    let changed = 0;
    let first = words.length;
    let last = 0;
    // A state is its look, tint, opacity and flash. Names would be looked up every time.
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      const sprite = sprites[slot];
      const at = sprite << 2;
      const before = sprite < 0 ? null : (all[words[at]] as Look);
      const look = before?.art === arts[slot] ? before : this.reframe(slot, sprite, before);
      if (look === null) {
        if (sprite !== UNSEEN) others.push(slot);
        continue;
      }
      const tint = tints[slot];
      const own = (tint & 255) === 255 ? opacities[slot] : opacities[slot] * ((tint & 255) / 255);
      const opacity = Math.fround(own < look.mostOpacity ? own : look.mostOpacity);
      this.setKind(sprite, opacity === 1 ? look.kind : look.fadedKind);
      const hasColors = words[at | 1] === tint >>> 8 && words[at | 3] === flashes[slot];
      if (hasColors && floats[at | 2] === opacity && look === before) continue;
      words[at | 1] = tint >>> 8;
      floats[at | 2] = opacity;
      words[at | 3] = flashes[slot];
      if (at < first) first = at;
      if (at > last) last = at;
      if (isTracking) this.note(sprite);
      else changed++;
    }
    this.damage.count(changed);
    if (first <= last) this.states.touch(first, last + 4);
  }

  /** Gives a sprite the look for its entity's new frame, if there is one. */
  private reframe(slot: number, sprite: number, before: Look | null): Look | null {
    if (before === null) return null;
    const { entities, users } = this.index;
    if (before.next?.art !== (users.bySlot[slot] as ArtRef))
      before.next = this.looks.find(entities[slot] as Entity);
    if (before.next !== null) this.swapLook(sprite, before, before.next);
    return before.next;
  }

  private swapLook(sprite: number, before: Look, look: Look): void {
    this.note(sprite);
    this.looks.use(look);
    this.looks.release(before);
    this.states.words[sprite << 2] = look.record;
    if (this.damage.isTracking) this.note(sprite);
    this.revision++;
  }

  private setKind(sprite: number, kind: number): void {
    const before = this.kinds[sprite];
    if (kind === before) return;
    this.solidCount += Number((kind & SOLID) !== 0) - Number((before & SOLID) !== 0);
    this.softCount += Number((kind & SOFT) !== 0) - Number((before & SOFT) !== 0);
    this.kinds[sprite] = kind;
    this.revision++;
  }
}
