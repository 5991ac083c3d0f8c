import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import type { Piece } from '../../geometry/surface/piece.js';
import type { Edges } from '../../math/shapes.js';
import type { Rank } from '../actors/actor-order.js';
import { NONE } from '../actors/actor-set.js';
import type { ActorSet } from '../actors/actor-set.js';

/** The particles in view as records, for the modes that need each actor as a piece. */
export class ParticleChain {
  private readonly source: PieceSource;
  private readonly actors: ActorSet;
  private readonly rank: Rank = { layer: 0, bias: 0, order: 0 };
  private first = NONE;

  constructor(source: PieceSource, actors: ActorSet) {
    this.source = source;
    this.actors = actors;
  }

  /** To be called when the set was cleared. */
  forget(): void {
    this.first = NONE;
  }

  update(area: Edges): void {
    if (this.first === NONE && this.source.scene.swarms.length === 0) return;
    this.rank.order = 0;
    this.actors.beginChain(this.first);
    this.source.visitParticles(area, this.add);
    this.first = this.actors.endChain();
  }

  private readonly add = (piece: Piece): void => {
    this.actors.add(piece, this.rank, null);
    this.rank.order++;
  };
}
