/** Judges the best match of a thing's outlines, and states it as a shape. */
import type { Box } from '../../math/shapes.js';
import type { ArtShape, EntityPart } from '../../scene/art/shape-fields.js';
import { comparisonOf, type Match, polish, roughMatch, standOnGround } from './search.js';
import { hullOfViews, type Sighting } from './sighting.js';
import type { Solid } from './silhouette.js';

export type ArtKind = 'floor' | 'box' | 'ramp' | 'card';

export interface Fit {
  kind: ArtKind;
  shape: ArtShape;
  /** For a card that is nearly something else: why it was not taken for that. */
  doubt?: string;
  /** How badly its best match fits. */
  loss: number;
}

/** The highest top and the thickest slab of a floor, in levels, and its least area, in cells. */
const FLOOR = { top: 0.35, thickness: 0.75, area: 0.25 };
/** The most overhang, gaps and error of the base with which a match is believed. */
const SURE = { overhang: 0.08, gaps: 0.25, base: 0.07 };
/** What is not large may be a figure. */
const SURE_OF_SMALL = { overhang: 0.04, gaps: 0.15, base: 0.07 };
/** Four views that agree leave less to chance. */
const SURE_OF_FOUR = { overhang: 0.18, gaps: 0.5, base: 0.07 };
/** What is low and wide may be grass on a floor, unless it is very exact. */
const SURE_OF_LOW = { overhang: 0.02, gaps: 0.06, base: 0.07 };
const SURE_OF_FLOOR = { overhang: 0.1, gaps: 0.7, base: 0.25 };
/** A match that is this many times worse than that is not even doubtful. */
const HOPELESS = 2;
/** In cells. */
const LONG = 0.8;
/** In levels. */
export const LOW = 1.5;
/** Anything narrower, in pixels, has no outline to speak of. */
const NARROWEST = 6;

export function fitShape(views: readonly Sighting[]): Fit {
  const isSeen = views.every(({ outline }) => outline.right - outline.left >= NARROWEST);
  if (!isSeen) return { kind: 'card', shape: {}, loss: Infinity };
  const { area, width, height } = views[0].outline;
  if (area === width * height) {
    return { kind: 'card', shape: {}, doubt: 'its picture has no outline', loss: Infinity };
  }
  const rough = roughMatch(views);
  const { loss } = rough;
  const isHopeless = rough.overhang > HOPELESS * SURE_OF_FOUR.overhang;
  if (isHopeless) return { kind: 'card', shape: {}, loss };
  const match = polish(views, rough);
  const kind = kindOf(match);
  const limits = limitsOf(kind, match.box, views.length);
  const faults: [excess: number, doubt: string][] = [
    [baseError(views, match) / limits.base, 'its base is not straight'],
    [match.overhang / limits.overhang, 'parts of it stick out'],
    [match.gaps / limits.gaps, 'it has wide gaps'],
    [standsOnCell(match.box) ? 0 : HOPELESS, 'it does not stand on its cell'],
  ];
  const [excess, doubt] = faults.reduce((worst, fault) => (fault[0] > worst[0] ? fault : worst));
  if (excess <= 1) return { kind, shape: shapeOf(kind, standOnGround(views, match), views), loss };
  const nearly = excess <= HOPELESS ? `it is nearly a ${kind}, but ${doubt}` : undefined;
  return { kind: 'card', shape: {}, doubt: nearly, loss };
}

function limitsOf(kind: ArtKind, box: Box, views: number): typeof SURE {
  const { x0, y0, z0, x1, y1, z1 } = box;
  if (kind === 'floor') return SURE_OF_FLOOR;
  if (views === 4) return SURE_OF_FOUR;
  if (!isLarge(box)) return SURE_OF_SMALL;
  return kind === 'box' && z1 - z0 < LOW && x1 - x0 + y1 - y0 > 1.5 ? SURE_OF_LOW : SURE;
}

/** As long as a wall, or as stout and high as a pillar. */
function isLarge({ x0, y0, z0, x1, y1, z1 }: Box): boolean {
  const length = Math.max(x1 - x0, y1 - y0);
  return length > LONG || (length > LONG / 2 && z1 - z0 > 3 * LOW);
}

function kindOf({ model, box }: Match): ArtKind {
  const { x0, y0, z0, x1, y1, z1 } = box;
  const isLow =
    z1 <= FLOOR.top && z1 - z0 <= 2 * FLOOR.thickness && (x1 - x0) * (y1 - y0) >= FLOOR.area;
  if (model.name === 'ramp') return 'ramp';
  if (model.name !== 'box') return 'box';
  return isLow || (fillsCell(box) && z1 - z0 <= FLOOR.thickness) ? 'floor' : 'box';
}

