import type { Layer } from '../../scene/cells/layer.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { bandOfEntity, bandOfLayer } from '../surface/bands.js';
import { visitEntity } from './entities/entity-pieces.js';
import { isDraped, reachOfLayer, shiftX, shiftY } from './layer-shift.js';
import { fillFootOfSlope, isLifted } from './terrain/draped-tiles.js';
import { finishLayerPiece, visitTile } from './tiles/tile-pieces.js';
import type { Visit } from './visit.js';

/** Visits a layer's pieces in the order that they are painted. */
export function visitLayer(visit: Visit, layer: Layer): void {
  if (!layer.settings.visible || layer.alpha === 0) return;
  if (layer instanceof TileLayer) {
    const { walk, scene, viewpoint, area, reach } = visit;
    walk.start(
      layer.cells,
      scene.projection,
      area,
      reachOfLayer(layer, viewpoint, reach),
      viewpoint.turn,
    );
    const drapes = isDraped(scene, layer);
    while (walk.next()) {
      if (drapes && isLifted(visit)) continue;
      if (drapes) fillFootOfSlope(visit, layer);
      visitTile(visit, layer, walk.x, walk.y, walk.value);
    }
  } else if (layer.type === 'image') visitImage(visit, layer);
  else if (layer.settings.band !== 'actor') visitObjects(visit, layer);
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
      finishLayerPiece(visit, layer);
    }
  }
}

function visitObjects(visit: Visit, layer: Layer): void {
  const { scene, viewpoint, area, reach, shift, objects: found } = visit;
  const band = bandOfLayer(layer);
  shift.x = shiftX(layer, viewpoint);
  shift.y = shiftY(layer, viewpoint);
  reach.left = area.left - shift.x;
  reach.right = area.right - shift.x;
  reach.top = area.top - shift.y;
  reach.bottom = area.bottom - shift.y;
  const { items, count } = scene.index.search(reach, found, viewpoint.turn);
  found.count = 0;
  for (let i = 0; i < count; i++) {
    const entity = items[i];
    if (entity.ownLayer === layer && bandOfEntity(entity) === band) items[found.count++] = entity;
  }
  found.sortByTie();
  for (let i = 0; i < found.count; i++) visitEntity(visit, items[i], shift);
}
