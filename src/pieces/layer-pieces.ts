import type { Edges } from '../math/shapes.js';
import type { Layer, LayerSettings } from '../cells/layer.js';
import { TileLayer } from '../cells/tile-layer.js';
import { TILE_ID_MASK } from '../cells/tiles.js';
import type { TileSettings } from '../cells/tiles.js';
import { MIN_UPRIGHT } from '../entities/entity-art.js';
import { bandOfEntity, bandOfLayer } from '../surface/bands.js';
import { visitEntity } from './entity-pieces.js';
import { CARD, snap } from '../surface/piece.js';
import { reveal } from './reveal.js';
import { placeOnCell, reachOfTiles } from './tile-art.js';
import type { Viewpoint } from './viewpoint.js';
import type { Visit } from './visit.js';

/** Visits a layer's pieces in the order that they are painted. */
export function visitLayer(visit: Visit, layer: Layer): void {
  if (!layer.settings.visible || layer.alpha === 0) return;
  if (layer instanceof TileLayer) {
    const { walk, scene, viewpoint, area, reach } = visit;
    walk.start(layer.cells, scene.projection, area, reachOfLayer(layer, viewpoint, reach));
    while (walk.next()) visitTile(visit, layer, walk.x, walk.y, walk.value);
  } else if (layer.type === 'image') visitImage(visit, layer);
  else if (layer.settings.band !== 'actor') visitObjects(visit, layer);
}

export function hasParallax({ settings }: Layer): boolean {
  return settings.band !== 'actor' && (settings.parallax[0] !== 1 || settings.parallax[1] !== 1);
}

/** How far a layer's tiles extend from their cells' top vertices. */
export function reachOfLayer(layer: TileLayer, viewpoint: Viewpoint, reach: Edges): Edges {
  const art = reachOfTiles(layer.scene, layer.usedTiles, layer.hasDiagonalFlips);
  const x = shiftX(layer, viewpoint);
  const y = shiftY(layer, viewpoint);
  reach.left = art.left + x;
  reach.right = art.right + x;
  reach.top = art.top + y;
  reach.bottom = art.bottom + y;
  return reach;
}

export function visitTile(
  visit: Visit,
  layer: TileLayer,
  x: number,
  y: number,
  value: number,
): void {
  const { scene, viewpoint, piece, placement, box } = visit;
  const { projection } = scene;
  const { settings, art } = scene.tiles.kinds[(value & TILE_ID_MASK) - 1];
  const frame = visit.frameOf(art);
  const stamp = frame && frame.stamp;
  if (frame === null || stamp === null) return;

  const vertexX = projection.screenX(x, y) + shiftX(layer, viewpoint);
  const vertexY = projection.screenY(x, y, 0) + shiftY(layer, viewpoint);
  placeOnCell(placement, projection, settings, frame, value, vertexX, vertexY);
  piece.reset(layer.boxOf(x, y, settings, 1, box));
  piece.show(stamp, placement);
  if (layer.settings.band === 'actor') {
    const enlarged = settings.drawSize ? (settings.drawSize[1] * frame.scale) / frame.height : 1;
    const hasHeight = settings.size?.length === 3 || layer.settings.tileHeight !== null;
    if (settings.ramp !== null) piece.makeRamp(settings.ramp, piece.z0);
    else if (!hasHeight) {
      // The box's far corner reaches the top of the art, so a drawn block gets its true height.
      const top = (projection.screenY(piece.x0, piece.y0, 0) - piece.top) / projection.unitZ;
      piece.z1 = snap(Math.max(top, piece.z0 + MIN_UPRIGHT));
    }
    const isMapped = piece.useDepthMap(x + y + layer.shiftX + layer.shiftY + 1, enlarged);
    if (!isMapped && !statesShape(settings, layer.settings)) piece.flags |= CARD;
  }
  piece.gridX = x;
  piece.gridY = y;
  finish(visit, layer);
}

function statesShape(tile: TileSettings, layer: LayerSettings): boolean {
  const hasBox = tile.size !== null || tile.boxOffset[0] !== 0 || tile.boxOffset[1] !== 0;
  if (hasBox || tile.ramp !== null || (tile.walkable ?? layer.walkable) === true) return true;
  return layer.elevation !== null || layer.tileHeight !== null;
}

function visitImage(visit: Visit, layer: Layer): void {
  const { viewpoint, area, piece, placement, box } = visit;
  const frame = visit.frameOf(layer.art);
  if (frame === null || frame.stamp === null) return;
  const width = frame.width / frame.scale;
  const height = frame.height / frame.scale;
  const left = Math.floor(shiftX(layer, viewpoint) + 0.5);
  const top = Math.floor(shiftY(layer, viewpoint) + 0.5);
  // An endless area stands for "everything", where one copy has to do.
  const repeatX = layer.settings.repeatX && Number.isFinite(area.right - area.left);
  const repeatY = layer.settings.repeatY && Number.isFinite(area.bottom - area.top);
  const lastColumn = repeatX ? Math.floor((area.right - left) / width) : 0;
  const lastRow = repeatY ? Math.floor((area.bottom - top) / height) : 0;
  box.x0 = box.y0 = box.z0 = box.x1 = box.y1 = box.z1 = 0;
  placement.acrossX = placement.downY = 1 / frame.scale;
  placement.acrossY = placement.downX = 0;
  for (let row = repeatY ? Math.floor((area.top - top) / height) : 0; row <= lastRow; row++) {
    let column = repeatX ? Math.floor((area.left - left) / width) : 0;
    for (; column <= lastColumn; column++) {
      placement.originX = left + column * width;
      placement.originY = top + row * height;
      piece.reset(box).show(frame.stamp, placement);
      finish(visit, layer);
    }
  }
}

function visitObjects(visit: Visit, layer: Layer): void {
  const { scene, viewpoint, area, reach, shift, found } = visit;
  const band = bandOfLayer(layer);
  shift.x = shiftX(layer, viewpoint);
  shift.y = shiftY(layer, viewpoint);
  reach.left = area.left - shift.x;
  reach.right = area.right - shift.x;
  reach.top = area.top - shift.y;
  reach.bottom = area.bottom - shift.y;
  const { items, count } = scene.index.search(reach, found);
  found.count = 0;
  for (let i = 0; i < count; i++) {
    const entity = items[i];
    if (entity.ownLayer === layer && bandOfEntity(entity) === band) items[found.count++] = entity;
  }
  found.sortByTie();
  for (let i = 0; i < found.count; i++) visitEntity(visit, items[i], shift);
}

function finish(visit: Visit, layer: Layer): void {
  const { piece } = visit;
  piece.band = bandOfLayer(layer);
  piece.layer = layer;
  piece.color = layer.rgb;
  piece.opacity = layer.alpha;
  reveal(visit);
}

function shiftX(layer: Layer, { parallaxX }: Viewpoint): number {
  return shiftAlong(0, layer, parallaxX);
}

function shiftY(layer: Layer, { parallaxY }: Viewpoint): number {
  return shiftAlong(1, layer, parallaxY);
}

/** An object layer takes no offset, because its entities' positions say where they are. */
function shiftAlong(axis: number, { type, settings }: Layer, pan: number): number {
  const offset = type === 'objects' ? 0 : settings.offset[axis];
  return settings.band === 'actor' ? offset : offset + pan * (1 - settings.parallax[axis]);
}
