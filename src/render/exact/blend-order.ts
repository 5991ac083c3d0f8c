import { touches } from '../../math/shapes.js';
import { Components } from '../../geometry/order/components.js';
import { IntList } from '../../math/lists.js';
import { AXES, U, V, X } from '../../geometry/surface/volume.js';
import type { Volume } from '../../geometry/surface/volume.js';
import type { Actor, Troupe } from './actor.js';
import type { Cuts } from './cuts.js';
import type { PixelBlock, PixelGrid } from './pixel-block.js';
import { Splitter } from './splitter.js';

/** Bits: on some ray the earlier of two in tie order may be behind the later, or before it. */
const [BEHIND, BEFORE] = [1, 2];

type Compare = (a: number, b: number) => number;

/** Puts translucent texels in their exact order: whole actors by a graph, and its cycles in shards. */
export class BlendOrder {
  private readonly behind = new IntList();
  private readonly front = new IntList();
  private readonly components = new Components();
  private readonly splitter: Splitter;

  private readonly compareUsual: Compare;
  private isUsual = true;

  /** `compareUsual` orders two records as the z-buffer blends them. */
  constructor(grid: PixelGrid, compareUsual: Compare) {
    this.compareUsual = compareUsual;
    this.splitter = new Splitter(grid);
  }

  /** Returns whether the usual order is right too. */
  list({ items: actors, count }: Troupe, block: PixelBlock, cuts: Cuts): boolean {
    this.isUsual = true;
    const { behind, front, components, splitter } = this;
    behind.length = front.length = 0;
    for (let later = 1; later < count; later++) {
      const { soft } = actors[later];
      for (let earlier = 0; earlier < later; earlier++) {
        if (!touches(actors[earlier].soft, soft)) continue;
        const relation = relateActors(actors[earlier], actors[later]);
        if (relation & BEHIND) this.join(actors, earlier, later);
        if (relation & BEFORE) this.join(actors, later, earlier);
      }
    }
    components.find(count, behind, front);
    const order = components.order.data;
    const component = components.of.data;
    for (let first = 0, end = 1; first < count; first = end++) {
      while (end < count && component[order[end]] === component[order[first]]) end++;
      if (end - first === 1) cuts.add(actors[order[first]], block, null);
      else {
        for (let i = first; i < end; i++) splitter.add(actors[order[i]], block);
        splitter.flush(block, cuts);
      }
    }
    return this.isUsual;
  }

  private join(actors: Actor[], behind: number, front: number): void {
    this.isUsual &&= this.compareUsual(actors[behind].record, actors[front].record) < 0;
    this.behind.push(behind);
    this.front.push(front);
  }
}

function relateActors(earlier: Actor, later: Actor): number {
  const one = earlier.soft.facets;
  const other = later.soft.facets;
  let relation = 0;
  for (let i = 0; i < one.count && relation !== (BEHIND | BEFORE); i++) {
    for (let j = 0; j < other.count; j++) relation |= relate(one.items[i], other.items[j]);
  }
  return relation;
}

function relate(earlier: Volume, later: Volume): number {
  const { low, high } = earlier;
  if (low[U] > later.high[U] || later.low[U] > high[U]) return 0;
  if (low[V] > later.high[V] || later.low[V] > high[V]) return 0;
  let relation = BEHIND | BEFORE;
  for (let axis = X; axis < AXES; axis++) {
    if (high[axis] <= later.low[axis]) relation &= ~BEFORE;
    else if (low[axis] > later.high[axis]) relation &= ~BEHIND;
  }
  return relation;
}
