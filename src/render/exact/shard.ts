import { Volume } from '../../geometry/surface/volume.js';
import type { Actor } from './actor.js';

/** Those translucent texels of an actor that lie within a volume. */
export class Shard extends Volume {
  actor!: Actor;
}

/** Reusable shards, used as a stack. Only the first `count` are meant. */
export class Shards {
  readonly items: Shard[] = [];
  count = 0;

  /** The shard after the last. `keep` adds it, unless it is empty. */
  draft(actor: Actor, volume: Volume): Shard {
    const shard = (this.items[this.count] ??= new Shard());
    shard.actor = actor;
    return shard.copy(volume);
  }

  keep(): void {
    if (this.items[this.count].tighten()) this.count++;
  }
}