function fillsCell({ x0, y0, x1, y1 }: Box): boolean {
  return Math.min(-x0, -y0, x1, y1) > 0.42;
}

/** In one view, what hangs in the air looks like something that stands behind its cell. */
function standsOnCell({ x0, y0, x1, y1 }: Box): boolean {
  const isNear = (low: number, high: number): boolean =>
    high - low > 1.1 ? low < 0.4 && high > -0.4 : Math.abs(low + high) / 2 < 0.6;
  return isNear(x0, x1) && isNear(y0, y1);
}

/**
 * How far the outline's lower edge strays from the match's, as a share of the depth of its V. A
 * figure or a tree can fill a hexagon well, but never stands on two straight edges.
 */
function baseError(views: readonly Sighting[], { solids, box }: Match): number {
  const comparison = comparisonOf(views);
  const depth = ((box.x1 - box.x0 + box.y1 - box.y0) / 2) * views[0].halfHeight;
  // Much of a wall's base may be a door, or be hidden by one.
  const [thickness, length] = [box.x1 - box.x0, box.y1 - box.y0].sort((a, b) => a - b);
  const straightShare = views.length === 4 && length > LONG && length > 2 * thickness ? 0.25 : 0.7;
  const errorOf = (of: Solid[], edge: 'upper' | 'lower'): number => {
    const errors = comparison.edgeErrors(of, edge).sort((a, b) => a - b);
    return errors[Math.floor(straightShare * errors.length)] ?? Infinity;
  };
  // A plinth is wider than its box, and a wall with buttresses still has a straight top.
  const hull = [{ ...hullOfViews(views), slope: null }];
  const isWall = isLarge(box) && box.z1 - box.z0 > LOW;
  const ofTop = isWall ? Math.min(errorOf(solids, 'upper'), errorOf(hull, 'upper')) : Infinity;
  // Half a pixel is rounding.
  return (
    Math.max(0, Math.min(errorOf(solids, 'lower'), errorOf(hull, 'lower'), ofTop) - 0.5) / depth
  );
}

function shapeOf(kind: ArtKind, match: Match, views: readonly Sighting[]): ArtShape {
  const parts = tidySolids(match, views);
  const { slope } = match.solids[0];
  if (parts.length > 1) return { parts: parts.map(partOf), solid: true };
  const [box] = parts;
  // Stairs may be drawn with the slab that they stand on.
  if (slope !== null && box.z0 < 0 && box.z1 > 0) box.z0 = 0;
  const { size, offset } = partOf(box);
  return {
    size,
    ...(offset.some((along) => along !== 0) && { offset }),
    ...(slope && { ramp: slope.toward }),
    ...(kind === 'box' && { solid: true }),
    ...((kind === 'floor' || (kind === 'box' && fillsCell(box))) && { walkable: true }),
  };
}

/** Moves sides onto the cell's edges and other round numbers, the further the rougher the art is. */
function tidySolids({ solids, overhang, gaps }: Match, views: readonly Sighting[]): Box[] {
  const [{ outline, halfWidth, halfHeight }] = views;
  const perimeter = 2 * (outline.right - outline.left + outline.bottom - outline.top);
  const roughness = ((overhang + gaps) * outline.area) / perimeter;
  // Even an exact picture is a little rough, by its pixels.
  const pixels = Math.max(0.6, Math.min(6 * (roughness - 0.15), halfWidth / 14));
  const tidy = (value: number, slack: number, first: number): number => {
    const tries = [
      [Math.round(value - first) + first, slack],
      [Math.round(value * 4) / 4, slack / 1.5],
      [Math.round(value * 8) / 8, slack / 3],
    ];
    const round = tries.find(([to, within]) => Math.abs(to - value) <= within);
    return round?.[0] ?? Math.round(value * 500) / 500;
  };
  return solids.map((solid) => {
    const [x0, y0, x1, y1] = [solid.x0, solid.y0, solid.x1, solid.y1].map((side) =>
      tidy(side, pixels / halfWidth, 0.5),
    );
    const [z0, z1] = [solid.z0, solid.z1].map((level) => tidy(level, pixels / halfHeight, 0));
    return x1 > x0 && y1 > y0 ? { x0, y0, z0, x1, y1, z1 } : { ...solid, z0, z1 };
  });
}

function partOf({ x0, y0, z0, x1, y1, z1 }: Box): EntityPart {
  const short = (value: number): number => Number(value.toFixed(4)) + 0;
  return {
    offset: [short((x0 + x1) / 2), short((y0 + y1) / 2), short(z0)],
    size: [short(x1 - x0), short(y1 - y0), short(z1 - z0)],
  };
}
