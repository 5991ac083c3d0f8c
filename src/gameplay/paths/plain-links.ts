import type { Floor } from '../world/column.js';
import type { FloorGraph } from './floor-graph.js';
import { diagonalsBetween, LINKED, STRAIGHT } from './links.js';
import { directionOf, indexInPage, LAST, SIDE, SIDE_BITS } from './pages.js';
import type { Page } from './pages.js';

/** A page and the ring around it. */
const WIDE = SIDE + 2;
/** What a cell holds. Any other number stands for the plain floors of one level and cost. */
const [NOTHING, INTRICATE] = [0, -1];
const kinds = new Int16Array(WIDE * WIDE);
const plain: Floor[] = [];

/** A page has nine parts: its inside, which needs no other page, and its edges and corners. */
const FIRSTS = [0, 1, LAST];
const LASTS = [0, LAST - 1, LAST];

export function partOf(node: number): number {
  const third = (at: number): number => Number(at > 0) + Number(at === LAST);
  return 3 * third((node >> SIDE_BITS) & LAST) + third(node & LAST);
}

/**
 * Links most of a map at little cost, for a unit of one cell: each plain floor in a part of a ground
 * page that has around it only its like, and cells with no floor.
 */
export function linkPlain(graph: FloorGraph, page: Page, part: number, links: Uint16Array): void {
  const [left, right] = [FIRSTS[part % 3], LASTS[part % 3]];
  const [top, bottom] = [FIRSTS[Math.floor(part / 3)], LASTS[Math.floor(part / 3)]];
  plain.length = 0;
  for (let row = top - 1; row <= bottom + 1; row++) classify(graph, page, row, left - 1, right + 1);
  for (let row = top; row <= bottom; row++) {
    let node = page.start + indexInPage(left, row);
    for (let at = placeOf(left, row), end = at + right - left; at <= end; at++, node++) {
      if (links[node] < LINKED) links[node] = linksAt(at) || links[node];
    }
  }
  graph.effort += 1 + (((right - left + 1) * (bottom - top + 1)) >> 5);
}

function placeOf(column: number, row: number): number {
  return (row + 1) * WIDE + column + 1;
}

function classify(graph: FloorGraph, page: Page, row: number, first: number, last: number): void {
  let { floors } = page;
  let before: Floor | null = null;
  let kind = NOTHING;
  for (let column = first; column <= last; column++) {
    if (column === first || (column & LAST) === 0) {
      const side = directionOf(column >> SIDE_BITS, row >> SIDE_BITS);
      floors = side < 0 ? page.floors : graph.groundBeside(page, side).floors;
    }
    const floor = floors[indexInPage(column, row)];
    if (floor !== before) kind = kindOf((before = floor));
    kinds[placeOf(column, row)] = kind;
  }
}

function kindOf(floor: Floor | null): number {
  if (floor === null) return NOTHING;
  if (!floor.isPlain) return INTRICATE;
  for (let i = 0; i < plain.length; i++) {
    if (plain[i].z === floor.z && plain[i].cost === floor.cost) return i + 1;
  }
  return plain.push(floor);
}

/** 0 where the rules must be asked. */
function linksAt(at: number): number {
  const kind = kinds[at];
  if (kind === NOTHING) return LINKED;
  if (kind === INTRICATE) return 0;
  const around =
    bitFor(kind, at + 1) |
    (bitFor(kind, at + WIDE) << 1) |
    (bitFor(kind, at - 1) << 2) |
    (bitFor(kind, at - WIDE) << 3) |
    (bitFor(kind, at + WIDE + 1) << 4) |
    (bitFor(kind, at + WIDE - 1) << 5) |
    (bitFor(kind, at - WIDE - 1) << 6) |
    (bitFor(kind, at - WIDE + 1) << 7);
  return around < 0 ? 0 : LINKED | (around & (STRAIGHT | diagonalsBetween(around)));
}

/** 1 for the same kind, 0 for no floor, and for any other all bits. */
function bitFor(kind: number, at: number): number {
  const other = kinds[at];
  return other === kind ? 1 : other === NOTHING ? 0 : -1;
}
