import { emptyBox, emptyEdges } from '../math/shapes.js';
import type { Edges, Point2 } from '../math/shapes.js';
import { EntityList } from '../entities/entity-list.js';
import type { Layer } from '../cells/layer.js';
import { TileLayer } from '../cells/tile-layer.js';
import { TILE_ID_MASK } from '../cells/tiles.js';
import { CellWalk } from './cell-walk.js';
import { MIN_UPRIGHT } from '../entities/entity-art.js';
import { isInLayerBand, visitEntity } from './entity-pieces.js';
import { AUTO_HEIGHT, Piece, snap } from '../surface/piece.js';
import type { PieceVisitor } from '../surface/piece.js';
import { Placement } from '../art/placement.js';
import { reveal } from './reveal.js';
import { placeOnCell, reachOfTiles } from './tile-art.js';

const box = emptyBox();
const piece = new Piece();
const placement = new Placement();
const walk = new CellWalk();
const reach = emptyEdges();
const shifted = emptyEdges();
const shift: Point2 = { x: 0, y: 0 };
const found = new EntityList();

/** Visits a layer's pieces that touch `area`, in the order that they are painted. */
export function visitLayer(layer: Layer, area: Edges, visit: PieceVisitor): void {
  if (!layer.settings.visible || layer.alpha === 0) return;
  if (layer instanceof TileLayer) {
    walk.start(layer.cells, layer.scene.projection, area, reachOfLayer(layer));
    while (walk.next()) visitTile(layer, walk.x, walk.y, walk.value, area, visit);
  } else if (layer.type === 'image') visitImage(layer, area, visit);
  else if (layer.settings.band !== 'actor') visitObjects(layer, area, visit);
}

export function hasParallax({ settings }: Layer): boolean {
  return settings.band !== 'actor' && (settings.parallax[0] !== 1 || settings.parallax[1] !== 1);
}

/** How far a layer's tiles extend from their cells' top vertices. Valid until the next call. */
export function reachOfLayer(layer: TileLayer): Edges {
  const art = reachOfTiles(layer.scene, layer.usedTiles, layer.hasDiagonalFlips);
  const { x, y } = shiftOf(layer, true);
  reach.left = art.left + x;
  reach.right = art.right + x;
  reach.top = art.top + y;
  reach.bottom = art.bottom + y;
  return reach;
}

export function visitTile(
  layer: TileLayer,
  x: number,
  y: number,
  value: number,
  area: Edges,
  visit: PieceVisitor,
): void {
  const { scene } = layer;
  const { projection } = scene;
  const { settings, art } = scene.tiles.kinds[(value & TILE_ID_MASK) - 1];
  const frame = art === null ? null : art.frameAt(scene.time);
  if (art === null || frame === null) return;
  if (art.nextChange < scene.changes.nextFrame) scene.changes.nextFrame = art.nextChange;
  const { stamp } = frame;
  if (stamp === null) return;

  shiftOf(layer, true);
  const vertexX = (x - y) * projection.halfWidth + shift.x;
  const vertexY = (x + y) * projection.halfHeight + shift.y;
  placeOnCell(placement, projection, settings, frame, value, vertexX, vertexY);
  piece.reset(layer.boxOf(x, y, settings, 1, box));
  piece.show(stamp, placement);
  if (layer.settings.band === 'actor') {
    const hasHeight = settings.size?.length === 3 || layer.settings.tileHeight !== null;
    if (settings.ramp !== null) piece.makeRamp(settings.ramp, piece.z0);
    else if (!hasHeight) {
      // The box's far corner reaches the top of the art, so a drawn block gets its true height.
      const top = ((piece.x0 + piece.y0) * projection.halfHeight - piece.top) / projection.unitZ;
      piece.z1 = snap(Math.max(top, piece.z0 + MIN_UPRIGHT));
      piece.flags |= AUTO_HEIGHT;
    }
  }
  piece.gridX = x;
  piece.gridY = y;
  finish(layer, area, visit);
}

function visitImage(layer: Layer, area: Edges, visit: PieceVisitor): void {
  const { art, scene } = layer;
  const frame = art === null ? null : art.frameAt(scene.time);
  if (art === null || frame === null) return;
  if (art.nextChange < scene.changes.nextFrame) scene.changes.nextFrame = art.nextChange;
  if (frame.stamp === null) return;
  const width = frame.width / frame.scale;
  const height = frame.height / frame.scale;
  const left = Math.floor(shiftOf(layer, true).x + 0.5);
  const top = Math.floor(shift.y + 0.5);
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
      finish(layer, area, visit);
    }
  }
}

function visitObjects(layer: Layer, area: Edges, visit: PieceVisitor): void {
  const { changes, index } = layer.scene;
  const { x, y } = shiftOf(layer, false);
  shifted.left = area.left - x;
  shifted.right = area.right - x;
  shifted.top = area.top - y;
  shifted.bottom = area.bottom - y;
  const { items, count } = index.search(shifted, found);
  found.count = 0;
  for (let i = 0; i < count; i++) {
    const entity = items[i];
    const here = entity.ownLayer === layer && isInLayerBand(entity) && !entity.settings.onTop;
    if (here) items[found.count++] = entity;
  }
  found.sortByTie();
  for (let i = 0; i < found.count; i++) {
    changes.nextFrame = Math.min(changes.nextFrame, visitEntity(items[i], area, visit, shift));
  }
}

function finish(layer: Layer, area: Edges, visit: PieceVisitor): void {
  piece.layer = layer;
  piece.color = layer.rgb;
  piece.opacity = layer.alpha;
  reveal(layer.scene, piece, area, visit);
}

/** An object layer takes no offset, because its entities' positions say where they are. */
function shiftOf(layer: Layer, withOffset: boolean): Point2 {
  const { offset, parallax } = layer.settings;
  shift.x = withOffset ? offset[0] : 0;
  shift.y = withOffset ? offset[1] : 0;
  if (hasParallax(layer)) {
    shift.x += layer.scene.parallaxShift.x * (1 - parallax[0]);
    shift.y += layer.scene.parallaxShift.y * (1 - parallax[1]);
  }
  return shift;
}
