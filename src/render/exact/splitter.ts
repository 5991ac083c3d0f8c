import { DEPTH_STEP } from '../../geometry/surface/sample.js';
import { Volume } from '../../geometry/surface/volume.js';
import type { Actor } from './actor.js';
import type { Cuts } from './cuts.js';
import type { PixelBlock, PixelGrid } from './pixel-block.js';
import { PixelSorter } from './pixel-sorter.js';
import { Shards } from './shard.js';
import type { Shard } from './shard.js';

/** How many planes are tried for each split, and how many shards of imbalance a cut one is worth. */
const TRIES = 4;
const COST_OF_CUT = 3;

/**
 * Orders actors that have no order as wholes. The plane of one facet parts space in two: all that
 * lies behind it comes first, then the facet, and then the rest. What crosses the plane is cut there.
 */
export class Splitter {
  private readonly shards = new Shards();
  private readonly seen = new Volume();
  private readonly pixelSorter: PixelSorter;

  constructor(grid: PixelGrid) {
    this.pixelSorter = new PixelSorter(grid);
  }

  add(actor: Actor, block: PixelBlock): void {
    const { shards } = this;
    const { items, count } = actor.soft.facets;
    this.seen.behind(block, actor.origin.projection);
    for (let i = 0; i < count; i++) {
      shards.draft(actor, items[i]).intersect(this.seen);
      shards.keep();
    }
  }

  /** Lists all that was added, from the back to the front. */
  flush(block: PixelBlock, cuts: Cuts): void {
    this.split(0, block, cuts);
    this.shards.count = 0;
  }

  /** Lists the shards from `first` on. */
  private split(first: number, block: PixelBlock, cuts: Cuts): void {
    const { shards } = this;
    const { items, count: end } = shards;
    if (end - first === 1) return cuts.add(items[first].actor, block, items[first]);
    const knife = this.chooseKnife(first, end);
    if (knife === null) return this.pixelSorter.sort(items, first, end, block, cuts);
    const axis = knife.flatAxis;
    for (let side = 0; side < 2; side++) {
      for (let i = first; i < end; i++) {
        const shard = items[i];
        if (shard === knife) continue;
        const start = startOfFront(knife, axis, shard);
        const least = side === 0 ? -Infinity : start;
        const most = side === 0 ? start - DEPTH_STEP : Infinity;
        if (shard.high[axis] < least || shard.low[axis] > most) continue;
        shards.draft(shard.actor, shard).limit(axis, least, most);
        shards.keep();
      }
      if (shards.count > end) this.split(end, block, cuts);
      shards.count = end;
      if (side === 0) cuts.add(knife.actor, block, knife);
    }
  }

  private chooseKnife(first: number, end: number): Shard | null {
    const { items } = this.shards;
    const count = end - first;
    let best: Shard | null = null;
    let leastCost = Infinity;
    // Neighbours in the list are often alike, so the tries are spread over it.
    const stride = Math.ceil(count / TRIES);
    for (let offset = 0; offset < stride && best === null; offset++) {
      for (let i = (offset + (stride >> 1)) % stride; i < count; i += stride) {
        const cost = this.costOf(items[first + i], first, end);
        if (cost >= leastCost) continue;
        best = items[first + i];
        leastCost = cost;
      }
    }
    return best;
  }

  private costOf(knife: Shard, first: number, end: number): number {
    const axis = knife.flatAxis;
    if (axis < 0) return Infinity;
    let balance = 0;
    let cut = 0;
    for (let i = first; i < end; i++) {
      const shard = this.shards.items[i];
      const start = startOfFront(knife, axis, shard);
      if (shard.low[axis] >= start) balance++;
      else if (shard.high[axis] < start) balance--;
      else cut++;
    }
    return Math.abs(balance) + COST_OF_CUT * cut;
  }
}

/** On the plane itself, the tie order says on which side a shard lies. */
function startOfFront(knife: Shard, axis: number, shard: Shard): number {
  return knife.low[axis] + (shard.actor.rank > knife.actor.rank ? 0 : DEPTH_STEP);
}
