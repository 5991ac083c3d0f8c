import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { ACTOR, bandOfEntity } from '../../geometry/surface/bands.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { withRoom } from '../../math/grow.js';
import { IntList } from '../../math/lists.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Rank } from './actor-order.js';
import { NONE } from './actor-set.js';
import type { ActorSet } from './actor-set.js';

/** What is known of each entity that is held. */
const [ORDER, REVISION, EXPIRES, FIRST, FIELDS] = [0, 1, 2, 3, 4];

/** The chains of records of the entities that are drawn as pieces. */
export class EntityChains {
  /** The slots of the scene's index that it holds. */
  readonly slots = new IntList();
  private readonly source: PieceSource;
  private readonly actors: ActorSet;
  /** By slot: 1 more than its place in `slots`, or 0. */
  private places = new Int32Array(0);
  /** By that place. */
  private held = new Float64Array(0);
  /** `NaN` while it is not known. */
  private ownExpires = Infinity;
  private rank!: Rank;

  constructor(source: PieceSource, actors: ActorSet) {
    this.source = source;
    this.actors = actors;
  }

  /** The scene time at which one of their animations moves on. */
  get expires(): number {
    if (!Number.isNaN(this.ownExpires)) return this.ownExpires;
    let expires = Infinity;
    for (let i = 0; i < this.slots.length; i++)
      expires = Math.min(expires, this.held[i * FIELDS + EXPIRES]);
    return (this.ownExpires = expires);
  }

  /** To be called when the set was cleared. */
  forget(): void {
    while (this.slots.length > 0) this.places[this.slots.pop()] = 0;
    this.ownExpires = Infinity;
  }

  makeRoom(slotCount: number): void {
    this.places = withRoom(this.places, slotCount);
  }

  /** Whether it holds a slot's entity as that now is. */
  isCurrent(slot: number): boolean {
    const at = (this.places[slot] - 1) * FIELDS;
    const entity = at < 0 ? null : this.source.scene.index.entities[slot];
    return (
      entity !== null &&
      entity.order === this.held[at + ORDER] &&
      entity.revision === this.held[at + REVISION]
    );
  }

  findExpired(slots: IntList): void {
    const { time } = this.source.viewpoint;
    for (let i = 0; time >= this.expires && i < this.slots.length; i++) {
      if (time >= this.held[i * FIELDS + EXPIRES]) slots.push(this.slots.data[i]);
    }
  }

  write(entity: Entity, rank: Rank): void {
    const { actors, slots } = this;
    const isNew = this.places[entity.slot] === 0;
    if (isNew) {
      slots.push(entity.slot);
      this.places[entity.slot] = slots.length;
      this.held = withRoom(this.held, slots.length * FIELDS);
    }
    const { held } = this;
    const at = (this.places[entity.slot] - 1) * FIELDS;
    const isDrawnHere = entity.settings.onTop || bandOfEntity(entity) === ACTOR;
    this.rank = rank;
    actors.beginChain(isNew ? NONE : held[at + FIRST] | 0);
    const expires = isDrawnHere ? this.source.visitEntity(entity, this.add) : Infinity;
    if (expires !== (isNew ? Infinity : held[at + EXPIRES])) this.ownExpires = NaN;
    held[at + EXPIRES] = expires;
    held[at + FIRST] = actors.endChain();
    held[at + ORDER] = entity.order;
    held[at + REVISION] = entity.revision;
  }

  drop(slot: number): void {
    const { held, slots, places } = this;
    const place = places[slot] - 1;
    if (place < 0) return;
    this.actors.drop(held[place * FIELDS + FIRST] | 0);
    if (held[place * FIELDS + EXPIRES] < Infinity) this.ownExpires = NaN;
    const last = (slots.data[place] = slots.pop());
    held.copyWithin(place * FIELDS, slots.length * FIELDS, (slots.length + 1) * FIELDS);
    places[last] = place + 1;
    places[slot] = 0;
  }

  private readonly add = (piece: Piece): void => {
    this.actors.add(piece, this.rank, null);
    this.rank.order++;
  };
}
