import { sortRange } from '../../math/sort-range.js';
import type { Entity } from './entity.js';

/** Where surfaces coincide, the later in this order wins. */
export function compareTies(a: Entity, b: Entity): number {
  return (
    a.settings.layer - b.settings.layer || a.settings.zBias - b.settings.zBias || a.order - b.order
  );
}

/** A reusable list of entities. Only the first `count` are meant. */
export class EntityList {
  readonly items: Entity[] = [];
  count = 0;
  private readonly spare: Entity[] = [];

  sortByTie(): this {
    sortRange(this.items, this.spare, this.count, compareTies);
    return this;
  }
}
