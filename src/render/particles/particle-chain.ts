import { ROW_BITS } from '../../geometry/pieces/particles/course.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { LATTICE, PieceList } from '../../geometry/surface/piece.js';
import { IntList } from '../../math/lists.js';
import { RadixSorter } from '../../math/radix-sort.js';
import type { Edges } from '../../math/shapes.js';
import type { Rank } from '../actors/actor-order.js';
import { NONE } from '../actors/actor-set.js';
import type { ActorSet } from '../actors/actor-set.js';

/** The particles in view as records, for the modes that need each actor as a piece. */
export class ParticleChain {
  private readonly source: PieceSource;
  private readonly actors: ActorSet;
  private readonly rank: Rank = { layer: 0, bias: 0, order: 0 };
  private readonly pieces = new PieceList();
  private readonly numbers = new IntList();
  private readonly keys = new IntList();
  private readonly sorter = new RadixSorter();
  private first = NONE;

  constructor(source: PieceSource, actors: ActorSet) {
    this.source = source;
    this.actors = actors;
  }

  /** To be called when the set was cleared. */
  forget(): void {
    this.first = NONE;
  }

  /** They take the records in their order, so that those hardly need sorting, whichever have died. */
  update(area: Edges): void {
    const { actors, pieces, rank } = this;
    pieces.count = 0;
    this.source.visitParticles(area, pieces.push);
    const sorted = this.sort();
    actors.beginChain(this.first);
    for (rank.order = 0; rank.order < pieces.count; rank.order++)
      actors.add(pieces.items[sorted[rank.order]], rank, null);
    this.first = actors.endChain();
  }

  private sort(): Int32Array {
    const { items, count } = this.pieces;
    const numbers = this.numbers.reset(count, 0);
    const keys = this.keys.reset(count, 0);
    for (let i = 0; i < count; i++) {
      numbers[i] = i;
      keys[i] = ((items[i].feetSum - items[0].feetSum) * LATTICE) / (1 << ROW_BITS);
    }
    return this.sorter.sort(numbers, count, keys);
  }
}
