import { withRoom } from '../../math/grow.js';
import type { Edges } from '../../math/shapes.js';
import { IntList } from '../../geometry/order/lists.js';
import { EntityList } from '../../scene/entities/entity-list.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { ACTOR, bandOfEntity } from '../../geometry/surface/bands.js';
import type { Piece } from '../../geometry/surface/piece.js';
import type { Rank } from './actor-order.js';
import { NONE } from './actor-set.js';
import type { ActorSet } from './actor-set.js';

/** What is known of the entity in each slot of the scene's index. `SEEN` is 0 if none is held. */
const [ORDER, REVISION, EXPIRES, SEEN, FIRST, FIELDS] = [0, 1, 2, 3, 4, 5];
/** More than the pieces of one entity: a part and an outline for each of 255 parts. */
const MOST_PIECES = 512;

/** Keeps records for the entities in view, and rewrites only those that changed. */
export class EntityActors {
  /** The scene time at which one of their animations moves on. */
  expires = Infinity;
  private readonly source: PieceSource;
  private readonly actors: ActorSet;
  private readonly found = new EntityList();
  private readonly held = new IntList();
  private slots = new Float64Array(0);
  private frame = 0;
  private readonly rank: Rank = { layer: 0, bias: 0, order: 0 };

  constructor(source: PieceSource, actors: ActorSet) {
    this.source = source;
    this.actors = actors;
  }

  /** To be called when the set was cleared. */
  forget(): void {
    while (this.held.length > 0) this.slots[this.held.pop() * FIELDS + SEEN] = 0;
  }

  invalidate(edges: Edges): void {
    const { items, count } = this.source.findEntities(edges, this.found);
    for (let i = 0; i < count; i++) this.slots[items[i].slot * FIELDS + EXPIRES] = -Infinity;
  }

  update(area: Edges): void {
    const { index } = this.source.scene;
    const { time } = this.source.viewpoint;
    this.slots = withRoom(this.slots, index.slotCount * FIELDS);
    const { slots, held } = this;
    const { items, count } = this.source.findEntities(area, this.found);
    const frame = ++this.frame;
    let expires = Infinity;
    for (let i = 0; i < count; i++) {
      const entity = items[i];
      const at = entity.slot * FIELDS;
      const isNew = slots[at + SEEN] === 0;
      if (isNew) {
        held.push(entity.slot);
        slots[at + FIRST] = NONE;
      }
      slots[at + SEEN] = frame;
      const same = slots[at + ORDER] === entity.order && slots[at + REVISION] === entity.revision;
      if (isNew || !same || time >= slots[at + EXPIRES]) this.rewrite(entity, at);
      if (slots[at + EXPIRES] < expires) expires = slots[at + EXPIRES];
    }
    this.expires = expires;
    if (held.length > count) this.dropUnseen();
  }

  private dropUnseen(): void {
    const { slots, held } = this;
    let kept = 0;
    for (let i = 0; i < held.length; i++) {
      const at = held.data[i] * FIELDS;
      if (slots[at + SEEN] === this.frame) held.data[kept++] = held.data[i];
      else {
        this.actors.drop(slots[at + FIRST] | 0);
        slots[at + SEEN] = 0;
      }
    }
    held.length = kept;
  }

  private rewrite(entity: Entity, at: number): void {
    const { slots, actors, rank } = this;
    const { settings, order } = entity;
    rank.layer = settings.layer;
    rank.bias = settings.zBias;
    rank.order = order * MOST_PIECES;
    const isDrawnHere = settings.onTop || bandOfEntity(entity) === ACTOR;
    actors.beginChain(slots[at + FIRST] | 0);
    slots[at + EXPIRES] = isDrawnHere ? this.source.visitEntity(entity, this.add) : Infinity;
    slots[at + FIRST] = actors.endChain();
    slots[at + ORDER] = order;
    slots[at + REVISION] = entity.revision;
  }

  private readonly add = (piece: Piece): void => {
    this.actors.add(piece, this.rank, null);
    this.rank.order++;
  };
}
