import { RAMP_SHADE, SHADE_BIT } from '../../surface/piece.js';
import { FAR, LEFT, NEAR, RIGHT, Sheet } from '../slopes/sheet.js';
import type { Visit } from '../visit.js';
import { visitBox, visitCliff } from './column-faces.js';
import { coverOf, isSheer, needsOnlyBoxes, readSheet } from './column.js';
import { drapeTile, fitsCell } from './draped-tiles.js';

const neighbor = new Sheet();

/**
 * Visits the column of `visit.column` if its top slopes, facet by facet. Otherwise it only gives
 * the column its height, and returns false.
 */
export function visitSlopedColumn(visit: Visit): boolean {
  const { scene, column } = visit;
  const { gridX, gridY } = column;
  const sheet = readSheet(visit, column.x, column.y);
  column.height = sheet.high;
  if (sheet.isLevel) return false;

  const color = scene.terrain.colors.get(gridX, gridY);
  const base = baseOf(visit, isSheer(color));
  const exposed = base < Infinity;
  const topId = scene.terrain.tops.get(gridX, gridY);
  const stamp = visit.frameOfTileId(topId)?.stamp;
  const showsTop = !stamp || (stamp.soft ? color !== 0 : !fitsCell(visit, topId));
  const shape = stamp || scene.terrain.ramps.get(gridX, gridY) === 0 ? slopeBox : slopePlainRamp;
  const from = Math.min(base, sheet.low);
  for (column.facet = 0; column.facet < sheet.facets; column.facet++) {
    const hasCliff = exposed && sheet.cornerOf(column.facet) !== FAR;
    if (showsTop || hasCliff || visit.isForLight) visitBox(visit, from, showsTop, shape);
    if (hasCliff) visitCliff(visit, from, shape);
  }
  if (needsOnlyBoxes(visit, color)) return true;
  // Rounding may let a ray pass between two slopes. Where no cliff stops it, the art's rim does.
  if (stamp) drapeTile(visit, null, topId, !exposed && !showsTop && !stamp.soft);
  return true;
}

/** The lowest point of the cliffs of the cell in `visit.sheet`, or `Infinity` if it shows none. */
export function baseOf(visit: Visit, fromSheer: boolean): number {
  const { x, y, corners } = visit.sheet;
  const right = exposure(visit, x + 1, y, fromSheer, LEFT, corners[RIGHT], corners[NEAR]);
  return Math.min(right, exposure(visit, x, y + 1, fromSheer, RIGHT, corners[LEFT], corners[NEAR]));
}

/** The same for the edge toward one neighbour, whose far corner and `corner` lie on it. */
function exposure(
  visit: Visit,
  x: number,
  y: number,
  fromSheer: boolean,
  corner: number,
  aside: number,
  near: number,
): number {
  const { corners } = readSheet(visit, x, y, neighbor);
  const hides = coverOf(visit, x, y, fromSheer) >= 0;
  const far = hides ? corners[FAR] : 0;
  const other = hides ? corners[corner] : 0;
  return far < aside || other < near ? Math.min(far, other) : Infinity;
}

function slopeBox(visit: Visit): void {
  visit.sheet.slope(visit.piece, visit.column.facet, visit.scene.projection);
}

function slopePlainRamp(visit: Visit): void {
  slopeBox(visit);
  visit.piece.flags = (visit.piece.flags & ~(255 << SHADE_BIT)) | (RAMP_SHADE << SHADE_BIT);
}
