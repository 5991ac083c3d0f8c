import { include } from '../../../math/shapes.js';
import type { Edges } from '../../../math/shapes.js';
import { frontage } from '../../../math/slope.js';
import type { Stamp } from '../../../scene/art/stamp.js';
import { liesFlat, turnGround } from '../../../scene/art/turned-ground.js';
import { TileLayer } from '../../../scene/cells/tile-layer.js';
import { TILE_ID_MASK } from '../../../scene/cells/tiles.js';
import { GROUND } from '../../surface/bands.js';
import { blendOf, NEARLY_SOLID } from '../../surface/blend.js';
import { CLIPPED, DRAPED, NO_SIDES, SHADED, STRETCHED } from '../../surface/piece.js';
import { DENSE } from '../../surface/sampling.js';
import type { Drawable } from '../drawable.js';
import { isDraped, reachOfLayer } from '../layer-shift.js';
import { shear } from '../slopes/sheet.js';
import { placeOnCell } from '../tiles/tile-art.js';
import { reachOfTiles } from '../tiles/tile-reach.js';
import { turnTop } from '../tiles/turned-tiles.js';
import type { Visit } from '../visit.js';
import {
  aimColumn,
  describeColumn,
  isBesideSlope,
  isGround,
  isSheer,
  readSheet,
} from './column.js';

/** Whether the tile that a draped layer's walk is on belongs to the actor band. */
export function isLifted({ scene, walk: { x, y } }: Visit): boolean {
  const height = scene.terrain.heights.get(x, y);
  return height >= 0 && !isGround(scene, x, y, height) && !isSheer(scene.terrain.colors.get(x, y));
}

/** Visits the tiles of ground layers that lie on raised terrain. They come after all of that. */
export function visitDrapedLayers(visit: Visit): void {
  const { scene, viewpoint, walk, reach } = visit;
  const { layers, projection, terrain } = scene;
  for (let i = 0; i < layers.length; i++) {
    const layer = layers[i];
    if (!(layer instanceof TileLayer && isDraped(scene, layer) && layer.settings.visible)) continue;
    reachOfLayer(layer, viewpoint, reach).top -= terrain.maxHeight * projection.unitZ;
    walk.start(layer.cells, projection, visit.area, reach, viewpoint.turn);
    while (walk.next()) if (isLifted(visit)) visitDraped(visit, layer);
  }
}

/** Grows a cell's reach to hold the tiles that may be draped on it. */
export function includeDraped(reach: Edges, scene: Drawable, turn: number): void {
  for (let i = 0; i < scene.layers.length; i++) {
    const layer = scene.layers[i];
    if (!(layer instanceof TileLayer && isDraped(scene, layer))) continue;
    include(reach, reachOfTiles(scene, layer.usedTiles, layer.hasDiagonalFlips, turn));
  }
}

function visitDraped(visit: Visit, layer: TileLayer): void {
  const { column, walk } = visit;
  aimColumn(visit, walk.x, walk.y);
  const sheet = readSheet(visit, column.x, column.y);
  column.height = sheet.high;
  if (!sheet.isLevel) return drapeTile(visit, layer, walk.value, false);
  if (isBesideSlope(visit)) fillEdge(visit, layer);
  const stamp = place(visit, walk.value);
  if (stamp === null) return;
  moveToCell(visit);
  const turns = visit.turnsLeftFor(visit.scene.tiles.kinds[(walk.value & TILE_ID_MASK) - 1]);
  const turned = turns > 0 ? turnTop(visit, stamp, turns) : stamp;
  if (turned === null) return;
  describeColumn(visit, sheet.high);
  visit.piece.show(turned, visit.placement);
  emit(visit, layer);
}

/** For the tile that a draped layer's walk is on, if it stays in the ground band. */
export function fillFootOfSlope(visit: Visit, layer: TileLayer): void {
  const { column, walk } = visit;
  aimColumn(visit, walk.x, walk.y);
  if (!isBesideSlope(visit) || readSheet(visit, column.x, column.y).high !== 0) return;
  column.height = 0;
  visit.piece.band = GROUND;
  fillEdge(visit, layer);
}

