import type { Footprint, Point2 } from '../../math/shapes.js';
import type { LineSettings } from '../../scene/marks/line.js';
import { NOISE } from '../polyline.js';
import { footprintOf, grown } from '../quad.js';
import type { End, Obstacles } from './obstacles.js';
import { searchRoute } from './search.js';

/** How far a route keeps from solids if it can, and if it must. Half its width comes on top. */
const CLEARANCES = [0.45, 0.05];
/** How far past its ends a route is looked for, in turn. */
const DETOURS = [4, 16, 64];
/** A route runs straight for so far out of an entity, which leaves room for an arrowhead. */
const LEAD = 0.75;
/** It may enter an entity off centre, but not this near to a corner. */
const CORNER = 0.2;

/** The corners of a way along the axes, with both ends. Where solids leave none, it goes through them. */
export function routeBetween(
  from: End,
  to: End,
  { width, gap }: Pick<LineSettings, 'width' | 'gap'>,
  obstacles: Obstacles,
): Point2[] {
  const ends = [from, to];
  const boxes = ends.flatMap(({ entity }) => entity?.getBox() ?? []);
  const lead = LEAD + gap;
  const isTidy = (corner: Point2): boolean =>
    boxes.every((box) => holds(box, corner, -CORNER) || !holds(box, corner, lead - NOISE));
  const simple = simpleRoutes(from, to);
  const tidy = simple.filter((route) => route.slice(1, -1).every(isTidy));
  for (const clearance of CLEARANCES.map((least) => least + width / 2)) {
    const isClear = (points: Point2[]): boolean =>
      obstacles.within(footprintOf(points, clearance - NOISE), ends).length === 0;
    if (!isClear([from]) || !isClear([to])) continue;
    const clear = (tidy.length > 0 ? tidy : simple).find((route) =>
      route.slice(1).every((corner, i) => isClear([route[i], corner])),
    );
    if (clear) return clear;
    for (const detour of DETOURS) {
      const area = footprintOf(ends, detour);
      const solids = obstacles.within(grown(area, clearance), ends);
      const blocked = solids.map((solid) => grown(solid, clearance));
      const leads = boxes.map((box) => grown(box, lead));
      const found = searchRoute(from, to, area, blocked, leads);
      if (found) return found;
    }
  }
  return tidy[0] ?? simple[0];
}

/** Those with no bend, or else with one and then with two. */
function simpleRoutes(from: Point2, to: Point2): Point2[][] {
  if (Math.abs(from.x - to.x) < NOISE || Math.abs(from.y - to.y) < NOISE) return [[from, to]];
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
  return [
    [from, { x: to.x, y: from.y }, to],
    [from, { x: from.x, y: to.y }, to],
    [from, { x, y: from.y }, { x, y: to.y }, to],
    [from, { x: from.x, y }, { x: to.x, y }, to],
  ];
}

function holds(box: Footprint, { x, y }: Point2, margin: number): boolean {
  const { x0, y0, x1, y1 } = grown(box, margin);
  return x >= x0 && x <= x1 && y >= y0 && y <= y1;
}
