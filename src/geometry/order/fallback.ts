import type { IntList } from '../../math/lists.js';
import { BEHIND, RULE } from './relation.js';
import type { SortNode } from './sort-node.js';

export const MAX_STRENGTH = 2 * BEHIND;

/**
 * Ranks an edge for a cycle that no cut can open. Every cycle has an edge that goes against the order of
 * the feet, so among edges that are not certain those go first, and the others seldom have to.
 */
export function strengthOf(
  nodes: readonly SortNode[],
  behind: number,
  front: number,
  grounds: number,
): number {
  const againstFeet = feetComeAfter(nodes, behind, front);
  if (grounds < RULE) return againstFeet ? grounds : grounds + 2;
  return againstFeet ? 2 * grounds - 1 : 2 * grounds;
}

/** A Shell sort, because the built-in sorts allocate. */
export function sortByFeet({ data, length }: IntList, nodes: readonly SortNode[]): void {
  let gap = 1;
  while (3 * gap + 1 < length) gap = 3 * gap + 1;
  for (; gap > 0; gap = (gap - 1) / 3) {
    for (let i = gap; i < length; i++) {
      const moving = data[i];
      let j = i;
      for (; j >= gap && feetComeAfter(nodes, data[j - gap], moving); j -= gap)
        data[j] = data[j - gap];
      data[j] = moving;
    }
  }
}

function feetComeAfter(nodes: readonly SortNode[], first: number, second: number): boolean {
  const a = nodes[first];
  const b = nodes[second];
  return (
    (a.x0 + a.x1 + a.y0 + a.y1 - (b.x0 + b.x1 + b.y0 + b.y1) || a.z0 - b.z0 || first - second) > 0
  );
}
