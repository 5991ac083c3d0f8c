import type { Footprint, Point2 } from '../../math/shapes.js';
import type { LineSettings } from '../../scene/marks/line.js';
import { NOISE } from '../polyline.js';
import { footprintOf, grown, holds } from '../quad.js';
import type { End, Obstacles } from './obstacles.js';
import { searchRoute } from './search.js';

/** How far a route keeps from solids if it can, and if it must. Half its width comes on top. */
const CLEARANCES = [0.45, 0.05];
/** How far past its ends a route is looked for. */
const DETOUR = 64;
/** After so many tries, a search takes in solids ever further from its way: so a long wall takes few more. */
const NARROW_TRIES = 4;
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
    const solidsBeside = (points: Point2[], margin = 0): Footprint[] =>
      obstacles.within(footprintOf(points, clearance + margin - NOISE), ends);
    if (solidsBeside([from]).length > 0 || solidsBeside([to]).length > 0) continue;
    const clear = (tidy.length > 0 ? tidy : simple).find((route) =>
      legsOf(route).every((leg) => solidsBeside(leg).length === 0),
    );
    if (clear) return clear;

    // It is searched among only the solids that it has run into, so that no others can change it.
    const blocked = new Map<string, Footprint>();
    const leads = boxes.map((box) => grown(box, lead));
    for (let tries = 1; ; tries++) {
      const found = searchRoute(from, to, footprintOf(ends, DETOUR), [...blocked.values()], leads);
      if (found === null) break;
      const known = blocked.size;
      const note = (margin: number): void => {
        for (const solid of legsOf(found).flatMap((leg) => solidsBeside(leg, margin))) {
          blocked.set(Object.values(solid).join(), grown(solid, clearance));
        }
      };
      note(0);
      if (blocked.size === known) return found;
      if (tries > NARROW_TRIES) note(Math.min(2 ** (tries - NARROW_TRIES), DETOUR));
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

function legsOf(route: readonly Point2[]): Point2[][] {
  return route.slice(1).map((corner, i) => [route[i], corner]);
}