/** Art has a stepped edge and a slope a straight one. A copy that is cut to the cell fills the gaps. */
function fillEdge(visit: Visit, layer: TileLayer): void {
  const { value } = visit.walk;
  const isSheerArt = visit.frameOfTileId(value & TILE_ID_MASK)?.stamp?.soft || layer.alpha < 1;
  if (isSheerArt || layer.settings.blend !== 'normal' || !fitsCell(visit, value)) return;
  drapeTile(visit, layer, value, false);
}

/** Whether a tile is flat ground, which is cut to the facets that it lies on. */
export function fitsCell(visit: Visit, value: number): boolean {
  const { scene, placement } = visit;
  const stamp = place(visit, value);
  const isRampArt = scene.tiles.kinds[(value & TILE_ID_MASK) - 1].settings.ramp !== null;
  return stamp !== null && !isRampArt && liesFlat(stamp, placement, scene.projection);
}

/** Lays a tile of a layer, or else the terrain's own, on each facet of `visit.sheet`. */
export function drapeTile(
  visit: Visit,
  layer: TileLayer | null,
  value: number,
  hasSides: boolean,
): void {
  const { scene, piece, placement, sheet } = visit;
  const { projection } = scene;
  const kind = scene.tiles.kinds[(value & TILE_ID_MASK) - 1];
  const turns = visit.turnsLeftFor(kind);
  const isCut = fitsCell(visit, value);
  let stamp = visit.frameOfTileId(value & TILE_ID_MASK)?.stamp ?? null;
  if (stamp === null) return;
  if (isCut) {
    stamp = turnGround(stamp, placement, 0, projection);
    placement.turnOnGround(turns, projection);
  } else if (turns & 1) placement.mirror();
  if (stamp === null) return;
  moveToCell(visit);
  sheet.placement.copy(placement);
  // Art that was drawn as a ramp has its slope and its shade already.
  const isBent = !sheet.isLevel && kind.settings.ramp === null;
  const { acrossX, acrossY, downX, downY } = placement;
  const isDense = DENSE * Math.abs(acrossX * downY - acrossY * downX) < 1;
  for (let facet = 0; facet < sheet.facets; facet++) {
    describeColumn(visit, sheet.isLevel ? sheet.high : isCut ? Math.max(0, sheet.low - 1 / 64) : 0);
    if (!sheet.isLevel) sheet.slope(piece, facet, projection);
    if (isCut && frontage(piece.slopeX, piece.slopeY, projection.rise) <= 0) continue;
    placement.copy(sheet.placement);
    if (isBent) shear(placement, sheet.low, piece, projection);
    piece.show(stamp, placement);
    if (isBent && !isDense) piece.flags |= STRETCHED;
    if (isBent && scene.shade) piece.flags |= SHADED;
    if (isCut) {
      piece.flags |= CLIPPED | (hasSides ? 0 : NO_SIDES);
      sheet.trim(piece, facet, projection, false);
    }
    emit(visit, layer);
  }
}

/** Places a tile about the screen point (0, 0), which is the middle of its diamond. */
function place(visit: Visit, value: number): Stamp | null {
  const { projection, tiles } = visit.scene;
  const frame = visit.frameOfTileId(value & TILE_ID_MASK);
  if (frame === null) return null;
  const { settings } = tiles.kinds[(value & TILE_ID_MASK) - 1];
  // Art lies on whole pixels, so the fractions of where it would lie at level 0 are kept.
  const x = projection.screenX(visit.column.x, visit.column.y);
  const y = projection.screenY(visit.column.x, visit.column.y, 0);
  placeOnCell(visit.placement, projection, settings, frame, value, x, y);
  visit.placement.originX -= x;
  visit.placement.originY -= y + projection.halfHeight;
  return frame.stamp;
}

function moveToCell(visit: Visit): void {
  const { x, y, low } = visit.sheet;
  visit.placement.originX += visit.scene.projection.screenX(x, y);
  visit.placement.originY += visit.scene.projection.screenY(x + 0.5, y + 0.5, low);
}

function emit(visit: Visit, layer: TileLayer | null): void {
  const { piece } = visit;
  if (layer !== null) {
    piece.flags |= DRAPED;
    piece.layer = layer;
    piece.color = layer.rgb;
    piece.opacity = Math.min(layer.alpha, blendOf(piece) ? NEARLY_SOLID : 1);
  }
  visit.emit();
}
