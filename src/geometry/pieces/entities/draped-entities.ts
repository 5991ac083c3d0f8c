import { frontage } from '../../../math/slope.js';
import { SlopedTop } from '../../../math/sloped-top.js';
import { opposite, turnedCellX, turnedCellY, turnedX, turnedY } from '../../../math/turn.js';
import { ACTOR, ON_TOP } from '../../surface/bands.js';
import {
  CLIPPED,
  DEPTH_MAP,
  DRAPED,
  NO_SIDES,
  RIM,
  SHADED,
  snap,
  STRETCHED,
} from '../../surface/piece.js';
import { DENSE, densityOf } from '../../surface/sampling.js';
import { RIM_PIXELS } from '../../surface/sample.js';
import { shear } from '../slopes/sheet.js';
import { readSheet } from '../terrain/column.js';
import type { Visit } from '../visit.js';
import { FOOTING } from './ramp-under.js';

/** A flat entity is draped over terrain that lies within this many levels of it. */
export const DRAPE_LEVELS = 4;
/** What covers more cells than this each way is a floor of its own, and stays flat. */
const MAX_SPAN = 32;

const top = new SlopedTop();

/**
 * If the flat piece in `visit.piece` lies on the terrain and reaches a slope,
 * visits it cell by cell and facet by facet. Otherwise it returns false.
 */
export function drapeEntity(visit: Visit): boolean {
  const { scene, piece, placement } = visit;
  if (!scene.terrain.isSloped || piece.flags & DEPTH_MAP) return false;
  if ((piece.band !== ACTOR && piece.band !== ON_TOP) || !liesOnTerrain(visit)) return false;
  const { halfWidth, halfHeight, unitZ } = scene.projection;
  let { x0, y0, x1, y1 } = piece;
  if (piece.stamp !== null) {
    const far = (piece.top + piece.z0 * unitZ) / halfHeight;
    const near = (piece.bottom + piece.z0 * unitZ) / halfHeight;
    x0 = Math.floor((far + piece.left / halfWidth) / 2);
    x1 = Math.ceil((near + piece.right / halfWidth) / 2);
    y0 = Math.floor((far - piece.right / halfWidth) / 2);
    y1 = Math.ceil((near - piece.left / halfWidth) / 2);
  }
  if (x1 - x0 > MAX_SPAN || y1 - y0 > MAX_SPAN || !hasSlope(visit, x0, y0, x1, y1)) return false;

  const { sheet } = visit;
  sheet.flat.copy(piece);
  sheet.placement.copy(placement);
  if (piece.flags & RIM) {
    const width = Math.min(RIM_PIXELS / halfHeight, x1 - x0, y1 - y0) / 2;
    drapeOver(visit, x0, y0, x1, y0 + width);
    drapeOver(visit, x0, y1 - width, x1, y1);
    drapeOver(visit, x0, y0 + width, x0 + width, y1 - width);
    drapeOver(visit, x1 - width, y0 + width, x1, y1 - width);
  } else drapeOver(visit, x0, y0, x1, y1);
  // Its outline is made from them.
  piece.copy(sheet.flat);
  placement.copy(sheet.placement);
  return true;
}

function liesOnTerrain({ scene: { terrain }, viewpoint, piece }: Visit): boolean {
  const back = opposite(viewpoint.turn);
  const x = turnedX(back, piece.x0 + piece.x1, piece.y0 + piece.y1) / 2;
  const y = turnedY(back, piece.x0 + piece.x1, piece.y0 + piece.y1) / 2;
  const height = terrain.heights.get(Math.floor(x), Math.floor(y));
  const level = terrain.slopedTop(Math.floor(x), Math.floor(y), top)?.heightAt(x, y) ?? height;
  return height >= 0 && Math.abs(level - piece.z0) <= FOOTING;
}

function hasSlope(visit: Visit, x0: number, y0: number, x1: number, y1: number): boolean {
  const { terrain } = visit.scene;
  const back = opposite(visit.viewpoint.turn);
  for (let y = Math.floor(y0); y < y1; y++) {
    for (let x = Math.floor(x0); x < x1; x++) {
      if (terrain.slopedTop(turnedCellX(back, x, y), turnedCellY(back, x, y), top)) return true;
    }
  }
  return false;
}

function drapeOver(visit: Visit, x0: number, y0: number, x1: number, y1: number): void {
  const { box, sheet } = visit;
  const level = sheet.flat.z0;
  for (let y = Math.floor(y0); y < y1; y++) {
    for (let x = Math.floor(x0); x < x1; x++) {
      const { low, high } = readSheet(visit, x, y);
      if (low < 0 || low > level + DRAPE_LEVELS || high < level - DRAPE_LEVELS) continue;
      for (let facet = 0; facet < sheet.facets; facet++) {
        box.x0 = Math.max(x0, x);
        box.y0 = Math.max(y0, y);
        box.x1 = Math.min(x1, x + 1);
        box.y1 = Math.min(y1, y + 1);
        visitFacet(visit, facet);
      }
    }
  }
}

/** Visits the part of the flat piece that lies within `visit.box`, on one facet. */
function visitFacet(visit: Visit, facet: number): void {
  const { scene, piece, placement, box, sheet } = visit;
  const { projection } = scene;
  const { flat } = sheet;
  piece.copy(flat);
  piece.x0 = snap(box.x0);
  piece.y0 = snap(box.y0);
  piece.x1 = snap(box.x1);
  piece.y1 = snap(box.y1);
  piece.z0 = snap(sheet.low);
  piece.z1 = snap(sheet.high);
  piece.planeZ = sheet.high;
  piece.flags = (flat.flags & ~(RIM | SHADED)) | DRAPED | CLIPPED | NO_SIDES;
  if (!flat.entity?.overlay) {
    // A painter draws it right after its cell.
    piece.feetSum = sheet.x + sheet.y + 1;
    piece.feetZ = 0;
  }
  if (!sheet.isLevel) {
    sheet.slope(piece, facet, projection);
    if (frontage(piece.slopeX, piece.slopeY, projection.rise) <= 0) return;
    if (scene.shade && !piece.decoration) piece.flags |= SHADED;
  }
  if (flat.stamp === null) piece.fitBox(projection);
  else {
    shear(placement.copy(sheet.placement), flat.z0, piece, projection);
    piece.show(flat.stamp, placement);
    if (densityOf(flat) <= DENSE) piece.flags |= STRETCHED;
  }
  sheet.trim(piece, facet, projection, false);
  if (piece.left < piece.right && piece.top < piece.bottom) visit.emit();
}
