import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import type { Swarm } from '../../scene/particles/swarm.js';
import type { ActorSet } from '../actors/actor-set.js';
import type { Table } from '../gpu/table.js';
import { SwarmBlock } from './swarm-block.js';

/** The table may hold so many courses that are no longer used, beyond as many as are. */
const SPARE = 4096;

/** Shares out the table of particles among the swarms in view. */
export class SwarmBlocks {
  /** Those that were asked for since `begin`, in that order. Only the first `count` are meant. */
  readonly items: SwarmBlock[] = [];
  count = 0;
  private readonly table: Table;
  private readonly source: PieceSource;
  private readonly actors: ActorSet;
  private readonly bySwarm = new Map<Swarm, SwarmBlock>();
  /** In courses. */
  private end = 0;
  private used = 0;

  constructor(table: Table, source: PieceSource, actors: ActorSet) {
    this.table = table;
    this.source = source;
    this.actors = actors;
  }

  /** To be called when the set was cleared. */
  forget(): void {
    this.bySwarm.clear();
    this.items.length = this.count = this.end = this.used = 0;
  }

  begin(): void {
    this.count = 0;
    if (this.end <= 2 * this.used + SPARE) return;
    this.bySwarm.forEach(this.release);
    this.end = 0;
  }

  add(swarm: Swarm): void {
    let block = this.bySwarm.get(swarm);
    if (!block?.isCurrent) {
      if (block) this.release(block);
      block = new SwarmBlock(swarm, this.end, this.table, this.source, this.actors);
      this.bySwarm.set(swarm, block);
      this.end += block.size;
      this.used += block.size;
    }
    block.update();
    this.items[this.count++] = block;
  }

  /** Frees those that were not asked for. */
  finish(): void {
    if (this.bySwarm.size === this.count) return;
    this.items.length = this.count;
    const kept = new Set(this.items);
    for (const block of this.bySwarm.values()) if (!kept.has(block)) this.release(block);
  }

  private readonly release = (block: SwarmBlock): void => {
    block.release();
    this.bySwarm.delete(block.swarm);
    this.used -= block.size;
  };
}
