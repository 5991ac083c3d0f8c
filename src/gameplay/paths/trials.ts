import type { Entity } from '../../scene/entities/entity.js';
import type { Rules } from './options.js';

/** Bodies whose size keeps changing would otherwise fill the memory. */
const MAX_KINDS = 64;

/** Bodies of one kind fit in the same places. */
export function kindOf({ width, length, height }: Rules, entity: Entity | null): string {
  const sizes = [width, length, height];
  if (entity !== null) {
    const { x0, y0, x1, y1 } = entity.getBox();
    sizes.push(entity.x - x0, entity.y - y0, x1 - entity.x, y1 - entity.y);
  }
  return sizes.map((size) => Math.round(size * 1e6)).join();
}

/** Whether each step was taken, by the survey of the place that it starts from. */
export type Verdicts = WeakMap<object, Map<number, boolean>>;

/** Keeps what scouts have found out from one query to the next, since a trial is expensive. */
export class Trials {
  private readonly byKind = new Map<string, Verdicts>();

  of(kind: string): Verdicts {
    let verdicts = this.byKind.get(kind);
    if (verdicts === undefined) {
      if (this.byKind.size === MAX_KINDS) this.byKind.clear();
      this.byKind.set(kind, (verdicts = new WeakMap()));
    }
    return verdicts;
  }
}
