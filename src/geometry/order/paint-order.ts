import type { SortNode, TileSize } from './sort-node.js';
import { lastCell } from './sorts.js';
import { TopologicalSorter } from './topological-sorter.js';

interface Painted extends SortNode {
  feetSum: number;
  feetZ: number;
  frontSum: number;
}

let sorter: TopologicalSorter | undefined;

/** The first member of a key sort's tuple. */
export function nearnessOf(thing: Painted, mode: 'tuple' | 'frontmost'): number {
  if (mode === 'tuple') return thing.feetSum;
  if (!Number.isNaN(thing.frontSum)) return thing.frontSum;
  return lastCell(thing.x0, thing.x1) + lastCell(thing.y0, thing.y1);
}

/** The order in which a painter draws, at one screen x, things that are given in tie order. */
export function paintOrder<Thing extends Painted>(
  things: readonly Thing[],
  mode: 'tuple' | 'frontmost' | 'topological',
  projection: TileSize,
  screenX: number,
): Thing[] {
  if (mode !== 'topological') {
    return things.toSorted(
      (a, b) => nearnessOf(a, mode) - nearnessOf(b, mode) || a.feetZ - b.feetZ,
    );
  }
  sorter ??= new TopologicalSorter();
  const draws = sorter.sort(things, things.length, projection);
  const painted: Thing[] = [];
  for (let draw = 0; draw < draws.length; draw++) {
    const covers = draws.clipLeft(draw) <= screenX && screenX < draws.clipRight(draw);
    if (covers) painted.push(things[draws.node(draw)]);
  }
  return painted;
}
